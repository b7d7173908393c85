"""Element trees to running text: what the formats built on XML and HTML share."""

import codecs
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from html.entities import html5

from lxml import etree

from inkseam.reading import reasons
from inkseam.reading.formats.sorter import LINE, PARAGRAPH, UNSAID, Sorter, collapsed
from inkseam.reading.limits import TOO_DEEP, Unreadable

type Element = etree._Element
_ENTITY = re.compile(rb"&(?!amp;|lt;|gt;|quot;|apos;)([A-Za-z_][\w.-]{0,63});")
_LITERAL = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))", re.DOTALL)
_PARAMETER = re.compile(rb"(?<=[>\[;])(\s*)%[\w.-]+;(?=\s*[<%\]])")
_LEAVE_NO_GAP = (reasons.HIDDEN, reasons.DELETED, reasons.NOTES, reasons.COMMENTS, UNSAID)


def parse_xml(data: bytes, undefined: Callable[[str, bool], str] | None = None) -> Element:
    """The root element. No DTD, file or URL is ever loaded; HTML's entities stand in for a DTD's.

    `undefined` gives the text for any other entity, from its name and whether it names another file.
    """
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    data = data.decode("utf-16", "replace").encode() if wide else data
    parser = etree.XMLParser(
        encoding="utf-8" if wide else None,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(_with_entities(data, undefined).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "depth in document" in error.msg:
            raise Unreadable(TOO_DEEP) from None
        if "entity" in error.msg.lower() and "EntityRef" not in error.msg:
            cause = f"it needs an entity that is outside it, undefined or too large ({error.msg})"
            raise Unreadable(f"{cause}; write the entity out") from None
        raise Unreadable(f"its XML is damaged ({error.msg}); mend it or export it again") from None


def _with_entities(data: bytes, undefined: Callable[[str, bool], str] | None) -> bytes:
    if b"<!ENTITY" in data:
        data = _PARAMETER.sub(rb"\1", data)  # these bring in the parts of a DTD
    if not _ENTITY.search(data):
        return data
    pieces = _LITERAL.split(data)
    declared = dict(re.findall(rb"<!ENTITY\s+([\w.-]+)\s+(\S)", b"".join(pieces[::2])))

    def numbered(entity: re.Match[bytes]) -> bytes:
        name, definition = entity[1].decode(), declared.get(entity[1])
        text = None if definition else html5.get(f"{name};")
        if text is None and undefined and definition not in (b'"', b"'"):
            text = undefined(name, bool(definition))
        return entity[0] if text is None else b"".join(b"&#%d;" % ord(character) for character in text)

    pieces[::2] = [_ENTITY.sub(numbered, piece) for piece in pieces[::2]]
    return b"".join(pieces)


@lru_cache(4096)
def local(name: str) -> str:
    """A tag or attribute name without its namespace."""
    return name.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    """Its value, in any namespace."""
    return next(
        (value for key, value in (() if element is None else element.items()) if local(key) == name), ""
    )


@dataclass(frozen=True)
class Markup:
    """What a format's elements mean for its text, by their names."""

    around: Mapping[str, str]  # the stand-in on both sides of an element
    after: Mapping[str, str] = field(default_factory=dict)
    holders: Collection[str] = ()  # if there are any, text counts only inside these
    verbatim: str = ""  # line ends are kept inside this


def flow(root: Element, markup: Markup, omit: Callable[[Element, str], str | None], into: Sorter) -> None:
    """Sort all text under `root`. `omit` gives the reason to set an element aside, or None."""
    around, after, holders = markup.around, {**markup.around, **markup.after}, markup.holders
    pieces, outer, opened = into.body, None, 0
    walk = etree.iterwalk(root, events=("start", "end"))
    unsaid = None
    for event, element in walk:
        name = local(element.tag)
        if event == "start":
            reason = omit(element, name)
            if reason == UNSAID:
                unsaid = element
                walk.skip_subtree()
                continue
            if reason and outer is None:
                if name in around and reason not in _LEAVE_NO_GAP:
                    pieces.append(around[name])
                pieces, outer = into.aside[reason], element
            if name == markup.verbatim and outer is None:
                opened = len(pieces)
            if name in around:
                pieces.append(around[name])
            if (not holders or name in holders) and element.text:
                pieces.append(element.text)
            continue
        if name == markup.verbatim and outer is None:
            lines = re.sub(r"\n\s*\n", PARAGRAPH, "".join(pieces[opened:]))
            pieces[opened:] = [lines.replace("\n", LINE)]
        if name in after and element is not unsaid:
            pieces.append(after[name])
        if element is outer:
            pieces.append(PARAGRAPH)
            pieces, outer = into.body, None
        if not holders and element is not root and element.tail:
            pieces.append(element.tail)


def float_out(box: Element, paragraph: Element) -> None:
    """Move a text box from its anchor, which may be in mid-word, to the end of its paragraph."""
    anchor = box.makeelement("anchor")
    anchor.tail, box.tail = box.tail, None
    box.addprevious(anchor)
    paragraph.append(box)


def plain(element: Element | None) -> str:
    """An element's text on one line."""
    return "" if element is None else collapsed("".join(element.itertext()))
