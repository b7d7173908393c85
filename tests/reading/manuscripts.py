"""Generated documents, and a writer of them for each format. Every word is different, so none can hide."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from hypothesis import strategies as st

from inkseam.reading.reasons import DELETED, HIDDEN, NOTES
from tests.reading.samples import WORD, docx, epub, odt, pdf, run, tei

KINDS = ("plain", "plain", "split", "note", "hidden", "deleted", "box")
_REASONS = {"note": NOTES, "hidden": HIDDEN, "deleted": DELETED}


@dataclass
class Piece:
    kind: str
    text: str  # what is special about it
    way: int  # which of the format's ways to write it
    halves: tuple[str, str]  # of a visible word around it; the second is empty if it stands between words


@dataclass
class Paragraph:
    level: int
    pieces: list[Piece] = field(default_factory=list)


def word(number):
    return "w" + "".join("aeioubdkmé"[int(digit)] for digit in f"{number:04}")


@st.composite
def manuscripts(draw, kinds=KINDS):
    words = map(word, count())
    piece = st.tuples(st.sampled_from(kinds), st.integers(0, 5), st.integers(1, 3), st.booleans())
    shapes = st.lists(
        st.tuples(st.sampled_from([0, 0, 1, 2]), st.lists(piece, min_size=1, max_size=5)),
        min_size=1,
        max_size=6,
    )
    return [
        Paragraph(
            level,
            [
                Piece(kind, " ".join(next(words) for _ in range(size)), way, (next(words), "tail" * inside))
                for kind, way, size, inside in pieces
            ],
        )
        for level, pieces in draw(shapes)
    ]


def expected(manuscript):
    """Its paragraphs, its headings with their levels, and how many words are set aside for each reason."""
    paragraphs, headings, amounts = [], [], Counter()
    for paragraph in manuscript:
        line = " ".join(
            _joined(one, one.text if one.kind in ("plain", "split") else "") for one in paragraph.pieces
        )
        paragraphs += [" ".join(line.split()), *(one.text for one in paragraph.pieces if one.kind == "box")]
        headings += [(" ".join(line.split()), paragraph.level)] * bool(paragraph.level)
        for one in paragraph.pieces:
            amounts[_REASONS.get(one.kind)] += len(one.text.split())
    del amounts[None]
    return paragraphs, headings, dict(amounts)


def _joined(piece, middle, text=str):
    first, second = piece.halves
    return text(first if second else f"{first} ") + middle + text(second)


def _line(paragraph, ways, text=str):
    """`ways` gives each kind's forms, with `@` for its text."""
    forms = ((one, ways.get(one.kind, [text("@")])) for one in paragraph.pieces)
    written = (_joined(one, own[one.way % len(own)].replace("@", one.text), text) for one, own in forms)
    return text(" ").join(written)


def _notes(manuscript):
    return [one.text for paragraph in manuscript for one in paragraph.pieces if one.kind == "note"]


def as_docx(manuscript):
    box = f"<w:txbxContent><w:p>{run('@')}</w:p></w:txbxContent>"
    marks = [f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")]
    ways = {
        "split": [
            f"<w:ins>{run('@', '<w:b/>')}</w:ins>",
            f"<w:hyperlink>{run('@')}</w:hyperlink>",
            run("@", '<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>'),
            run("@", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"),
            f"{marks[0]}<w:r><w:instrText>IF</w:instrText></w:r>{run('code')}{marks[1]}{run('@')}{marks[2]}",
        ],
        "note": ["<w:r><w:footnoteReference/></w:r>"],
        "hidden": [
            run("@", "<w:vanish/>"),
            run("@", '<w:rStyle w:val="Heir"/>'),
            f"<w:r><w:rPr><w:vanish/></w:rPr>{box}</w:r>",
        ],
        "deleted": [
            "<w:del><w:r><w:delText>@</w:delText></w:r></w:del>",
            f"<w:moveFrom>{run('@')}</w:moveFrom>",
        ],
        "box": [
            f"<w:r><w:pict>{box}</w:pict></w:r>",
            f"<w:r><Alt><Choice>{box}</Choice><Fallback>{box}</Fallback></Alt></w:r>",
        ],
    }
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Heir"><w:basedOn w:val="Secret"/></w:style>'
        '<w:style w:styleId="s1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="s2"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
    )
    notes = "".join(f"<w:footnote><w:p>{run(note)}</w:p></w:footnote>" for note in _notes(manuscript))
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="s{p.level}"/></w:pPr>{_line(p, ways, run)}</w:p>' for p in manuscript
    )
    parts = {"styles": styles, "footnotes": notes}
    return docx(
        "".join(body), **{f"{kind}.xml": (kind, f"<w:a {WORD}>{xml}</w:a>") for kind, xml in parts.items()}
    )


