"""Word documents, as they read with every tracked change accepted.

Whatever a property or a field says of some text is first written into the tree, as a reason on its element.
"""

import posixpath
import re
from urllib.parse import unquote

from lxml import etree

from inkseam.reading import formats, reasons
from inkseam.reading.document import Notice
from inkseam.reading.formats import Extract
from inkseam.reading.formats.archive import Archive
from inkseam.reading.formats.markup import Element, Markup, attribute, flow, local
from inkseam.reading.formats.sorter import LINE, PARAGRAPH, UNSAID, Sorter, heading
from inkseam.reading.formats.word_styles import Style, is_on, outline_level, styles_of, value
from inkseam.reading.limits import Unreadable

_MARKUP = Markup(
    {"br": LINE, "cr": LINE, "tab": " ", "ptab": " ", "txbxContent": PARAGRAPH},
    after={"p": PARAGRAPH, "tc": PARAGRAPH},
    holders=("t", "delText"),
)
_OMITTED = {
    **dict.fromkeys(("del", "moveFrom"), reasons.DELETED),
    "oMath": reasons.FIGURES,
    "rt": reasons.GLOSSES,
}
_PARTS = {  # by the kind of relationship
    **dict.fromkeys(("footnotes", "endnotes"), reasons.NOTES),
    **dict.fromkeys(("header", "footer"), reasons.HEADS),
    "comments": reasons.COMMENTS,
    "diagramData": reasons.FIGURES,
}
_FIELDS = {"TOC": reasons.CONTENTS, "TOA": reasons.CONTENTS, "INDEX": reasons.INDEX}
_GALLERIES = {"Table of Contents": reasons.CONTENTS, "Cover Pages": reasons.FRONT}
_IMPORTED = {"htm": "html", "xhtml": "html", "mhtml": "mht"} | {
    one: one for one in ("html", "mht", "rtf", "txt")
}
_REASON = "reason"  # our own attribute, for an element that is set aside


def extract(data: bytes) -> Extract:
    return _extract(Archive(data))


def _extract(archive: Archive, imported: bool = False) -> Extract:
    sorter = Sorter()
    # Word on the web calls the main part document2.xml.
    main = dict(_related(archive, "").values()).get("officeDocument", "word/document.xml")
    root, related = archive.xml(main), _related(archive, main)
    parts = {name: kind for kind, name in related.values() if name in archive.names}
    sheet = next((name for name, kind in parts.items() if kind == "styles"), "word/styles.xml")
    _choose_alternatives(root)
    _apply_styles(root, styles_of(archive.xml(sheet) if sheet in archive.names else None))
    _apply_fields(root)
    _apply_properties(root)
    for chunk in root.findall(".//{*}altChunk"):
        text = _imported(archive, related.get(attribute(chunk, "id"), ("", ""))[1], sorter, imported)
        chunk.tag, chunk.text = "t", re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)
    for box in root.findall(".//{*}txbxContent"):
        _float_out(box)
    _flow(root, sorter)
    for name, kind in parts.items():
        if kind in _PARTS:
            part = archive.xml(name)
            part.set(_REASON, _PARTS[kind])
            _choose_alternatives(part)
            _flow(part, sorter)
    return sorter.extract()


def _flow(root: Element, sorter: Sorter) -> None:
    etree.strip_elements(root, "{*}pPr", "{*}rPr", "{*}tblPr", "{*}tcPr", "{*}sdtPr", "{*}sectPr")
    flow(root, _MARKUP, _omit, sorter)


def _omit(element: Element, name: str) -> str | None:
    return _OMITTED.get(name) or element.get(_REASON)


