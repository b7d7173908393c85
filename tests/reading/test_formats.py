import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.reading.document import Document
from inkseam.reading.files import from_bytes
from inkseam.reading.formats.hyphens import rejoin
from inkseam.reading.formats.layout import Line, running_text
from inkseam.reading.formats.sorter import Sorter
from tests.reading.samples import WORD, document, docx, epub, odt, pdf, refusal, run, tei, zipped

FULL = "The miller stood on the bank and watched all the water go"  # as wide as a page's text


def test_a_word_document_reads_with_its_changes_accepted():
    read = document(
        docx(
            f"<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run('The mil')}{run('ler ', '<w:b/>')}"
            f"<w:del><w:r><w:delText>ran </w:delText></w:r></w:del><w:ins>{run('walked')}</w:ins>"
            f"<w:moveFrom>{run(' slowly')}</w:moveFrom>{run(' secretly', '<w:vanish/>')}"
            "<w:r><w:commentReference/><w:footnoteReference/><w:instrText>PAGE</w:instrText><w:tab/></w:r>"
            f"{run('up')}<w:r><w:noBreakHyphen/></w:r>{run('hill.')}</w:p>"
            f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Halves ')}</w:p><w:p>{run('joined.')}</w:p>"
            f"<w:tbl><w:tr><w:tc><w:p>{run('left')}</w:p></w:tc><w:tc><w:p>{run('right')}</w:p></w:tc></w:tr>"
            f"<w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{run('gone')}</w:p></w:tc></w:tr></w:tbl>"
        ),
        "a.DOCX",
    )
    assert read.text == "The miller walked up-hill.\n\nHalves joined.\n\nleft\n\nright"
    assert read.set_aside == {"deleted text": 3, "hidden text": 1}


def test_a_long_tracked_deletion_leaves_nothing_behind():
    deleted = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:del>{run('gone')}</w:del></w:p>"
    body = f"<w:p>{run('First')}</w:p>{deleted * 3000}<w:p>{run('Next')}</w:p><w:p>{run('Last')}</w:p>"
    assert document(docx(body), "a.docx").text == "First\n\nNext\n\nLast"


def test_a_text_box_that_word_saves_twice_is_read_once():
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    both = f"<Choice><posOffset>9</posOffset>{box}</Choice><Fallback>{box}</Fallback>"
    assert document(docx(f"<w:p><w:r>{both}</w:r></w:p>"), "a.docx").text == "Boxed"


def test_a_word_documents_main_part_may_have_any_name():
    relations = (
        '<Relationships><Relationship Type="a/officeDocument" Target="/word/two.xml"/></Relationships>'
    )
    parts = {"_rels/.rels": relations, "word/two.xml": f"<w:document {WORD}>{run('Found')}</w:document>"}
    assert document(zipped(parts), "a.docx").text == "Found"


def test_an_opendocument_text_reads_without_deletions_comments_or_notes():
    body = (
        "<text:tracked-changes><text:p>ran</text:p></text:tracked-changes><text:h>One</text:h>"
        "<text:p>The<text:s/>mil<text:span>ler</text:span><text:note><text:p>See</text:p></text:note> "
        "wal<office:annotation><text:p>Why?</text:p></office:annotation>ked<text:line-break/>home.</text:p>"
    )
    assert document(odt(body), "a.odt").text == "One\n\nThe miller walked\nhome."


def test_rich_text_reads_as_a_word_processor_shows_it():
    source = (
        r"{\rtf1\ansi\ansicpg1250{\fonttbl{\f0 Times;}}{\header Head}\pard A h\'fbv\'f6s {\deleted old }"
        r'{\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt{\ul mill}}}{\footnote Note}\par '
        r"\u-10187?\u-9216? a\\par b\line c\cell d\cell\row}"
    )
    assert document(source, "a.rtf").text == "A hűvös mill\n\n𝐀 a\\par b\nc\n\nd"
    assert document(source.replace(r"\'fb", "ű").encode("cp1250"), "a.rtf").text.startswith("A hűvös")
    assert document(source, "saved-by-textedit.txt").format == "rtf"


