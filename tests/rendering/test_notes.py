import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.errors import InkseamError
from inkseam.rendering.audit import audit
from inkseam.rendering.notes import Note, Notes
from inkseam.rendering.prose import note_parts
from tests.report.examples import SPLICED_PAGE, files_of, write_files


@pytest.fixture
def with_notes(records, tmp_path):
    def files(notes):
        return files_of(records, write_files(tmp_path / "_notes", notes).parent)

    return files


@pytest.fixture
def audited(records, with_notes, tmp_path):
    site = write_files(tmp_path / "site", {"paper.pdf": "the owner's own"})
    return lambda notes: audit(tmp_path, records["contents"], list(with_notes(notes).values()), site)


def note_on(file):
    return lxml.html.fromstring(file.make()).find_class("note")[0]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("index.md", "index.html"),
        ("authors/truman.MD", "authors/truman.html"),
        ("documents/unknown/spliced.md", SPLICED_PAGE),
        ("documents/unknown/spliced.txt.md", SPLICED_PAGE),
        ("documents/spliced.md", SPLICED_PAGE),
    ],
)
def test_a_note_appears_on_the_page_that_it_is_named_after(with_notes, name, page):
    assert note_on(with_notes({name: "My *own* view."})[page]).findtext(".//em") == "own"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_note_reads_the_same_however_it_was_saved(with_notes, encoding):
    note = "# Préface\r\rThe café’s owner said that “naïve” was not the word for it.\r\n"
    page = lxml.html.fromstring(with_notes({"about.md": note.encode(encoding)})["notes/about.html"].make())
    assert page.findtext(".//h1") == "Préface"
    assert "café’s owner said that “naïve”" in page.text_content()


def test_any_other_note_is_a_page_in_the_menu_and_links_find_their_targets(with_notes):
    links = (
        "[a](index.md) [b](Truman/1947.txt#text) [c](methods.html) [d](https://example.org/) ![e](a%20b.png)"
    )
    files = with_notes({"my sources.md": f"# Sources\n\n{links}", "index.md": "Hi", "a b.png": b"picture"})
    assert b'<a href="../notes/my%20sources.html" dir="auto">Sources</a>' in files[SPLICED_PAGE].make()
    assert note_on(files["notes/my sources.html"]).xpath(".//@href | .//@src") == [
        "../index.html",
        "../documents/truman-1947.html#text",
        "../methods.html",
        "https://example.org/",
        "../notes/a%20b.png",
    ]
    assert files["notes/a b.png"].make() == b"picture"


def test_every_chart_of_the_site_can_be_embedded_by_its_name(with_notes):
    pages = [
        lxml.html.fromstring(file.make()) for path, file in with_notes({}).items() if path.endswith("html")
    ]
    names = sorted({name for page in pages for name in page.xpath("//figure/@data-name")})
    note = note_on(with_notes({"index.md": "\n\n".join(f"![A & B](chart:{n})" for n in names)})["index.html"])
    assert {"pca", "zeta", "confusion", "rolling/unknown-spliced", "word-lengths/truman"} < set(names)
    assert note.xpath(".//figure/@data-name") == names
    assert note.findtext(".//figcaption/b") == "A & B"


def test_a_misspelt_chart_is_named_with_the_nearest(with_notes):
    with pytest.raises(InkseamError, match=r"_notes/index.md: .*'dendogram'; the nearest is 'dendrogram'"):
        with_notes({"index.md": "![](chart:dendogram)"})["index.html"].make()


def test_a_note_on_a_withdrawn_text_is_reported_and_leaves_no_trace(with_notes, audited):
    notes = {"documents/withdrawn.md": "withdrawn ![](scan.png)", "documents/scan.png": b"picture"}
    files = with_notes(notes)
    assert "documents/withdrawn.md matches no" in audited(notes).notices[0]
    assert not any(path.endswith(".png") for path in files)
    assert not any(b"withdrawn" in file.make() for path, file in files.items() if path.endswith("html"))


@pytest.mark.parametrize(
    ("link", "nearest"),
    [
        ("[a](unknown/splice.txt)", "unknown/spliced.txt"),
        ("[a](unknown/spliced.txt#breach-3)", "#breach-2"),
        ("[a](source.md)", "sources.md"),
        ("[a](method.html)", "methods.html"),
        ("[a](#mian)", "#main"),
        ('<a href="authors/trueman.html">a</a>', "authors/truman.html"),
        ("![a](scan.jpg)", "scan.png"),
    ],
)
def test_a_link_that_leads_nowhere_is_reported_with_the_nearest_name(audited, link, nearest):
    [fault] = audited({"index.md": link, "sources.md": "", "scan.png": b"picture"}).broken
    assert fault.startswith("_notes/index.md: ") and fault.endswith(f"; the nearest is {nearest}")


def test_links_that_work_are_not_reported(audited):
    links = ["unknown/spliced.txt#breach-2", "UNKNOWN/spliced.txt#at-7", "documents.html#sort=breach", "/"]
    links += ["results.json", "paper.pdf", "scan.png", "https://example.org/", "mailto:a@example.org"]
    note = " ".join(f"[a]({link})" for link in links) + "[^1]\n\n![](chart:pca)\n\n[^1]: A footnote."
    assert audited({"index.md": note, "scan.png": b"picture"}).broken == []


def test_editing_a_note_makes_only_its_page_out_of_date(with_notes):
    before, after = (with_notes({"index.md": "Hi", "authors/Truman.md": words}) for words in ("One", "Two"))
    assert [path for path in after if after[path].inputs != before[path].inputs] == ["authors/truman.html"]


def test_a_link_cannot_pull_a_file_from_outside_the_corpus(records, tmp_path):
    write_files(tmp_path, {"private.md": "mine", "corpus/_notes/index.md": ""})
    (tmp_path / "corpus/_notes/page.md").symlink_to(tmp_path / "private.md")
    with pytest.raises(InkseamError, match="leads out of the corpus"):
        files_of(records, tmp_path / "corpus")


HOSTILE = [
    "<script>alert(1)</script>",
    "[x](javascript:alert(1))",
    "[x]( JaVaScRiPt:alert(1))",
    '<a href="java&#10;script:alert(1)" onclick="alert(1)">',
    "[x](http://[broken)",
    "![x](https://x.invalid/a.png)",
    '<img src="//x.invalid/a.png" onerror="alert(1)">',
    '<iframe src="x">',
    "<style>@import 'x'</style>",
    "text {: onmouseover=alert(1) #main }",
    "<svg><div>",
    "`",
    "\n\n",
]


@given(st.lists(st.sampled_from(HOSTILE), max_size=5).map("".join))
def test_nothing_in_a_note_runs_or_loads(source):
    [part] = note_parts(Note("index.md", source), Notes({}, {}, {}, {}), "", {}.get)
    note = lxml.html.fragment_fromstring(part["html"], create_parent=True)
    assert not note.xpath(".//script | .//style | .//iframe | .//svg | .//@src | .//@id")
    assert not note.xpath(".//@*[starts-with(name(), 'on')]")
    assert not any("script:" in link.lower() for link in note.xpath(".//@href"))