def _related(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """The kind and name of each part that `part` refers to, by its identifier."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        one.get("Id", ""): (
            one.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, unquote(one.get("Target", "")))).lstrip("/"),
        )
        for one in (archive.xml(listing) if listing in archive.names else ())
    }


def _choose_alternatives(root: Element) -> None:
    """Word saves a drawing twice, for newer and older programs. The first form that has text is read."""
    for holder in {one.getparent(): None for one in root.iterfind(".//{*}Choice")}:
        chosen = next((one for one in holder if one.find(".//{*}t") is not None), holder[0])
        holder[:] = [chosen]


def _apply_styles(root: Element, styles: dict[str, Style]) -> None:
    """Hiding is a switch, which a paragraph's style and a run's each turn. The run's own setting wins."""
    hidden: dict[Element, bool] = {}
    levels: dict[Element, int] = {}
    for setting in root.iter("{*}pStyle", "{*}rStyle"):
        if (style := styles.get(value(setting))) and (owner := _owner(setting, "p", "r")) is not None:
            runs = [run for run in owner.iter("{*}r") if _paragraph(run) is owner or run is owner]
            hidden |= {run: not hidden.get(run) for run in runs if style.hidden}
            if local(owner.tag) == "p":
                levels[owner] = style.level
                if style.reason:
                    owner.set(_REASON, style.reason)
    for setting in root.iter("{*}vanish", "{*}outlineLvl"):
        if local(setting.tag) == "vanish" and (run := _owner(setting, "r")) is not None:
            hidden[run] = is_on(setting)
        elif local(setting.tag) == "outlineLvl" and (paragraph := _owner(setting, "p")) is not None:
            levels[paragraph] = outline_level(setting)
    for run in filter(hidden.get, hidden):
        run.set(_REASON, reasons.HIDDEN)
    for paragraph in filter(levels.get, levels):
        for text in paragraph.iter("{*}t"):
            if text.text and text.text.strip() and _paragraph(text) is paragraph:
                text.text = heading(levels[paragraph]) + text.text


def _owner(setting: Element, *names: str) -> Element | None:
    """What a setting belongs to, unless it is a paragraph mark's or one from before a tracked change."""
    properties = setting.getparent()
    owner = None if properties is None else properties.getparent()
    return owner if owner is not None and local(owner.tag) in names else None


def _paragraph(element: Element) -> Element | None:
    return next(element.iterancestors("{*}p"), None)


def _apply_fields(root: Element) -> None:
    """A field is a code and then its result, between marks that may lie paragraphs apart."""
    for field in root.iter("{*}fldSimple"):
        if reason := _field_reason(attribute(field, "instr")):
            field.set(_REASON, reason)
    if root.find(".//{*}fldChar") is None:
        return
    texts: list[Element] = []
    fields: list[
        tuple[list[str], list[int]]
    ] = []  # those open: the code, and where each part starts in `texts`
    for element in root.iter("{*}fldChar", "{*}instrText", "{*}t"):
        step = attribute(element, "fldCharType") or local(element.tag)
        if step == "begin":
            fields.append(([], [len(texts)]))
        elif step == "t":
            texts.append(element)
        elif fields and step == "instrText":
            fields[-1][0].append(element.text or "")
        elif fields and step == "separate":
            fields[-1][1].append(len(texts))
        elif fields and step == "end":
            code, (start, *result) = fields.pop()
            shown = result[0] if result else len(texts)
            for text in texts[start:shown] if result else ():
                text.set(_REASON, UNSAID)
            if reason := _field_reason("".join(code)):
                for text in texts[shown:]:
                    text.set(_REASON, reason)
            del texts[start : len(texts) if reason else shown]


def _field_reason(code: str) -> str | None:
    return _FIELDS.get("".join(code.upper().split()[:1]))


def _apply_properties(root: Element) -> None:
    for element in list(root.iter("{*}del", "{*}moveFrom", "{*}cellDel", "{*}framePr", "{*}noBreakHyphen")):
        name, parent = local(element.tag), element.getparent()
        if name == "noBreakHyphen":
            element.tag, element.text = "t", "-"
        elif name == "framePr":
            if (
                attribute(element, "dropCap") in ("drop", "margin")
                and (owner := _owner(element, "p")) is not None
            ):
                owner.tag = "run-on"
        elif parent is None or not local(parent.tag).endswith("Pr"):
            continue
        elif (owner := _owner(element, "tr", "tc")) is not None:
            owner.set(_REASON, reasons.DELETED)
        elif (owner := _owner(parent, "p")) is not None and local(parent.getparent().tag) == "pPr":
            owner.tag = "run-on"  # its end was deleted
    for control in root.iter("{*}sdt"):
        placeholder = control.find("{*}sdtPr/{*}showingPlcHdr")
        if reason := _GALLERIES.get(value(control.find("{*}sdtPr//{*}docPartGallery"))):
            control.set(_REASON, reason)
        elif placeholder is not None and is_on(placeholder):
            control.set(_REASON, reasons.FORMS)


def _float_out(box: Element) -> None:
    """Move a text box to the end of its paragraph, unless it is set aside with its anchor."""
    for outer in box.iterancestors():
        if _omit(outer, local(outer.tag)) is not None:
            return
        if local(outer.tag) in ("p", "run-on"):
            outer.append(box)
            return


def _imported(archive: Archive, name: str, sorter: Sorter, imported: bool) -> str:
    """The text of another file that is embedded whole, which Word converts when it opens the document."""
    data = archive.read([name])[0] if name in archive.names else b""
    cause = ""
    try:
        if data.startswith(b"PK") and not imported:
            return sorter.take_in(_extract(Archive(data, within=archive), imported=True))
        if data and (format := _IMPORTED.get(formats.suffix_of(name))):
            read = formats.extract(data, format)
            return sorter.take_in(read) if isinstance(read, Extract) else ""
    except Unreadable as refusal:
        cause = f" ({str(refusal).partition(';')[0]})"
    advice = "Open it in Word and save it again, which converts the part."
    sorter.notices.append(Notice("unread-part", f"has an imported part that is not read{cause}.", advice))
    return ""
