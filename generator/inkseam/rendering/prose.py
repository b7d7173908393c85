"""A note's Markdown as HTML in which nothing can run, and nothing loads from the network."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from html import unescape
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote, urlsplit

from inkseam.errors import InkseamError

if TYPE_CHECKING:
    from inkseam.rendering.notes import Note, Notes

_CHART = re.compile(r'(?:<p>)?<img alt="([^"]*)" src="chart:([^"]*)"[^>]*>(?:</p>)?')
_ATTRIBUTES = {"li": {"id"}, "sup": {"id"}, "*": {"lang", "dir", "title"}}
_SCHEMES = {"http", "https", "mailto", "chart"}


def note_parts(
    note: Note, notes: Notes, root: str, chart_named: Callable[[str], Any]
) -> list[dict[str, Any]]:
    """A note as a run of `{"html": ...}` and `{"chart": ...}`, for a page whose way to the top is `root`."""
    first, *rest = _CHART.split(_html(note.source, partial(_rewritten, note, notes, root)))
    parts: list[dict[str, Any]] = [{"html": first}]
    for caption, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        try:
            parts.append({"chart": {**chart_named(unescape(name)), "caption": unescape(caption)}})
        except InkseamError as error:
            raise InkseamError(f"{note}: {error}") from None
        parts.append({"html": after})
    return parts


@lru_cache(1024)
def references(source: str) -> list[tuple[str, str]]:
    """The tag and address of each picture, and of each link that stays within the site."""
    found: list[tuple[str, str]] = []
    _html(source, lambda tag, link: found.append((tag, link)))
    return found


def _html(source: str, rewrite: Callable[[str, str], str | None]) -> str:
    import markdown
    import nh3

    def attribute(tag: str, name: str, value: str) -> str | None:
        if name == "id":
            return value if value.startswith("fn") else None  # footnotes; another id could hide one of ours
        if name not in ("href", "src") or (tag == "img" and value.startswith("chart:")):
            return value
        url = urlsplit(value)
        return value if tag == "a" and (url.scheme or url.netloc) else rewrite(tag, value)

    return nh3.clean(
        markdown.markdown(source, extensions=["extra", "sane_lists"]),
        attributes={**nh3.ALLOWED_ATTRIBUTES, **_ATTRIBUTES},
        url_schemes=_SCHEMES,
        attribute_filter=attribute,
    )


def _rewritten(note: Note, notes: Notes, root: str, tag: str, link: str) -> str | None:
    """A link that names nothing in the corpus leads from the top of the site. Pictures must be our own."""
    url, known = urlsplit(link), notes.address(note, link)
    if tag == "img" and known not in notes.pictures:
        return None
    if link.startswith("#"):
        return link
    return url._replace(path=root + quote(known or unquote(url.path).lstrip("/"))).geturl()
