"""EPUB books: the pages of the spine, in reading order."""

import posixpath
from collections import defaultdict
from functools import cache, partial
from urllib.parse import unquote

from inkseam.reading import reasons
from inkseam.reading.formats import Extract, html, txt
from inkseam.reading.formats.archive import Archive
from inkseam.reading.formats.markup import Element, flow, plain
from inkseam.reading.formats.sorter import (
    HEADINGS,
    LINE,
    PARAGRAPH,
    Sorter,
    heading,
    level_of,
    paragraphs,
    words_in,
)
from inkseam.reading.headings import opens_a_division
from inkseam.reading.limits import DAMAGED, ENCRYPTED, Unreadable

PROSE = 40  # words in a paragraph that no title page or table of contents has
TITLE_PAGE = 150  # words; a page with more holds something else too
_ENCRYPTION = "META-INF/encryption.xml"
_APPARATUS = {
    **dict.fromkeys(("cover", "title-page", "titlepage", "copyright-page", "colophon"), reasons.FRONT),
    **dict.fromkeys(("toc", "loi", "lot"), reasons.CONTENTS),
    "index": reasons.INDEX,
}
_HERE = "\ufdd4"  # a stand-in for the place that a landmark points to


def extract(data: bytes) -> Extract:
    archive, sorter = Archive(data), Sorter()
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    if rootfile is None:
        raise Unreadable(DAMAGED)
    package_name = rootfile.get("full-path", "")
    package = archive.xml(package_name)
    spine = _spine(package, package_name)
    # Many books list only their fonts here, and can be read.
    locked = archive.xml(_ENCRYPTION).iter("{*}CipherReference") if _ENCRYPTION in archive.names else ()
    if {unquote(reference.get("URI", "")) for reference in locked}.intersection(spine):
        raise Unreadable(ENCRYPTED)
    landmarks, stylesheet = _landmarks(package, package_name, archive), cache(partial(_text, archive))
    pages = []
    for (name, linear), content in zip(spine.items(), archive.read(list(spine)), strict=True):
        root = html.parse(txt.extract(content).text)
        sheets = [link.get("href", "") for link in root.iter("link") if link.get("rel") == "stylesheet"]
        html.hide(root, "\n".join(stylesheet(_resolved(sheet, name)) for sheet in dict.fromkeys(sheets)))
        text = _page(root, landmarks[name], sorter)
        if linear:
            pages.append(text)
        else:
            sorter.set_aside(reasons.OFF_SPINE, text)
    # A book without headings has a chapter to a page.
    marked = sum(mark in page for page in pages for mark in HEADINGS) > 1 or len(pages) < 2
    opening = PARAGRAPH if marked else PARAGRAPH + heading(1) + PARAGRAPH
    sorter.body = [opening + page for page in pages]
    return sorter.extract(title=plain(package.find("{*}metadata//{*}title")))


def _resolved(link: str, origin: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(origin), unquote(link.partition("#")[0])))


def _text(archive: Archive, name: str) -> str:
    """A part that a book can be read without."""
    return archive.read([name])[0].decode(errors="replace") if name in archive.names else ""


def _spine(package: Element, origin: str) -> dict[str, bool]:
    """The names of the pages in turn, and whether each belongs to the reading order."""
    pages = {
        item.get("id"): _resolved(item.get("href", ""), origin)
        for item in package.iterfind("{*}manifest/{*}item")
        if not item.get("media-type", "").startswith("image/")
    }
    entries = (entry for entry in package.iterfind("{*}spine/{*}itemref") if entry.get("idref") in pages)
    return {pages[entry.get("idref")]: entry.get("linear") != "no" for entry in entries}


def _landmarks(package: Element, origin: str, archive: Archive) -> dict[str, dict[str, str]]:
    """For each page, the kind of apparatus that starts at each anchor: by the guide and the landmarks."""
    links = [
        (one.get("type"), one.get("href", ""), origin) for one in package.iterfind("{*}guide/{*}reference")
    ]
    for item in package.iterfind("{*}manifest/{*}item"):
        if "nav" in item.get("properties", "").split():
            name = _resolved(item.get("href", ""), origin)
            anchors = html.parse(_text(archive, name)).iter("a")
            links += [("toc", item.get("href", ""), origin)]
            links += [(one.get("epub:type"), one.get("href", ""), name) for one in anchors]
            break
    found = defaultdict[str, dict[str, str]](dict)
    for kind, link, base in links:
        if kind in _APPARATUS and kind not in found[_resolved(link, base)].values():
            found[_resolved(link, base)][unquote(link.partition("#")[2])] = kind
    return found


def _page(root: Element, landmarks: dict[str, str], sorter: Sorter) -> str:
    """A page's text with its stand-ins. A landmark says where apparatus starts, but not where it ends."""
    signs = {anchor: chr(ord(_HERE) + number) for number, anchor in enumerate(landmarks)}
    missing = dict(signs)
    for element in root.xpath("//body//*[@id or @name]") if signs else ():
        if sign := missing.pop(element.get("id") or element.get("name"), ""):
            element.insert(0, element.makeelement("span"))
            element[0].text = sign
    sorter.body = ["".join(missing.values())]
    before = {reason: len(pieces) for reason, pieces in sorter.aside.items()}
    flow(root, html.MARKUP, _omit, sorter)
    if not signs:
        return "".join(sorter.body)
    page = paragraphs("".join(sorter.body))
    starts = {
        one: next((at for at, text in enumerate(page) if signs[one] in text), len(page)) for one in signs
    }
    for anchor, start in sorted(starts.items(), key=lambda pair: -pair[1]):
        kind = landmarks[anchor]
        rest = [text for paragraph in page[start:] if (text := paragraph.replace(signs[anchor], "").strip())]
        marked = len(sorter.aside[_APPARATUS[kind]]) > before.get(_APPARATUS[kind], 0)
        length = _extent(rest, kind, marked)
        sorter.set_aside(_APPARATUS[kind], " ".join(rest[:length]))
        page[start:] = rest[length:]
    return PARAGRAPH.join(page).replace("\n", LINE).translate(dict.fromkeys(map(ord, signs.values())))


def _omit(element: Element, name: str) -> str | None:
    """A book has no site around it, so that a header is its own."""
    return html.omit(element, "div" if name in ("header", "footer", "aside") else name)


def _extent(page: list[str], kind: str, marked: bool) -> int:
    """How many paragraphs the apparatus has, before a chapter that shares its page."""
    sizes = list(map(words_in, page))
    if marked:  # the markup has shown where it ends, and at most its title is left
        return len(page) if len(page) == 1 and sizes[0] < 6 else 0
    is_title = kind in ("cover", "title-page", "titlepage")
    for at, text in enumerate(page):
        chapter = _APPARATUS[kind] == reasons.FRONT and opens_a_division(text.strip(HEADINGS))
        headed = at > 0 and level_of(text) and (not is_title or sum(sizes) > TITLE_PAGE)
        if chapter or headed or (sizes[at] >= PROSE and "\n" not in text and (is_title or kind == "toc")):
            return at
    return len(page)
