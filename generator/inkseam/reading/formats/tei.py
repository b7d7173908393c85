"""TEI editions: the body alone, in one reading. A corpus gives each of its texts."""

import re
from collections import Counter
from dataclasses import replace

from lxml import etree

from inkseam.reading import reasons
from inkseam.reading.document import Notice
from inkseam.reading.formats import Extract, Several
from inkseam.reading.formats.hyphens import rejoin
from inkseam.reading.formats.markup import Element, Markup, flow, local, parse_xml, plain
from inkseam.reading.formats.sorter import JOIN, LINE, MEND, PARAGRAPH, UNSAID, Sorter, heading
from inkseam.reading.limits import Unreadable
from inkseam.reading.wording import listed
from inkseam.text.characters import UNKNOWN_LETTER

_EDITIONS, _CORPORA = ("TEI", "TEI.2"), ("teiCorpus", "teiCorpus.2")
_DIVISIONS = ("div", *(f"div{level}" for level in range(8)))
_BLOCKS = (
    "p ab head lg lg1 lg2 sp u item list row table text body trailer opener closer salute signed dateline "
    "byline epigraph argument postscript entry"
)
_APART = "cell label s w space gap caesura bibl speaker stage pause vocal"
_TIGHT = "\ufdd4"  # a stand-in for a page break with no white space beside it
_MARKUP = Markup(
    {
        **dict.fromkeys((*_BLOCKS.split(), *_DIVISIONS), PARAGRAPH),
        **dict.fromkeys(("l", "lb", "pb", "cb", "addrLine"), LINE),
        **dict.fromkeys(_APART.split(), " "),
    },
    after={"unbroken": MEND, "tight": _TIGHT},
)
_OMITTED = {
    **dict.fromkeys(("front", "back"), reasons.FRONT),
    **dict.fromkeys(("speaker", "stage", "castList"), reasons.STAGE),
    **dict.fromkeys(("figure", "figDesc", "formula"), reasons.FIGURES),
    **dict.fromkeys(
        ("note", "noteGrp", "desc", "metamark", "interp", "interpGrp", "span", "spanGrp"), reasons.NOTES
    ),
    **dict.fromkeys(("wit", "witDetail", "listWit", "listApp", "unchosen"), reasons.READINGS),
    **dict.fromkeys(("del", "surplus"), reasons.DELETED),
    **dict.fromkeys(("fs", "binaryObject", "rp"), UNSAID),
    "teiHeader": reasons.HEADER,
    "index": reasons.INDEX,
    "rt": reasons.GLOSSES,
    "fw": reasons.HEADS,
}
_BY_TYPE = {
    **dict.fromkeys(("contents", "toc"), reasons.CONTENTS),
    **dict.fromkeys(("titlepage", "title_page"), reasons.FRONT),
    "notes": reasons.NOTES,
    "index": reasons.INDEX,
}
_PREFERRED = ("lem", "corr", "reg", "expan", "ex", "supplied")
_NAMES = Markup(dict.fromkeys(("forename", "surname", "nameLink", "roleName", "genName", "date"), " "))
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_STATEMENT = "{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}"


def extract(data: bytes) -> Extract | Several:
    undefined: dict[str, bool] = {}

    def stand_in(name: str, is_file: bool) -> str:
        undefined[name] = is_file
        return "" if is_file else UNKNOWN_LETTER

    root = parse_xml(data, stand_in)
    if local(root.tag) not in _EDITIONS + _CORPORA:
        raise Unreadable(f"it is XML but not TEI (its root is <{local(root.tag)}>); save it as plain text")
    editions = [one for one in root.iter(*_any(*_EDITIONS)) if one.find("{*}text") is not None] or [root]
    first, *rest = map(_edition, editions)
    first = replace(first, notices=tuple(_notices(root, undefined)))
    return [first, *rest] if rest else first


def _any(*names: str) -> list[str]:
    return [f"{{*}}{name}" for name in names]


def _notices(root: Element, undefined: dict[str, bool]) -> list[Notice]:
    notices = []
    if letters := [f"&{name};" for name, is_file in undefined.items() if not is_file]:
        message = f"has entities that it does not define, each read as one unknown letter: {listed(letters)}."
        notices.append(Notice("unknown-entity", message, "Declare them in the file, or write them out."))
    if any(undefined.values()) or any(
        text.find(".//{*}include") is not None for text in root.iter("{*}text", "{*}teiCorpus")
    ):
        advice = "Put them into it, for example with: xmllint --noent --xinclude FILE"
        notices.append(Notice("unread-part", "includes other files, which are never loaded.", advice))
    return notices


def _edition(edition: Element) -> Extract:
    sorter = Sorter()
    for part in edition.iterchildren("{*}teiHeader", "{*}text"):
        _delete_spans(part, sorter)
        _choose_readings(part)
        _join_words(part)
        _mark_divisions(part)
        flow(part, _MARKUP, _omit, sorter)
    sorter.body = [_settle_page_breaks("".join(sorter.body))]
    # A corpus's header speaks for the texts that name no author of their own.
    stated = (one.findall(f"{_STATEMENT}author") for one in (edition, *edition.iterancestors()))
    names = (" and ".join(filter(None, map(_name, authors))) for authors in stated)
    return sorter.extract(
        rejoin,
        encoding=edition.getroottree().docinfo.encoding,
        title=plain(edition.find(f"{_STATEMENT}title")),
        author=next(filter(None, names), ""),
    )


