"""Web pages: what a reader sees of the main text."""

import re
from dataclasses import replace

from lxml import etree

from inkseam.reading.formats import Extract, txt
from inkseam.reading.formats.markup import LINE, PARAGRAPH, TOO_DEEP, UNSAID, Element, flow, plain
from inkseam.reading.limits import Unreadable

_BLOCKS = (
    "address article aside blockquote caption center dd details div dl dt figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul"
)
_MARKS = {**dict.fromkeys(_BLOCKS.split(), PARAGRAPH), "br": LINE}
# Not <head> as a whole: where a page omits <body>, the parser leaves newer elements in the head.
_UNSEEN = "title template noscript iframe object svg math button select textarea audio video rt rp"
_OMITTED = {
    **dict.fromkeys(_UNSEEN.split(), UNSAID),
    **dict.fromkeys(("script", "style"), "scripts and styles"),
    "nav": "navigation",
    "del": "deleted text",
}
_NOTES = (
    "footnote footnotes endnote endnotes rearnote rearnotes noteref "
    "footnote-ref footnote-reference footnote-definition fnanchor sdfootnoteanc"
)
# By class, ARIA role or EPUB type.
_KINDS = {
    **dict.fromkeys(_NOTES.split(), "notes"),
    **dict.fromkeys(("pagenum", "pageno", "pagebreak"), "running heads and page numbers"),
    **dict.fromkeys(("navigation", "banner", "contentinfo"), "navigation"),
    **dict.fromkeys(("titlepage", "copyright-page", "imprint", "colophon"), "front and back matter"),
    "toc": "table of contents",
}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def extract(data: bytes) -> Extract:
    source = txt.extract(data)
    return replace(from_source(source.text), encoding=source.encoding)


def from_source(source: str) -> Extract:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # The parser drops whatever follows the end tags, although browsers show it.
    source = re.sub(r"</(?:body|html)\s*>", "", source, flags=re.IGNORECASE)
    root = etree.fromstring(source.encode("utf-8", "replace") or b" ", parser)
    if any("depth in document" in error.message for error in parser.error_log):
        raise Unreadable(TOO_DEEP)
    if root is None:
        return Extract("")
    text, left_out = flow(root, _MARKS, _omit, verbatim="pre")
    return Extract(text, left_out=left_out, title=plain(root.find("head/title")))


def _omit(element: Element, name: str) -> str | None:
    if name in _OMITTED:
        return _OMITTED[name]
    if name in ("header", "footer", "aside") and not _in_main_text(element):
        return _kind(element) or "navigation"
    return _kind(element) if name not in ("html", "body") and len(element.attrib) else None


def _kind(element: Element) -> str | None:
    if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return "hidden text"
    if element.get("id", "").startswith("sdfootnote"):  # LibreOffice's export
        return "notes"
    labels = " ".join(element.get(attribute, "") for attribute in ("class", "role", "epub:type"))
    return next(filter(None, (_KINDS.get(label.removeprefix("doc-")) for label in labels.split())), None)


def _in_main_text(element: Element) -> bool:
    """Whether a header or the like belongs to the text, and not to the site around it."""
    if element.get("id") in ("pg-header", "pg-footer"):  # Project Gutenberg's marker lines are found later
        return True
    return next(element.iterancestors("article", "section", "main", "blockquote"), None) is not None