def as_odt(manuscript):
    deletions = "".join(
        f"<text:p>{one.text}</text:p>" for p in manuscript for one in p.pieces if one.kind == "deleted"
    )
    ways = {
        "split": ["<text:span>@</text:span>", "<text:soft-page-break/><text:a>@</text:a>"],
        "note": ["<text:note><text:note-citation>i</text:note-citation><text:p>@</text:p></text:note>"],
        "hidden": [
            '<text:span text:style-name="Heir">@</text:span>',
            '<text:hidden-text text:is-hidden="true">@</text:hidden-text>',
        ],
        "deleted": ["<text:change/>"],
        "box": [
            "<frame><text-box><text:p>@</text:p></text-box></frame>",
            "<text:span><rect><text:p>@</text:p></rect></text:span>",
        ],
    }
    styles = (
        '<a><styles><style name="Secret" family="text"><text-properties display="none"/></style>'
        '<style name="Heir" family="text" parent-style-name="Secret"/></styles></a>'
    )
    tags = [f'h text:outline-level="{p.level}"' if p.level else "p" for p in manuscript]
    body = (f"<text:{tag}>{_line(p, ways)}</text:{tag[0]}>" for p, tag in zip(manuscript, tags, strict=True))
    return odt(
        f"<text:tracked-changes>{deletions}</text:tracked-changes>{''.join(body)}", **{"styles.xml": styles}
    )


def as_rtf(manuscript):
    ways = {
        "split": [
            r"{\b @}",
            "\\i @\r\n\\i0 ",
            r"{\field{\*\fldinst REF a}{\fldrslt @}}",
            r"{\*\blob\bin2 }{}@",
        ],
        "note": [r"{\super\chftn}{\footnote\pard\plain @\par}", r"{\*\footnote @}"],
        "hidden": [r"{\v @}", r"\v @\v0 ", r"\v1 @\plain ", r"{\v{\shp{\*\shpinst{\shptxt\plain @\par}}}}"],
        "deleted": [r"{\deleted @\par}", r"\deleted @\deleted0 "],
        "box": [
            r"{\shp{\*\shpinst{\sp{\sn a}{\sv b}}{\shptxt\pard @\par}}{\shprslt @}}",
            r"{\*\do{\dptxbxtext\pard @}}",
        ],
    }
    styles = ["", r"\s1", r"\outlinelevel1"]
    body = "".join(rf"\pard{styles[p.level]} {_line(p, ways)}\par " for p in manuscript)
    body = body.replace("éé", r"\u233\'65{\uc0\u233}").replace("é", r"\'e9")
    return rf"{{\rtf1\ansi{{\stylesheet{{\s0 Normal;}}{{\s1 heading 1;}}}}{body}}}".encode()


CSS = "p .secret, h1 > .secret, h2 .secret {display: none}"
CSS += "span.secret.shown {display: inline} @media print {b {display: none}}"
_HTML = {
    "split": ["<b>@</b>", "<wbr><!-- -->@", '<span class="secret shown">@</span>'],
    "note": ['<span class="footnote">@</span>', '<span role="doc-footnote">@</span>'],
    "hidden": [
        "<span hidden>@</span>",
        '<i style="visibility:hidden">@</i>',
        '<span class="secret">@</span>',
    ],
    "deleted": ["<del>@</del>"],
}


def _html(paragraph):
    tag = f"h{paragraph.level}" if paragraph.level else "p"
    return f"<{tag}>{_line(paragraph, _HTML)}</{tag}>".replace("é", "&eacute;")


def as_html(manuscript):
    return f"<style>{CSS}</style>{''.join(map(_html, manuscript))}".encode()


def as_epub(manuscript):
    link = '<link rel="stylesheet" href="../look.css"/>'
    return epub({f"{at}.xhtml": link + _html(p) for at, p in enumerate(manuscript)}, **{"look.css": CSS})


def as_md(manuscript):
    ways = {
        "split": ["[@](a.html)", "<b>@</b>"],
        "note": ["[^@]"],
        "hidden": ["<span hidden>@</span>"],
        "deleted": ["<del>@</del>"],
    }
    body = [f"{'#' * p.level} {_line(p, ways)}" for p in manuscript]
    return "\n\n".join(["\ufeff", *body, *(f"[^{note}]: {note}" for note in _notes(manuscript))]).encode()


def as_tei(manuscript):
    ways = {
        "split": [
            '-\n<pb break="no"/>\n<lb/>@',
            "<choice> <sic/> <corr>@</corr> </choice>",
            "<app><rdg/><rdgGrp><lem>@</lem></rdgGrp></app>",
        ],
        "note": ["<note>@</note>", "<note><p>@</p></note>"],
        "deleted": [
            "<del>@</del>",
            '<delSpan spanTo="#@"/><hi>@</hi><anchor xml:id="@"/>',
            "<subst> <del>@</del> <add/> </subst>",
        ],
    }
    for one in (one for p in manuscript for one in p.pieces if one.kind == "split" and not one.halves[1]):
        one.way = 1 + one.way % 2  # a break that no word runs over is marked otherwise
    blocks = ["<p>{}</p>", "<div><head>{}</head></div>", "<div1><div2><head>{}</head></div2></div1>"]
    return tei("".join(blocks[p.level].format(_line(p, ways)) for p in manuscript)).encode()


def as_pdf(columns, order):
    """Pages of columns, each (lines, note), drawn `in turn`, `by rows` or `backwards`, under a head."""
    pages = []
    for number, page in enumerate(columns, 1):
        drawn = [
            [(line, 40 + 180 * at, 700 - 12 * row) for row, line in enumerate(lines)]
            + [(f"{at + 1} {note}", 40 + 180 * at, 90, 8)] * bool(note)
            for at, (lines, note) in enumerate(page)
        ]
        lines = [line for column in (drawn[::-1] if order == "backwards" else drawn) for line in column]
        lines = sorted(lines, key=lambda line: -line[2]) if order == "by rows" else lines
        pages.append([("THE MILL", 250, 800), *lines, (str(number), 290, 40)])
    return pdf(pages)
