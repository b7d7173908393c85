import os
import pickle
import subprocess
import sys

import pytest

from inkseam.errors import InkseamError
from inkseam.reading.corpus import read_corpus
from inkseam.reading.files import Source, read_source
from inkseam.reading.listing import list_files
from tests.reading.samples import prose, tei


def authors(corpus):
    return {document.path: document.author for document in corpus.documents}


@pytest.mark.parametrize(
    "expected",
    [
        {"Austen/Emma.txt": "Austen", "Eliot/late/Romola.TXT": "Eliot", "loose.txt": None},
        {"Unknown/a.txt": None, "DISPUTED/Austen_b.txt": None, "Austen/questioned/c.txt": None},
        {"Austen_Emma.txt": "Austen", "Eliot_Romola_2.txt": "Eliot", "Anonymous_Letter.txt": None},
        {"authors/Na/a.txt": "Na", "authors/Eliot/b.txt": "Eliot", "unknown/c.txt": None},
        {"chapter_01.txt": None, "chapter_02.txt": None},
        {"01_opening.txt": None, "02_ending.txt": None},
        {"corpus/Austen_Emma.txt": "Austen", "corpus/Eliot_Romola.txt": "Eliot"},
        {"primary_set/Austen_Emma.txt": "Austen", "secondary_set/Eliot_Romola.txt": None},
        {"download/Austen/Emma.txt": "Austen", "download/Eliot/Romola.txt": "Eliot"},
        {"en/Austen/Emma.txt": "Austen", "de/Fontane/Effi.txt": "Fontane"},
        {"Austen/Emma.txt": "Austen", "Austen/Eliot_Letter.txt": "Austen"},
    ],
)
def test_authors_come_from_folders_and_then_from_names(corpus_of, expected):
    assert authors(corpus_of(*expected)) == expected


def test_metadata_comes_before_the_folder_and_that_before_the_header_and_the_name(corpus_of):
    edition = tei(f"<p>{prose(0)}</p>", "Header")
    files = dict.fromkeys(["Folder/Name_1.xml", "Folder/Name_2.xml", "Other_3.xml"], edition)
    corpus = corpus_of(files, {"metadata.csv": "file,author\nName_1.xml,Sheet"})
    assert list(authors(corpus).values()) == ["Sheet", "Folder", "Header"]


def test_spellings_that_differ_in_case_dashes_or_spacing_are_one_author(corpus_of):
    names = ["Name (1830-1910)", "Name (1830–1910)", "NAME(1830-1910)", "Name (1830-1910)"]
    corpus = corpus_of({f"{n}.xml": tei(f"<p>{prose(n)}</p>", name) for n, name in enumerate(names)})
    assert set(authors(corpus).values()) == {"Name (1830-1910)"}
    assert [(notice.kind, notice.paths) for notice in corpus.notices] == [
        ("author-merged", ("1.xml", "2.xml"))
    ]


def test_a_title_is_the_file_name_without_its_author(corpus_of):
    assert [one.title for one in corpus_of("Austen_Emma.txt", "Eliot/Mill_2.txt").documents] == [
        "Emma",
        "Mill_2",
    ]


def test_what_is_no_text_is_never_read(corpus_of, tmp_path):
    clutter = (
        ".DS_Store ._a.txt .git/a.txt ~$draft.docx __MACOSX/A/a.txt cover.png sums.xlsx sums.csv README.md "
        "LICENSE licence.txt _notes/index.md _templates/base.html _reviews/a.md marks.json wordlist.txt "
        "table_with_frequencies.txt run_CA_100_MFWs_Culled_0__Delta_001.pdf site/.inkseam-manifest.json "
        "site/index.html out/index.html stop.txt A/page_files/frame.html"
    )
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "above").symlink_to(tmp_path.parent)
    files = dict.fromkeys(clutter.split(), prose(9)) | {"inkseam.toml": 'drop_words = "stop.txt"'}
    corpus = corpus_of("A/Licence to print.txt", "A/page.html", files, exclude=[tmp_path / "out"])
    assert list(authors(corpus)) == ["A/Licence to print.txt", "A/page.html"]
    assert corpus.skipped == corpus.notices == ()


def test_a_link_cannot_pass_a_private_file_off_as_a_text(corpus_of, tmp_path, tmp_path_factory):
    key = tmp_path_factory.mktemp("home") / "private_key"
    key.write_text("These words must never reach a published site.")
    (tmp_path / "essay.txt").symlink_to(key)
    corpus = corpus_of({"letter.txt": "An ordinary letter of several words."})
    assert [document.path for document in corpus.documents] == ["letter.txt"]
    assert "link to another kind of file" in corpus.skipped[0].reason


def test_a_link_out_of_the_corpus_is_followed_and_pointed_out(corpus_of, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "a.txt").write_text(prose(0), "utf-8")
    (tmp_path / "Austen").symlink_to(outside)
    (tmp_path / "broken.txt").symlink_to(tmp_path / "nowhere")
    corpus = corpus_of()
    assert authors(corpus) == {"Austen/a.txt": "Austen"}
    assert [notice.kind for notice in corpus.notices] == ["link"]
    assert "cannot be opened" in corpus.skipped[0].reason


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8_can_be_printed(corpus_of):
    assert list(authors(corpus_of(os.fsdecode(b"caf\xe9.txt")))) == ["caf\\xe9.txt"]


def test_unusable_files_are_named_and_the_rest_is_read(corpus_of):
    files = {
        "A/three.txt": "Just three words",
        "A/bad.docx": "x",
        "unknown/empty.txt": "",
        "unknown/few.txt": "So few",
    }
    corpus = corpus_of("A/good.txt", files)
    assert list(authors(corpus)) == ["A/good.txt", "unknown/few.txt"]
    assert [(file.path, file.questioned, file.too_short) for file in corpus.skipped] == [
        ("A/bad.docx", False, False),
        ("A/three.txt", False, True),
        ("unknown/empty.txt", True, True),
    ]


def test_a_single_file_is_a_corpus(corpus_of, tmp_path):
    corpus_of("Austen_Emma.txt", "other.txt")
    assert authors(read_corpus(tmp_path / "Austen_Emma.txt")) == {"Austen_Emma.txt": None}


def test_a_missing_or_empty_folder_gets_one_line(tmp_path):
    with pytest.raises(InkseamError, match="nowhere does not exist"):
        read_corpus(tmp_path / "nowhere")
    with pytest.raises(InkseamError, match="holds no texts"):
        read_corpus(tmp_path)


def test_reading_never_writes_to_the_corpus(corpus_of, tmp_path):
    def state():
        return {file: file.stat().st_mtime_ns for file in [tmp_path, *tmp_path.rglob("*")]}

    corpus_of("A/a.txt", "B/b.md", "B/bad.pdf")
    before = state()
    read_corpus(tmp_path)
    assert state() == before


def test_the_listing_has_texts_and_metadata_and_needs_no_numpy(corpus_of, tmp_path):
    corpus_of("A/a.txt", "Metadata.csv", "cover.png")
    assert list(list_files(tmp_path).files) == ["A/a.txt", "Metadata.csv"]
    script = "import sys, inkseam.reading.listing; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_file_sent_to_another_machine_takes_its_bytes_along(tmp_path):
    (file := tmp_path / "a.txt").write_text(prose(0), "utf-8")
    sent = pickle.dumps(Source(file, "a.txt"))
    file.unlink()
    assert read_source(pickle.loads(sent)).text == prose(0)