def _omit(element: Element, name: str) -> str | None:
    if name in _DIVISIONS:
        return _BY_TYPE.get(element.get("type", "").lower())
    if name == "del" and local(element.getparent().tag) == "restore":
        return None
    if name == "am" and local(element.getparent().tag) == "expan":
        return UNSAID
    return _OMITTED.get(name)


def _delete_spans(text: Element, sorter: Sorter) -> None:
    """A <delSpan> deletes across elements, up to the end of the one that it names."""
    if text.find(".//{*}delSpan") is None:
        return
    to_come = {element.get(_ID) or element.get("id") for element in text.iter()}
    ends, deleted = set[str](), list[str]()
    for event, element in etree.iterwalk(text, events=("start", "end")):
        if event == "end":
            to_come.discard(key := element.get(_ID) or element.get("id"))
            ends.discard(key)
        elif local(element.tag) == "delSpan":
            ends |= {element.get("spanTo", element.get("to", "")).removeprefix("#")} & to_come
        if ends:
            side = "text" if event == "start" else "tail"
            deleted += getattr(element, side) or "", _MARKUP.around.get(local(element.tag), "")
            setattr(element, side, None)
        elif deleted[-1:] != [PARAGRAPH]:
            deleted.append(PARAGRAPH)
    sorter.set_aside(reasons.DELETED, "".join(deleted))


def _choose_readings(text: Element) -> None:
    for choice in list(text.iter(*_any("choice", "app", "rdgGrp", "subst"))):
        choice.text = None  # indentation between the readings would cut a word
        for child in choice:
            child.tail = None
        if local(choice.tag) in ("choice", "app"):
            readings = _readings(choice)
            preferred = [one for one in readings if local(one.tag) in _PREFERRED]
            for reading in readings:
                if reading is not (preferred or readings)[0]:
                    reading.tag = "unchosen"


def _readings(choice: Element) -> list[Element]:
    found = []
    for child in choice:
        if local(child.tag) == "rdgGrp":
            found += _readings(child)
        elif local(child.tag) not in _OMITTED:
            found.append(child)
    return found


def _join_words(text: Element) -> None:
    """Close up words that run over a break, and tokens that are written together with a neighbour."""
    for edge in list(text.iter(*_any("lb", "pb", "cb", "gb", "milestone"))):
        if edge.get("break") == "no" or edge.get("type", "").lower() in ("inword", "worddiv"):
            edge.tag = "unbroken"
        elif local(edge.tag) == "pb" and edge.get("break") != "yes":
            edge.tag = "tight"
    for glyph in text.iter("{*}g"):
        glyph.text = glyph.text or (
            None if len(glyph) else "\u00ad" if "hyphen" in glyph.get("ref", "") else UNKNOWN_LETTER
        )
    for word in list(text.iter("{*}w", "{*}pc")):
        closing = local(word.tag) == "pc" and (word.text or "") in tuple(".,;:!?)")
        inner = local(word.getparent().tag) == "w"
        if (join := "none" if inner else word.get("join", "left" if closing else "no")) != "no":
            word.tag = "seg"
            word.text = {"left": JOIN, "both": JOIN, "right": " "}.get(join, "") + (word.text or "")
            word.tail = {"right": JOIN, "both": JOIN, "left": " "}.get(join, "") + (word.tail or "")


def _settle_page_breaks(text: str) -> str:
    """A page that ends between two letters ends inside a word, if the text's other words show so."""
    halves = re.compile(rf"(?<!\w)(\w++){_TIGHT}(\w+)")
    if re.search(rf"{_TIGHT}(?<=\w{_TIGHT})\w", text):
        words = Counter(re.findall(r"\w+", text.lower()))

        def settled(found: re.Match[str]) -> str:
            first, second = found[1].lower(), found[2].lower()
            return (
                found[1] + found[2] if words[first + second] >= min(words[first], words[second]) else found[0]
            )

        text = halves.sub(settled, text)
    return text.replace(_TIGHT, LINE)


def _mark_divisions(text: Element) -> None:
    levels: dict[Element, int] = {}
    for division in text.iter(*_any(*_DIVISIONS)):
        level = levels[division] = levels.get(division.getparent(), 0) + 1
        if (head := division.find("{*}head")) is not None:
            head.text = heading(level) + (head.text or "")
        elif division.get("type") or division.get("n"):
            division.text = heading(level) + PARAGRAPH + (division.text or "")


def _name(author: Element) -> str:
    """A name without the identifiers beside it, and with spaces between its tagged parts."""
    person, sorter = author.find("{*}persName"), Sorter()
    omitted = dict.fromkeys(("idno", "note", "unchosen", "affiliation", "email"), UNSAID)
    flow(author if person is None else person, _NAMES, lambda _, name: omitted.get(name), sorter)
    return sorter.extract().text.replace(" ,", ",")
