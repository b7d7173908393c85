"""Markdown, by way of HTML."""

import re
from collections import defaultdict

from pyromark import Markdown, Options

from inkseam.reading import reasons
from inkseam.reading.formats import Extract, html, txt
from inkseam.reading.formats.sorter import Sorter

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_HEADING_ATTRIBUTES
)
# The parser's own option for this would also swallow any passage between two rules of dashes.
_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w-]+:.*?\n(---|\.\.\.)[ \t]*\n", re.DOTALL)
_NOTE_NUMBER = re.compile(r'<sup class="footnote-(?:reference|definition-label)">.{0,500}?</sup>')
_CODE = r"(?P<fence>```|~~~)(?s:.*?)(?:(?P=fence)|\Z)|`[^`\n]*`|\\<"
_TAG = re.compile(rf"{_CODE}|<(?P<end>/?)(?P<name>[a-zA-Z][\w-]*)(?=[\s/>])(?![^<>]*/>)|(?P<other><[!?])")
_NEED_NO_END = set("br hr img wbr input col source link meta p li tr td th".split())  # noqa: SIM905
_ONLY_MENTIONED = {"title", "textarea", "xmp", "plaintext", "noembed", "noframes"}  # as on GitHub


def extract(data: bytes) -> Extract:
    source, sorter = txt.extract(data), Sorter()
    markdown = re.sub(r"\r\n?", "\n", source.text)
    if front := _FRONT_MATTER.match(markdown):
        sorter.set_aside(reasons.FRONT, front[0])
        markdown = markdown[front.end() :]
    page = Markdown(options=_OPTIONS).html(_without_bare_tags(markdown) if "<" in markdown else markdown)
    for comment in re.findall(r"<!--(.*?)(?:-->|\Z)", page, re.DOTALL):
        sorter.set_aside(reasons.COMMENTS, comment)
    return html.from_source(_NOTE_NUMBER.sub("", page), sorter, source.encoding)


def _without_bare_tags(markdown: str) -> str:
    """A tag that is never closed is prose about a tag. As markup, it would swallow what follows."""
    bare, unclosed = [], defaultdict[str, list[int]](list)
    last_comment_end = markdown.rfind("-->")
    for tag in _TAG.finditer(markdown):
        name, at = (tag["name"] or "").lower(), tag.start()
        if tag["other"]:
            bare += [] if markdown.startswith("<!--", at) and at < last_comment_end else [at]
        elif name in _ONLY_MENTIONED:
            bare.append(at)
        elif tag["end"]:
            del unclosed[name][-1:]
        elif name and name not in _NEED_NO_END:
            unclosed[name].append(at)
    cuts = sorted([*bare, *(at for places in unclosed.values() for at in places)])
    return "&lt;".join(markdown[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(markdown)], strict=True))
