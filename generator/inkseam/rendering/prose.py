"""A note's Markdown as HTML in which nothing can run, and nothing loads from the network."""

import posixpath
import re
from collections.abc import Callable
from functools import partial
from html import unescape
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import markdown
import nh3

from inkseam.errors import InkseamError
from inkseam.rendering.notes import FOLDER, Note, Notes, folded
from inkseam.rendering.owner import log

_CHART = re.compile(r'(?:<p>)?<img alt="([^"]*)" src="chart:([^"]*)"[^>]*>(?:</p>)?')
_ATTRIBUTES = {**nh3.ALLOWED_ATTRIBUTES, "li": {"id"}, "sup": {"id"}, "*": {"lang", "dir", "title"}}
_SCHEMES = {"http", "https", "mailto", "chart"}


def note_parts(
    note: Note, notes: Notes, root: str, chart_named: Callable[[str], Any]
) -> list[dict[str, Any]]:
    """A note as a run of `{"html": ...}` and `{"chart": ...}`, for a page whose way to the top is `root`."""
    html = nh3.clean(
        markdown.markdown(note.source, extensions=["extra", "sane_lists"]),
        attributes=_ATTRIBUTES,
        url_schemes=_SCHEMES,
        attribute_filter=partial(_attribute, note, notes, root),
    )
    first, *rest = _CHART.split(html)
    parts: list[dict[str, Any]] = [{"html": first}]
    for caption, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        try:
            parts.append({"chart": {**chart_named(unescape(name)), "caption": unescape(caption)}})
        except InkseamError as error:
            raise InkseamError(f"{FOLDER}/{note.name}: {error}") from None
        parts.append({"html": after})
    return parts


def _attribute(note: Note, notes: Notes, root: str, tag: str, attribute: str, value: str) -> str | None:
    """Links lead from the note's folder, or from the top of the corpus or site. Pictures must be local."""
    if attribute == "id":
        return value if value.startswith("fn") else None  # footnotes; another id could hide one of ours
    if attribute not in ("href", "src") or value.startswith("chart:" if tag == "img" else "#"):
        return value
    url = urlsplit(value)
    if tag == "a" and (url.scheme or url.netloc):
        return value
    path = unquote(url.path)
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(note.name), path))
    known = notes.addresses.get(folded(beside)) or notes.addresses.get(folded(path))
    if tag == "img" and (url.netloc or known not in notes.pictures):
        log.warning(f"{FOLDER}/{note.name}: the picture {value} is left out. Put a PNG or JPEG in {FOLDER}.")
        return None
    return url._replace(path=root + quote(known or path.lstrip("/"))).geturl()
