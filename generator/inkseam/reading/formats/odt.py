"""OpenDocument text, as it reads with every tracked change accepted."""

from inkseam.reading import reasons
from inkseam.reading.formats import Extract
from inkseam.reading.formats.archive import Archive
from inkseam.reading.formats.markup import Element, Markup, attribute, float_out, flow, local
from inkseam.reading.formats.sorter import LINE, PARAGRAPH, UNSAID, Sorter, heading
from inkseam.reading.limits import DAMAGED, ENCRYPTED, Unreadable

_MARKUP = Markup({"p": PARAGRAPH, "h": PARAGRAPH, "line-break": LINE, "s": " ", "tab": " "})
_UNSAID = (
    "binary-data number note-citation creator creator-initials date-string change-info index-title-template"
)
_LISTS = ("table-of-content", "illustration-index", "table-index", "object-index")
_OMITTED = {
    **dict.fromkeys(_UNSAID.split(), UNSAID),
    **dict.fromkeys(_LISTS, reasons.CONTENTS),
    **dict.fromkeys(("alphabetical-index", "user-index", "bibliography"), reasons.INDEX),
    **dict.fromkeys(("forms", "placeholder"), reasons.FORMS),
    **dict.fromkeys(("desc", "object"), reasons.FIGURES),
    **dict.fromkeys(("hidden", "covered-table-cell"), reasons.HIDDEN),
    "tracked-changes": reasons.DELETED,  # deleted text is kept there, and inserted text in its place
    "annotation": reasons.COMMENTS,
    "note": reasons.NOTES,
    "ruby-text": reasons.GLOSSES,
    "script": reasons.SCRIPTS,
    "master-styles": reasons.HEADS,
}
_SHAPES = (
    "{*}frame",
    "{*}custom-shape",
    "{*}rect",
    "{*}ellipse",
    "{*}g",
    "{*}line",
    "{*}polygon",
    "{*}caption",
)
_MANIFEST, _STYLES = "META-INF/manifest.xml", "styles.xml"


def extract(data: bytes) -> Extract:
    archive, sorter = Archive(data), Sorter()
    if _MANIFEST in archive.names and archive.xml(_MANIFEST).find(".//{*}encryption-data") is not None:
        raise Unreadable(ENCRYPTED)
    content = archive.xml("content.xml")
    body = content.find("{*}body/{*}text")
    if body is None:
        raise Unreadable(DAMAGED)
    shared = [archive.xml(_STYLES)] if _STYLES in archive.names else []
    styles = [*(one for root in shared for one in root.iterfind("{*}styles/{*}style"))]
    _hide(body, _hiding([*styles, *content.iterfind("{*}automatic-styles/{*}style")]), sorter)
    for title in body.iter("{*}h"):
        if len(title) or title.text:
            level = attribute(title, "outline-level")
            title.text = heading(int(level[:2]) if level.isdecimal() else 1) + (title.text or "")
    for shape in list(body.iter(*_SHAPES)):
        for name in shape.findall("{*}title"):  # its alternative text
            name.tag = "desc"
        paragraph = next((one for one in shape.iterancestors() if local(one.tag) not in ("span", "a")), body)
        if local(paragraph.tag) in ("p", "h"):
            float_out(shape, paragraph)
    for part in (body, *(one for root in shared for one in root.iterfind("{*}master-styles"))):
        flow(part, _MARKUP, _omit, sorter)
    return sorter.extract()


def _omit(element: Element, name: str) -> str | None:
    if name == "date" and local(element.getparent().tag) == "annotation":
        return UNSAID
    return _OMITTED.get(name)


def _hiding(styles: list[Element]) -> dict[tuple[str, str], bool]:
    """Whether each style, by family and name, hides its text. Those that do not say are absent."""
    by_name = {(attribute(style, "family"), attribute(style, "name")): style for style in styles}
    stated = {key: attribute(style.find("{*}text-properties"), "display") for key, style in by_name.items()}
    hiding = {}
    for key in by_name if any(stated.values()) else ():
        source = key
        for _ in range(64):  # parents may form a loop
            if source not in by_name or stated[source]:
                break
            source = key[0], attribute(by_name[source], "parent-style-name")
        if stated.get(source):
            hiding[key] = stated[source] != "true"
    return hiding


def _hide(body: Element, hiding: dict[tuple[str, str], bool], sorter: Sorter) -> None:
    """Rename what a style, a section or a field hides."""

    def hides(element: Element) -> bool | None:
        family = "text" if local(element.tag) == "span" else "paragraph"
        return hiding.get((family, attribute(element, "style-name")))

    hidden = [one for one in body.iter("{*}p", "{*}h", "{*}span") if hides(one)] if hiding else []
    for element in hidden:
        if not any(hides(child) is False for child in element):
            element.tag = "hidden"
            continue
        sorter.set_aside(
            reasons.HIDDEN, " ".join(filter(None, [element.text, *(one.tail for one in element)]))
        )
        element.text = None
        for child in element:  # a span may show in a hidden paragraph
            child.tail, child.tag = " ", child.tag if hides(child) is False else "hidden"
    for element in list(body.iter("{*}section", "{*}hidden-text", "{*}hidden-paragraph")):
        if attribute(element, "display") == "none" or attribute(element, "is-hidden") == "true":
            whole = element.iterancestors("{*}p", "{*}h") if local(element.tag) == "hidden-paragraph" else ()
            next(iter(whole), element).tag = "hidden"
