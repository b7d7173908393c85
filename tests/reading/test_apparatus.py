"""What each format's specification lets a file hide, repeat or keep elsewhere."""

import pytest

from inkseam.reading.files import Source, read_all
from inkseam.reading.reasons import COMMENTS, CONTENTS, FORMS, FRONT, HIDDEN, INDEX, NOTES, OFF_SPINE, QUOTED
from inkseam.text.characters import UNKNOWN_LETTER
from tests.reading.samples import WORD, document, docx, epub, odt, pdf, prose, run, tei

LINE = "The miller stood on the bank and watched the water go"


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text)}</w:p>"


def mark(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def field(code):
    return f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{mark('separate')}"


def rtf(body, header=r"\ansi"):
    return rf"{{\rtf1{header} {body}}}"


def book(first, kind, anchor=""):
    return epub(
        {"a.xhtml": first, "b.xhtml": "<p>Last</p>"},
        guide=f'<reference type="{kind}" href="a.xhtml{anchor}"/>',
    )


CASES = {
    "contents-field.docx": (
        docx(
            f"<w:p>{field(' toc ')}{run('One ')}{field('PAGEREF a')}{run('3')}{mark('end')}</w:p>"
            f"<w:p>{run(' Two')}{mark('end')}</w:p>{paragraph('Own')}"
        ),
        "Own",
        {CONTENTS: 3},
    ),
    "field-never-closed.docx": (docx(f"<w:p>{field('TOC')}</w:p>{paragraph('Own')}"), "Own", {}),
    "prompt.docx": (
        docx(
            f"<w:p>{run('Own')}<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Type here')}</w:sdt></w:p>"
        ),
        "Own",
        {FORMS: 2},
    ),
    "hidden-twice.docx": (
        docx(
            '<w:p><w:pPr><w:pStyle w:val="h"/></w:pPr>'
            + run("Gone")
            + run("Own", '<w:rStyle w:val="h"/>')
            + "</w:p>",
            **{
                "styles.xml": (
                    "styles",
                    f'<w:a {WORD}><w:style w:styleId="h"><w:rPr><w:vanish/></w:rPr></w:style></w:a>',
                )
            },
        ),
        "Own",
        {HIDDEN: 1},
    ),
    "drop-capital.docx": (docx(paragraph("O", '<w:framePr w:dropCap="drop"/>') + paragraph("wn")), "Own", {}),
    "imports.docx": (
        docx(
            '<w:altChunk id="a.rtf"/><w:altChunk id="b.docx"/><w:altChunk id="c.mht"/>',
            **{
                "a.rtf": ("aFChunk", rtf(r"One {\v gone}")),
                "b.docx": ("aFChunk", docx(paragraph("Two"))),
                "c.mht": ("aFChunk", "Content-Type: text/html\n\n<blockquote>Three</blockquote>"),
            },
        ),
        "One\n\nTwo\n\nThree",
        {HIDDEN: 1},
    ),
    "sections.odt": (
        odt(
            '<text:p>Own</text:p><text:section text:display="condition" text:is-hidden="true">'
            "<text:p>Gone</text:p></text:section>"
            '<text:p>Gone<text:hidden-paragraph text:is-hidden="true"/></text:p>'
            "<text:user-index><text:p>Entry</text:p></text:user-index>"
        ),
        "Own",
        {HIDDEN: 2, INDEX: 1},
    ),
    "mac.rtf": (rtf(r"na\'95ve", r"\mac"), "naïve", {}),
    "fonts.rtf": (
        rtf(
            r"\f1 \'ec\'e8\'f0 \f2 \'83A\'95\\ \plain\'e9",
            r"{\fonttbl\f0 A;\f1\fcharset204 B;\f2\fcharset128 C;}",
        ),
        "мир ア表 é",
        {},
    ),
    "two-spellings.rtf": (rtf(r"{\upr{h?s}{\*\ud{h\u337?s}}}"), "hős", {}),
    "contents.rtf": (rtf(r"{\field{\*\fldinst TOC \\o}{\fldrslt One\par Two\par}}Own"), "Own", {CONTENTS: 2}),
    "by-style.rtf": (rtf(r"{\stylesheet{\s0 A;}{\*\cs9\v B;}}Own {\cs9 gone}"), "Own", {HIDDEN: 1}),
    "header.epub": (epub({"a.xhtml": "<header><h1>Spring</h1></header>"}), "Spring", {}),
    "by-a-script.rtf": (rtf("Zoë’s naïve мир 𐌰"), "Zoë’s naïve мир 𐌰", {}),
    "old-mac.md": ("---\rtitle: Mill\r---\rOwn", "Own", {FRONT: 2}),
    "old-mac.eml": ("From: a@b.example\r\rOwn\r> Not\r", "Own", {QUOTED: 1}),
    "closed-early.rtf": (rtf(r"One\par} Two"), "One\n\nTwo", {}),
    "drop-capital.rtf": (rtf(r"\pard\dropcapli3 O\par\pard wn"), "Own", {}),
    "tags.md": (
        "A <select> or `<del>`.\n\n<script>\n\nB <!-- c",
        "A <select> or <del>.\n\n<script>\n\nB <!-- c",
        {},
    ),
    "comment.md": ("Own <!-- to do -->", "Own", {COMMENTS: 2}),
    "drop-capitals.html": (
        '<p><img class="dropcap" alt="O">ne</p><div class="drop-cap">T</div><p>wo</p><p>Three</p>',
        "One\n\nTwo\n\nThree",
        {},
    ),
    "tune.html": ("<p><embed hidden>Own</p>", "Own", {}),
    "literal.xhtml": ("<p>Own <![CDATA[a < b]]></p>", "Own a < b", {}),
    "title-and-chapter.epub": (
        book(f"<h1>The Mill</h1><h2>By Ann</h2><p>{prose(1, 50)}</p>", "title-page"),
        f"{prose(1, 50)}\n\nLast",
        {FRONT: 4},
    ),
    "contents-between.epub": (
        book('<p>First</p><h2 id="c">Contents</h2><p>Chapter 1</p><h2>Spring</h2><p>Own</p>', "toc", "#c"),
        "First\n\nSpring\n\nOwn\n\nLast",
        {CONTENTS: 3},
    ),
    "rights.epub": (book(f"<p>{prose(1, 50)}</p>", "copyright-page"), "Last", {FRONT: 50}),
    "marked-page.epub": (book('<body epub:type="frontmatter toc">One</body>', "text"), "Last", {CONTENTS: 1}),
    "answers.epub": (epub({"a.xhtml": "Own", "extra.xhtml": "An answer"}), "Own", {OFF_SPINE: 2}),
    "invisible.pdf": (
        pdf([[(LINE, 60, 700), ("Off the page", 900, 600)]], "BT 3 Tr /F 10 Tf 60 688 Td (Not drawn) Tj ET"),
        LINE,
        {HIDDEN: 5},
    ),
    "read-scan.pdf": (
        pdf([[]], f"q BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q BT 3 Tr /F 8 Tf 9 688 Td ({LINE} {LINE}) Tj ET"),
        f"{LINE} {LINE}",
        {},
    ),
    "drop-capital.pdf": (
        pdf(
            [[("T", 60, 676, 40), (LINE[1:], 86, 700), ("down the hill", 86, 688), ("to the sea.", 86, 676)]]
        ),
        f"{LINE} down the hill to the sea.",
        {},
    ),
    "contents.pdf": (
        pdf([[*((f"Spring ........ {n}", 60, 700 - 12 * n) for n in range(3)), (LINE, 60, 600)]]),
        LINE,
        {CONTENTS: 6},
    ),
    "note-drawn-first.pdf": (
        pdf([[("1 In small print.", 60, 80, 8), (f"{LINE}1", 60, 700), ("down to the sea.", 60, 688)]]),
        f"{LINE} down to the sea.",
        {NOTES: 4},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_file_gives_its_visible_text_and_counts_the_rest(name):
    data, text, amounts = CASES[name]
    read = document(data, name)
    assert (read.text, read.set_aside) == (text, amounts)


def test_an_imported_part_that_cannot_be_read_is_reported():
    read = document(
        docx(f'{paragraph("Own")}<w:altChunk id="a.doc"/>', **{"a.doc": ("aFChunk", "?")}), "a.docx"
    )
    assert [(notice.kind, notice.paths) for notice in read.notices] == [("unread-part", ("a.docx",))]


def test_a_pdfs_large_type_is_a_heading():
    lines = [
        ("Spring", 60, 720, 16),
        (LINE, 60, 700),
        (LINE, 60, 688),
        ("Rain", 60, 670, 13),
        (LINE, 60, 650),
    ]
    read = document(pdf([lines]), "a.pdf")
    assert [(read.text[one.start : one.end], one.level) for one in read.headings] == [
        ("Spring", 1),
        ("Rain", 2),
    ]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>a <app><note>n</note><wit>B</wit><rdg>red</rdg><rdg>old</rdg></app> mill</p>", "a red mill"),
        ("<div6>one</div6><div6>two<index><term>t</term></index></div6>", "one\n\ntwo"),
        ('<p>one <delSpan spanTo="#x"/>a</p><p>b<note><anchor xml:id="x"/></note> two</p>', "one\n\ntwo"),
        ('<p>one <delSpan spanTo="#nowhere"/>two <restore><del>three</del></restore></p>', "one two three"),
        ('<p xml:id="1">one</p><p xml:id="1"><![CDATA[&two;]]></p>', "one\n\n&two;"),
        ('<p><w>well</w><pc join="both">-</pc><w>known</w> <pc>.</pc></p>', "well-known."),
        ("<p>the miller, a mil<pb/>ler, and<pb/>the son</p>", "the miller, a miller, and\nthe son"),
        ('<p>ri<g ref="#yogh"/>t</p>', f"ri{UNKNOWN_LETTER}t"),
    ],
)
def test_tei_gives_one_reading_of_whole_words(body, text):
    assert document(tei(body), "a.xml").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_entity_that_nothing_defines_is_one_unknown_letter_with_a_notice(encoding):
    prolog = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY % Latin SYSTEM "latin.ent"> %Latin;]>'
    read = document(tei("<p>&THORN;e kni&yogh;t</p>", prolog=prolog).encode(encoding), "a.xml")
    assert read.tokens.forms() == ["þe", f"kni{UNKNOWN_LETTER}t"]
    assert "&yogh;" in read.notices[0].message


@pytest.mark.parametrize("root", ["teiCorpus", "teiCorpus.2"])
def test_a_tei_corpus_gives_each_text_with_its_own_author(root):
    header = "<teiHeader><fileDesc><titleStmt><author>Cy</author></titleStmt></fileDesc></teiHeader>"
    texts = tei("<p>One</p>", "Ann") + f"<{root}>{tei('<p>Two</p>', 'Bob')}</{root}>" + tei("<p>Three</p>")
    read = read_all(Source(f"<{root}>{header}{texts}</{root}>".encode(), "a.xml"))
    found = [(one.path, one.author, one.text) for one in read]
    assert found == [("a.xml#1", "Ann", "One"), ("a.xml#2", "Bob", "Two"), ("a.xml#3", "Cy", "Three")]
