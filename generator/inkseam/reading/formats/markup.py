"""Element trees to running text: what the formats built on XML and HTML share."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from inkseam.reading import limits
from inkseam.reading.limits import Unreadable

Element: TypeAlias = etree._Element
# Stand-ins while the markup's own white space is collapsed: code points that Unicode reserves for such use.
PARAGRAPH, LINE, JOIN = "\ufdd0", "\ufdd1", "\ufdd2"
UNSAID = ""  # the name for something left out that nobody would miss
TOO_DEEP = f"its elements nest beyond the limit of {limits.XML_DEPTH:,} levels; save it as plain text"
_ENTITY = re.compile(rb"&(?!amp;|lt;|gt;)([A-Za-z][A-Za-z0-9]{1,31});")


def parse_xml(data: bytes) -> Element:
    """The root element. No DTD, file or URL is ever loaded; HTML's entities stand in for a DTD's."""
    declared = set(re.findall(rb"<!ENTITY\s+(\w+)", data))

    def numbered(entity: re.Match[bytes]) -> bytes:
        characters = "" if entity[1] in declared else html5.get(f"{entity[1].decode()};", "")
        return b"".join(b"&#%d;" % ord(character) for character in characters) or entity[0]

    parser = etree.XMLParser(
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(_ENTITY.sub(numbered, data).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "depth in document" in error.msg:
            raise Unreadable(TOO_DEEP) from None
        if "entity" in error.msg.lower() and "EntityRef" not in error.msg:
            cause = f"it needs an entity that is outside it, undefined or too large ({error.msg})"
            raise Unreadable(f"{cause}; write the entity out") from None
        raise Unreadable(f"its XML is damaged ({error.msg}); mend it or export it again") from None


@cache
def local(name: str) -> str:
    """A tag or attribute name without its namespace."""
    return name.rpartition("}")[2]


def flow(
    root: Element,
    marks: Mapping[str, str],
    omit: Callable[[Element, str], str | None],
    only: str | None = None,
    verbatim: str | None = None,
) -> tuple[str, tuple[str, ...]]:
    """The text under `root` with a blank line between paragraphs, and the names of what was left out.

    `marks` gives what stands on either side of an element, by its name. `omit` names an element that
    is to be left out, and returns None for the others. With `only`, text counts only inside that element.
    Line ends are kept inside the element `verbatim`.
    """
    pieces, left_out = [], set()
    walk = etree.iterwalk(root, events=("start", "end"))
    omitted, opened = None, 0
    for event, element in walk:
        name = local(element.tag)
        if event == "end":
            pieces.append("" if element is omitted else marks.get(name, ""))
            pieces.append("" if only or element is root else element.tail or "")
            if name == verbatim and element is not omitted:
                lines = "".join(pieces[opened:-1])
                pieces[opened:-1] = [re.sub(r"\n\s*\n", PARAGRAPH, lines).replace("\n", LINE)]
        elif (what := omit(element, name)) is not None:
            left_out.add(what)
            omitted = element
            walk.skip_subtree()
        else:
            opened = len(pieces) if name == verbatim else opened
            pieces.append(marks.get(name, ""))
            pieces.append(element.text or "" if only in (None, name) else "")
    return tidy("".join(pieces)), tuple(sorted(left_out - {UNSAID}))


def tidy(text: str) -> str:
    """The text with its white space collapsed and the stand-ins for breaks written out."""
    if JOIN in text:
        text = "".join(piece.strip().rstrip("-‐¬\u00ad") for piece in text.split(JOIN))
    paragraphs = (
        "\n".join(filter(None, map(_collapsed, part.split(LINE)))) if LINE in part else _collapsed(part)
        for part in text.split(PARAGRAPH)
        if not part.isspace()
    )
    return "\n\n".join(filter(None, paragraphs))


def _collapsed(text: str) -> str:
    return " ".join(text.split())


def plain(element: Element | None) -> str:
    """An element's text on one line."""
    return "" if element is None else _collapsed("".join(element.itertext()))