def test_a_web_page_reads_without_scripts_or_the_site_around_it():
    page = (
        '<meta charset="windows-1252"><title>T</title><style></style><nav>Home</nav><header>Site</header>'
        "<article><header><h1>Caf&eacute;</h1></header><p>The <b>mil</b>ler<!--n--> <script>x</script>said\n"
        '“go”<span class="pagenum">[7]</span><br>twice.<p hidden>No<ul><li>one<li>two</ul></article>'
        "<pre>kept\napart\n\nhere</pre><footer>Terms</footer></body></html>Late"
    )
    text = "Café\n\nThe miller said “go”\ntwice.\n\none\n\ntwo\n\nkept\napart\n\nhere\n\nLate"
    assert document(page.encode("cp1252"), "a.HTM").text == text


def test_markdown_reads_without_its_markup():
    source = (
        "---\ntitle: Hidden\n---\n# One {#one}\n\nThe *miller* [went](http://example.org)[^1]\nhome.![alt](a.png)\n\n"
        "---\nHe slept.\n\n---\n\n| left | right |\n|---|---|\n\n[^1]: A note.\n"
    )
    assert document(source, "a.md").text == "One\n\nThe miller went home.\n\nHe slept.\n\nleft\n\nright"


def test_an_epub_reads_in_the_order_of_its_spine():
    pages = {
        "z one.xhtml": '<?xml version="1.0"?><html><head><title/><script/></head><body>First</body></html>',
        "a.xhtml": '<p>Second&nbsp;part<a epub:type="noteref">1</a></p><p epub:type="footnote">Note</p>',
    }
    assert document(epub(pages), "a.epub").text == "First\n\nSecond part"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<lg><l>The mill<note>A note</note> turns</l><l>all day</l></lg>", "The mill turns\nall day"),
        ("<p>a <choice><sic>mil</sic><corr>mill</corr></choice>er</p><p>b</p>", "a miller\n\nb"),
        ("<p>mi<choice>\n <abbr>l.</abbr>\n <expan>ll</expan>\n</choice>er</p>", "miller"),
        ("<p>the <app><rdg>new</rdg><lem>old</lem></app> <del>red</del><add>mill</add></p>", "the old mill"),
        ("<p>caf&eacute; &amp; mill&mdash;&#233;</p>", "café & mill—é"),
        ('<p>the mil-\n <lb break="no"/>ler and<lb/>his daugh-<lb/>ter</p>', "the miller and\nhis daughter"),
        ('<p>the mil<pb break="no"/><fw>Page 2</fw>ler</p>', "the miller"),
        ("<p>the mil<pb n='2'/>ler's daugh-<pb/>ter and <pb/>son</p>", "the mil\nler's daughter and\nson"),
        ("<sp><speaker>Miller</speaker><stage>Aside</stage><l>Go home</l></sp>", "Go home"),
        ('<p><w>We</w>\n<w join="left">\'ll</w><w>go</w><pc join="left">.</pc></p>', "We'll go."),
    ],
)
def test_tei_gives_the_body_alone_in_one_reading(body, text):
    assert document(tei(body), "a.xml").text == text


def test_tei_names_its_author_and_title_and_may_declare_entities():
    name = "<persName><surname>Mill</surname>, <forename>Ann</forename></persName><idno>12</idno>"
    read = document(tei("<p>&place;</p>", name, '<!DOCTYPE TEI [<!ENTITY place "Upstream">]>'), "a.tei")
    assert (read.author, read.title, read.text) == ("Mill, Ann", "The Mill", "Upstream")


def test_a_pdf_reads_without_running_heads_page_numbers_or_line_end_hyphens():
    bodies = [
        ["Chapter 1", f"{FULL} by and con-", "sidered it.", f"{FULL} and did not under-"],
        ["stand it.", f"{FULL} past a well-", "known rock.", "It was well-known."],
        ["Chapter 2", f"{FULL} down to", "the sea.", "He went home."],
        ["Night fell.", "Nobody came.", "The wheel stopped.", "All slept."],
    ]
    pages = [
        [(f"THE MILL, PART {'AABB'[number]}", 200, 800), (f"- {number + 1} -", 280, 40)]
        + [(line, 60, 740 - 12 * row) for row, line in enumerate(lines)]
        for number, lines in enumerate(bodies)
    ]
    read = document(pdf(pages), "a.pdf")
    assert " ".join(read.text.split()).startswith(
        f"Chapter 1 {FULL} by and considered it. {FULL} and did not understand it. {FULL} past a "
        f"well-known rock. It was well-known. Chapter 2 {FULL} down to the sea. He went home. Night fell."
    )
    assert read.left_out == ("running heads and page numbers",)


