"""Word documents, as they read with every tracked change accepted."""

from inkseam.reading.formats import Extract
from inkseam.reading.formats.archive import Archive
from inkseam.reading.formats.markup import LINE, PARAGRAPH, UNSAID, Element, flow, local

_MARKS = {"p": PARAGRAPH, "end": PARAGRAPH, "br": LINE, "cr": LINE, "tab": " ", "ptab": " "}
_OMITTED = {
    **dict.fromkeys(("del", "moveFrom"), "tracked deletions"),
    **dict.fromkeys(("footnoteReference", "endnoteReference"), "notes"),
    **dict.fromkeys(("pPr", "rPr", "tblPr", "tcPr", "Fallback", "rt", "oMath"), UNSAID),
    "commentReference": "comments",
}


def extract(data: bytes) -> Extract:
    archive = Archive(data)
    root = archive.xml(_main_part(archive))
    for hyphen in list(root.iter("{*}noBreakHyphen")):
        hyphen.tag, hyphen.text = "t", "-"
    for mark in list(root.iter("{*}del", "{*}moveFrom")):
        _accept(mark)
    for mark in list(root.iter("{*}vanish")):
        run = mark.getparent().getparent()
        if local(run.tag) == "r" and _value(mark) not in ("0", "false", "off"):
            run.tag = "hidden"
    text, left_out = flow(root, _MARKS, _omit, only="t")
    if any(name.startswith(("word/header", "word/footer")) for name in archive.names):
        left_out += ("running heads and page numbers",)
    return Extract(text, left_out=left_out)


def _main_part(archive: Archive) -> str:
    """Word on the web calls it document2.xml."""
    for relation in archive.xml("_rels/.rels") if "_rels/.rels" in archive.names else ():
        if relation.get("Type", "").endswith("/officeDocument"):
            return relation.get("Target", "").lstrip("/")
    return "word/document.xml"


def _accept(deletion: Element) -> None:
    """Carry out a deletion that is recorded among the properties of a table row or a paragraph's end."""
    owners = [element for element, _ in zip(deletion.iterancestors(), range(3), strict=False)]
    names = [local(owner.tag) for owner in owners]
    if names[:2] == ["trPr", "tr"]:
        owners[1].tag = "del"
    elif names[:2] == ["rPr", "pPr"] and names[2:] in (["p"], ["run-on"]):
        _run_on(owners[2])


def _run_on(paragraph: Element) -> None:
    """Let a paragraph continue in the next, which then holds the only break, at its end."""
    following = next(paragraph.itersiblings("{*}p"), None)
    if following is not None:
        for end in paragraph.findall("end"):
            paragraph.remove(end)
        paragraph.tag = following.tag = "run-on"
        following.append(following.makeelement("end"))


def _omit(element: Element, name: str) -> str | None:
    if name == "hidden":
        return "hidden text"
    if name == "sdt" and _value(element.find("{*}sdtPr//{*}docPartGallery")) == "Table of Contents":
        return "table of contents"
    return _OMITTED.get(name)


def _value(element: Element | None) -> str:
    attributes = () if element is None else element.items()
    return next((value for name, value in attributes if local(name) == "val"), "")
