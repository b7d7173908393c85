"""TEI editions: the body alone, in one reading."""

from inkseam.reading.formats import Extract
from inkseam.reading.formats.hyphens import rejoin
from inkseam.reading.formats.markup import (
    JOIN,
    LINE,
    PARAGRAPH,
    UNSAID,
    Element,
    flow,
    local,
    parse_xml,
    plain,
)
from inkseam.reading.limits import Unreadable

_BLOCKS = (
    "p ab div div1 div2 div3 div4 head lg sp u item list row table body trailer opener closer salute signed "
    "dateline byline epigraph argument postscript"
)
_MARKS = {
    **dict.fromkeys(_BLOCKS.split(), PARAGRAPH),
    **dict.fromkeys(("l", "lb", "pb", "cb", "addrLine"), LINE),
    **dict.fromkeys(("cell", "label", "s", "w", "space", "gap", "caesura"), " "),
    "unbroken": JOIN,
}
_OMITTED = {
    **dict.fromkeys(("front", "back"), "front and back matter"),
    **dict.fromkeys(("speaker", "stage", "castList"), "speakers' names and stage directions"),
    **dict.fromkeys(("figure", "figDesc", "desc", "formula", "listWit", "interpGrp", "spanGrp"), UNSAID),
    **dict.fromkeys(("del", "surplus"), "deleted text"),
    "note": "notes",
    "fw": "running heads and page numbers",
}
_CHOICES = ("choice", "app", "rdgGrp", "subst")
_READINGS = ("corr", "reg", "expan", "lem", "add")  # preferred to whatever else a <choice> or <app> offers


def extract(data: bytes) -> Extract:
    root = parse_xml(data)
    texts = root.findall("{*}text") or root.findall(".//{*}TEI/{*}text")
    if local(root.tag) not in ("TEI", "TEI.2", "teiCorpus"):
        raise Unreadable(f"it is XML but not TEI (its root is <{local(root.tag)}>); save it as plain text")
    for edge in root.iter("{*}lb", "{*}pb", "{*}cb"):
        if edge.get("break") == "no":
            edge.tag = "unbroken"
    for choice in root.iter(*(f"{{*}}{name}" for name in _CHOICES)):
        choice.text = None  # indentation between the readings would cut a word
        for reading in choice:
            reading.tail = None
    for word in root.iter("{*}w", "{*}pc"):
        _attach(word)
    parts = [flow(text, _MARKS, _omit) for text in texts]
    statement = "{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}"
    authors = [_name(author) for author in root.findall(f"{statement}author")]
    return Extract(
        rejoin("\n\n".join(text for text, _ in parts)),
        root.getroottree().docinfo.encoding,
        ("TEI header", *sorted({what for _, left_out in parts for what in left_out})),
        plain(root.find(f"{statement}title")),
        " and ".join(filter(None, authors)),
    )


def _attach(word: Element) -> None:
    """In a tokenised edition, close up a token that is written together with its neighbour."""
    join = "none" if local(word.getparent().tag) == "w" else word.get("join", "no")
    if join != "no":
        word.tag = "seg"
        before = {"left": JOIN, "both": JOIN, "right": " "}.get(join, "")
        word.text = before + (word.text or "")
        word.tail = {"right": JOIN, "both": JOIN, "left": " "}.get(join, "") + (word.tail or "")


def _omit(element: Element, name: str) -> str | None:
    parent = element.getparent()
    if local(parent.tag) in _CHOICES:
        chosen = next((child for child in parent if local(child.tag) in _READINGS), parent[0])
        return None if element is chosen else "other readings"
    if name == "div" and element.get("type") in ("notes", "titlepage", "contents"):
        return _OMITTED["front"]
    return _OMITTED.get(name)


def _name(author: Element) -> str:
    """A name without the identifiers beside it, and with spaces between its tagged parts."""
    parts = dict.fromkeys(("forename", "surname", "nameLink", "roleName", "genName", "date"), " ")
    person = author.find("{*}persName")
    name, _ = flow(
        author if person is None else person,
        parts,
        lambda _, tag: UNSAID if tag in ("idno", "note") else None,
    )
    return name.replace(" ,", ",")