def test_a_pdfs_paragraphs_show_by_gaps_indents_and_short_lines():
    lines = [
        (FULL, 60, 700),
        (f"{FULL}.", 60, 688),
        (FULL[:-3], 78, 676),
        ("by.", 60, 664),
        (f"{FULL}.", 60, 652),
    ]
    lines += [(f"{FULL}.", 60, 640), (FULL, 60, 616)]
    paragraphs = [f"{FULL} {FULL}.", f"{FULL[:-3]} by.", f"{FULL}. {FULL}.", FULL]
    assert document(pdf([lines]), "a.pdf").text.split("\n\n") == paragraphs


def test_a_line_drawn_in_pieces_is_one_line():
    pieces = [Line("won", 60, 78, 700, 10), Line("der", 78, 96, 700, 10), Line("‐", 96, 99, 700, 10)]
    page = [*pieces, Line("ful", 60, 78, 688, 10), Line("mill", 84, 108, 688, 10)]
    running_text([page], {}, sorter := Sorter())
    assert sorter.extract().text == "wonderful mill"


def test_a_pdfs_footnotes_and_their_numbers_are_left_out():
    lines = [(f"{FULL}1", 60, 700), ("down to the sea.", 60, 688), ("1 In small print.", 60, 80, 8)]
    assert document(pdf([lines]), "a.pdf").text == f"{FULL} down to the sea."


def test_a_compound_keeps_its_hyphen_over_a_line_end():
    assert rejoin("a mill wheel, the mill-\nwheel, Anglo-\nSaxon, won-\nderful").endswith(
        "mill-wheel, Anglo-Saxon, wonderful"
    )


PICTURE = "q 500 0 0 700 40 40 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
PASSWORD = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >> /ID [<00> <00>]"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
LOCKED = '<encryption><CipherReference URI="book/a.xhtml"/></encryption>'
WHOLE = {
    "a.docx": docx(f"<w:p>{run(FULL)}</w:p>"),
    "a.odt": odt(f"<text:p>{FULL}</text:p>"),
    "a.epub": epub({"a.xhtml": FULL}),
    "a.xml": tei(f"<p>{FULL}</p>").encode(),
    "a.rtf": rb"{\rtf1\ansi\uc1{\fonttbl{\f0\fcharset0 Times;}}\f0 Caf\'e9 \u337? and more words\par}",
    "a.pdf": pdf([[(FULL, 60, 700)]]),
}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("empty.txt", b"", "empty"),
        ("digits.txt", b"12 345, 6.", "no words"),
        ("blank.html", b" <!-- -->", "no words"),
        ("scan.pdf", pdf([[]], PICTURE), "scan"),
        ("stamped-scan.pdf", pdf([[("Library copy", 60, 20)]] * 3, PICTURE), "scan"),
        ("locked.pdf", pdf([[(FULL, 60, 700)]], trailer=PASSWORD), "encrypted"),
        ("locked.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("locked.odt", odt("", **{"META-INF/manifest.xml": "<m><encryption-data/></m>"}), "encrypted"),
        ("locked.epub", epub({"a.xhtml": FULL}, **{"META-INF/encryption.xml": LOCKED}), "encrypted"),
        ("old.doc", OLE, "--convert-to docx"),
        ("renamed.docx", OLE, "old Word .doc"),
        ("sheet.docx", zipped({"xl/workbook.xml": "<a/>"}), "word/document.xml is missing"),
        ("feed.xml", b"<rss>News</rss>", "not TEI"),
        *((name, data[: len(data) // 2], "damaged") for name, data in WHOLE.items()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_usable_text_is_refused_with_its_cause(name, data, cause):
    assert cause in refusal(data, name)


@pytest.mark.parametrize("name", WHOLE)
@given(changes=st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 255)), max_size=3))
def test_damage_anywhere_in_a_file_gives_a_document_or_a_reason(name, changes):
    data = bytearray(WHOLE[name])
    for place, value in changes:
        data[place % len(data)] = value
    read = from_bytes(bytes(data), name)
    assert isinstance(read, Document) or (changes and "; " in read.reason)
