"""Web pages: what a reader sees of the main text."""

import re
from html import escape

from lxml import etree

from inkseam.reading import reasons
from inkseam.reading.formats import Extract, stylesheets, txt
from inkseam.reading.formats.markup import Element, Markup, flow, plain
from inkseam.reading.formats.sorter import JOIN, LINE, PARAGRAPH, UNSAID, Sorter, heading
from inkseam.reading.limits import TOO_DEEP, Unreadable

_BLOCKS = (
    "address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table "
    "td th tr ul xmp"
)
_CONTROLS = ("button", "select", "textarea", "datalist")
MARKUP = Markup(
    {**dict.fromkeys(_BLOCKS.split(), PARAGRAPH), **dict.fromkeys(_CONTROLS, " "), "br": LINE}, verbatim="pre"
)
# Not <head> as a whole: where a page omits <body>, the parser leaves newer elements in the head.
_OMITTED = {
    **dict.fromkeys(("script", "style", "noscript"), reasons.SCRIPTS),
    **dict.fromkeys(("template", "noembed", "noframes"), reasons.HIDDEN),
    **dict.fromkeys(("iframe", "object", "svg", "math", "audio", "video", "canvas"), reasons.FIGURES),
    **dict.fromkeys(_CONTROLS, reasons.FORMS),
    "rt": reasons.GLOSSES,
    "rp": UNSAID,
    "nav": reasons.NAVIGATION,
    "del": reasons.DELETED,
}
_NOTES = "footnote footnotes endnote endnotes rearnote rearnotes footnote-definition"
_NOTE_MARKS = "noteref footnote-ref footnote-reference fnanchor sdfootnoteanc"
_FRONT = "titlepage halftitlepage copyright-page imprint colophon"
# By class, ARIA role or EPUB type.
_KINDS = {
    **dict.fromkeys(_NOTES.split() + _NOTE_MARKS.split(), reasons.NOTES),
    **dict.fromkeys(("pagenum", "pageno", "pagebreak"), reasons.HEADS),
    **dict.fromkeys(("navigation", "banner", "contentinfo"), reasons.NAVIGATION),
    **dict.fromkeys(_FRONT.split(), reasons.FRONT),
    **dict.fromkeys(("toc", "msotoc1", "msotoc2", "msotoc3"), reasons.CONTENTS),
    **dict.fromkeys(("msofootnotetext", "msoendnotetext"), reasons.NOTES),
    "msocommenttext": reasons.COMMENTS,
}
_TYPES = _KINDS | {"cover": reasons.FRONT, "index": reasons.INDEX}  # as classes, these two may mean anything
_DROP_CAPITAL = re.compile(r"drop-?_?cap|initial|lettrine", re.IGNORECASE)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)


def extract(data: bytes) -> Extract:
    source = txt.extract(data)
    return from_source(source.text, Sorter(), source.encoding)


def from_source(source: str, sorter: Sorter, encoding: str | None = None) -> Extract:
    root = parse(source)
    flow(root, MARKUP, omit, sorter)
    return sorter.extract(encoding=encoding, title=plain(root.find("head/title")))


def parse(source: str) -> Element:
    """The page's tree, with its headings, drop capitals and hidden elements marked."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # The parser drops whatever follows the end tags, although browsers show it.
    # And it takes what follows the newer empty elements for their content.
    source = re.sub(r"(?i)<(?:/body|/html|wbr|embed|source|track)(?=[\s/>])[^<>]*>", "", source)
    source = _CDATA.sub(lambda section: escape(section[1], quote=False), source)
    root = etree.fromstring(source.encode("utf-8", "replace") or b" ", parser)
    if any("depth in document" in error.message for error in parser.error_log):
        raise Unreadable(TOO_DEEP)
    if root is None:
        return etree.Element("html")
    for title in root.iter("h1", "h2", "h3", "h4", "h5", "h6"):
        mark(title, heading(int(title.tag[1])))
    for element in root.xpath("//*[@class][not(*)][string-length(normalize-space()) < 3]"):
        if _DROP_CAPITAL.search(element.get("class")):
            _join_capital(element)
    hide(
        root,
        "\n".join(style.text or "" for style in root.iter("style") if "print" not in style.get("media", "")),
    )
    return root


def mark(element: Element, stand_in: str) -> None:
    """Put a stand-in at the end of an element, whose own text may hold what lxml would not take back."""
    etree.SubElement(element, "span").text = stand_in


def hide(root: Element, css: str) -> None:
    for element in stylesheets.hidden_by(css, root):
        element.set("hidden", "")


def _join_capital(element: Element) -> None:
    """Join a drop capital that is a picture, or a block of its own, to the rest of its word."""
    letter = element.get("alt", "") if element.tag == "img" else plain(element)
    following = element.getnext()
    if not (letter[-1:].isupper() and len(letter) < 3 and letter.isprintable()):
        return
    if (element.tail or "").strip() or following is None or following.tag != "p":
        element.tag, element.text = "span", letter
    elif element.tag in ("img", "div", "p") and not plain(following).startswith(letter):
        element.tag, element.text, following.tag = "span", PARAGRAPH + letter + JOIN, "span"
        mark(following, PARAGRAPH)


def omit(element: Element, name: str) -> str | None:
    if name in _OMITTED:
        return (name == "nav" and _kind(element)) or _OMITTED[name]
    if name == "title":
        return UNSAID if element.getparent().tag == "head" else reasons.HIDDEN
    if name in ("header", "footer", "aside") and not _in_main_text(element):
        return _kind(element) or reasons.NAVIGATION
    if name == "dialog" and element.get("open") is None:
        return reasons.HIDDEN
    if name in (
        "html",
        "body",
    ):  # these are hidden only until a script has run, and their classes are a theme's
        return _type(element)
    return _kind(element) if element.attrib else None


def _kind(element: Element) -> str | None:
    if element.get("hidden") not in (None, "until-found") or stylesheets.hides(element.get("style", "")):
        return reasons.HIDDEN
    if element.get("id", "").startswith("sdfootnote"):  # LibreOffice's export
        return reasons.NOTES
    classes = element.get("class", "").lower().split()
    return _type(element) or next(filter(None, map(_KINDS.get, classes)), None)


def _type(element: Element) -> str | None:
    labels = f"{element.get('role', '')} {element.get('epub:type', '')}".split()
    return next(filter(None, (_TYPES.get(label.removeprefix("doc-")) for label in labels)), None)


def _in_main_text(element: Element) -> bool:
    """Whether a header or the like belongs to the text, and not to the site around it."""
    if element.get("id") in ("pg-header", "pg-footer"):  # Project Gutenberg's marker lines are found later
        return True
    return next(element.iterancestors("article", "section", "main", "blockquote"), None) is not None
