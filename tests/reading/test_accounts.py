import zipfile
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import inkseam
from inkseam.cli import commands
from inkseam.errors import InkseamError
from inkseam.reading import accounts, limits, reasons
from inkseam.reading.corpus import read_corpus
from inkseam.settings import load_settings
from tests.reading.samples import prose

TEXT = prose(0, 30)


def zipped(file, files):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def fates(corpus):
    lists = {
        "read": corpus.documents + corpus.reference,
        "skipped": corpus.skipped,
        "none": corpus.passed_over,
    }
    return sorted((file.path, fate) for fate, files in lists.items() for file in files)


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)))


@pytest.mark.parametrize(
    ("path", "fate"),
    [
        ("Ida/Final_results.txt", "read"),
        ("Ida/wordlist.txt", "read"),
        ("unknown/README_or_else.txt", "read"),
        ("Ida/Copying.txt", "skipped"),
        ("unknown/README.txt", "skipped"),
        ("README_or_else.txt", "skipped"),
        ("Ida/sermon.1888", "skipped"),
        ("Ida/Mr. Holm", "skipped"),
        ("Ida/...and so on.txt", "skipped"),
        ("Ida/more.zip", "skipped"),
        ("metadata (1).csv", "skipped"),
        ("README.md", "none"),
        ("COPYING", "none"),
        ("Ida/portrait.JPG", "none"),
        ("Ida/~$a.docx", "none"),
        ("inkseam-key.csv", "none"),
    ],
)
def test_a_name_never_removes_a_file_in_silence(corpus_of, path, fate):
    corpus = corpus_of({"Ida/a.txt": TEXT, path: TEXT})
    assert fates(corpus) == sorted([("Ida/a.txt", "read"), (path, fate)])
    assert bool(accounts.lost(corpus)) == (fate == "skipped")


def test_a_row_of_metadata_has_a_doubtful_file_read(corpus_of):
    corpus = corpus_of(
        "Copying.txt", "sermon.1888", {"metadata.csv": "file,author\nCopying,Ida\nsermon.1888,Max"}
    )
    assert ([one.author for one in corpus.documents], corpus.skipped) == (["Ida", "Max"], ())


PATHS = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "Ida/", "Ida/late/", "unknown/", "reference/", "texts/Max/", ".git/"]),
    st.sampled_from(["a", "README", "Copying", ".b", "~$c", "Max_d", "final_results"]),
    st.sampled_from([".txt", ".MD", ".png", ".csv", ".1947", ".doc", ""]),
)


@settings(max_examples=25)
@given(st.sets(PATHS, max_size=12))
def test_every_file_has_one_fate_and_the_same_in_an_archive(tmp_path_factory, paths):
    folder, paths = tmp_path_factory.mktemp("corpus"), {*paths, "Zoe/z.txt"}
    for path in paths:
        (folder / "in" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / path).write_text(TEXT)
    corpus = read_corpus(folder / "in")
    assert [path for path, _ in fates(corpus)] == sorted({".git/" if ".git/" in p else p for p in paths})
    packed = read_corpus(zipped(folder / "in.zip", {f"in/{path}": TEXT for path in paths}))
    assert fates(packed) == fates(corpus)
    assert [one.author for one in packed.documents] == [one.author for one in corpus.documents]


def test_an_archive_brings_its_settings_metadata_and_word_list(tmp_path):
    files = {
        "class\\Inkseam.toml": 'text = false\nword_list = "words.txt"',
        "class\\words.txt": "the don^t",
        "class\\metadata.csv": "file,author\nZoë.txt,Ida",
        "class\\Zoë.txt": TEXT,
        "__MACOSX/class/._Zoë.txt": "x",
    }
    archive = zipped(tmp_path / "class.ZIP", files)
    assert [(one.path, one.author) for one in read_corpus(archive).documents] == [("Zoë.txt", "Ida")]
    assert (load_settings(archive).text, load_settings(archive).word_list) == (False, ("the", "don't"))


def test_a_damaged_member_is_named_and_the_rest_is_read(tmp_path):
    archive = zipped(tmp_path / "a.zip", {"Ida/a.txt": TEXT, "Max/b.txt": prose(1)})
    data = bytearray(archive.read_bytes())
    data[60] ^= 0xFF
    archive.write_bytes(data)
    assert fates(read_corpus(archive)) == [("Ida/a.txt", "skipped"), ("Max/b.txt", "read")]


def test_an_archive_that_is_none_or_too_large_is_refused(tmp_path, monkeypatch):
    (tmp_path / "a.zip").write_text(TEXT)
    with pytest.raises(InkseamError, match=r"a\.zip is damaged"):
        inkseam.read(tmp_path / "a.zip")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1 << 20)
    with pytest.raises(InkseamError, match=r"b\.zip: it unpacks to more than the limit of 1 MiB"):
        inkseam.read(zipped(tmp_path / "b.zip", {"a.txt": "a " * (1 << 20)}))


@pytest.mark.parametrize(("reason", "warnings"), [(reasons.NOTES, 1), (reasons.GUTENBERG, 0)])
def test_much_text_set_aside_is_a_warning_unless_it_is_nobodys(corpus_of, reason, warnings):
    corpus = corpus_of("a.txt")
    (document,) = corpus.documents
    words = document.tokens.word_count
    notices = accounts.much_set_aside(
        replace(corpus, documents=(replace(document, set_aside={reason: words}),))
    )
    assert [one.message for one in notices] == [
        f"50% of a.txt was set aside: notes ({words} words)."
    ] * warnings


def test_check_accounts_for_every_file_and_strict_fails_on_a_possible_text(corpus_of, tmp_path):
    corpus_of({"Ida/a.txt": f"{TEXT} See www.example.org", "cover.png": "x"})
    passed = run("check", tmp_path, "--strict")
    assert passed.exit_code == 0
    for said in ("hashtags (1 word)", "No text: cover.png", "authors come from folders"):
        assert said in passed.stdout
    corpus_of({"Ida/sermon.1888": TEXT})
    failed = run("check", tmp_path, "--strict")
    assert (failed.exit_code, "Left out: Ida/sermon.1888" in failed.stdout) == (1, True)


def test_a_text_is_printed_as_it_is_analysed(corpus_of, tmp_path):
    corpus_of("b.txt", {"a.html": "<p>Seen by all.</p><p hidden>Secret.</p>"})
    assert (
        run("text", tmp_path / "a.html").stdout == run("text", tmp_path, "a.html").stdout == "Seen by all.\n"
    )
    assert "name one of a.html and b.txt" in run("text", tmp_path).stderr
