import os
import resource
import signal
import subprocess

import pytest

import inkseam
from tests.sites import INKSEAM, contents, wait_for


def test_cold_cached_and_single_core_builds_give_the_same_bytes(small_corpus, tmp_path):
    inkseam.build_site(small_corpus, tmp_path / "cold")
    inkseam.build_site(small_corpus, tmp_path / "cached")
    moved = small_corpus.rename(tmp_path / "moved")
    subprocess.run(
        [INKSEAM, "build", moved, "-o", tmp_path / "alone", "--workers=1", "--no-cache"], check=True
    )
    cold = contents(tmp_path / "cold")
    assert cold == contents(tmp_path / "cached") == contents(tmp_path / "alone")
    assert not any(bytes(tmp_path) in content for content in cold.values())


def test_a_rebuild_after_edits_equals_a_cold_build(small_corpus, tmp_path):
    site = tmp_path / "site"
    inkseam.build_site(small_corpus, site)
    (small_corpus / "_notes").mkdir()
    edits = {
        "_notes/index.md": "A *note*.",
        "Obama/2010.txt": " And one more thing.",
        "inkseam.toml": "top = 50",
    }
    for number, (path, addition) in enumerate(edits.items()):
        before = contents(site, hidden=False)
        with (small_corpus / path).open("a") as file:
            file.write(addition)
        inkseam.build_site(small_corpus, site)
        inkseam.build_site(small_corpus, tmp_path / str(number), cache=False)
        assert contents(site) == contents(tmp_path / str(number))
        assert contents(site, hidden=False) != before


def test_a_damaged_cache_changes_nothing(small_corpus, tmp_path):
    inkseam.build_site(small_corpus, tmp_path / "first")
    for entry in (tmp_path / "cache").glob("*/*"):
        entry.write_bytes(entry.read_bytes().replace(b"Jefferson", b"Jeffersun")[:-1])
    inkseam.build_site(small_corpus, tmp_path / "second")
    assert contents(tmp_path / "first") == contents(tmp_path / "second")


def test_a_withdrawn_text_leaves_no_trace(small_corpus, tmp_path):
    secret = small_corpus / "Obama" / "xylograph.txt"
    secret.write_text("We must keep the xylograph out of the report, and tell nobody of it. " * 60)
    inkseam.build_site(small_corpus, tmp_path / "site")
    assert any(b"xylograph" in content for content in contents(tmp_path / "site").values())
    secret.unlink()
    inkseam.build_site(small_corpus, tmp_path / "site")
    assert not any(b"xylograph" in content for content in contents(tmp_path / "site").values())
    assert not list((tmp_path / "site").rglob("*xylograph*"))


def test_a_broken_link_is_reported_by_every_build_and_fails_a_strict_one(small_corpus, tmp_path):
    (small_corpus / "_notes").mkdir()
    (small_corpus / "_notes/index.md").write_text("See [the text](unknown/mistery.txt).")
    for _ in range(2):
        notices = inkseam.build_site(small_corpus, tmp_path / "site").notices
        assert notices[-1].endswith("the nearest is unknown/mystery.txt")
    with pytest.raises(inkseam.InkseamError, match=r"mistery\.txt"):
        inkseam.build_site(small_corpus, tmp_path / "site", strict=True)


def test_a_site_inside_the_corpus_is_never_read_as_texts(small_corpus):
    assert [inkseam.build_site(small_corpus, small_corpus / name).documents for name in "aab"] == [10] * 3


def test_a_single_file_builds(small_corpus, tmp_path):
    assert inkseam.build_site(small_corpus / "Obama/2010.txt", tmp_path / "site").index.is_file()


def test_a_folder_without_a_readable_text_is_refused_with_the_reason(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "blank.txt").touch()
    with pytest.raises(inkseam.InkseamError, match=r"blank\.txt: it is empty"):
        inkseam.build_site(tmp_path / "corpus", tmp_path / "site")


def test_two_builds_at_once_leave_one_whole_site(small_corpus, tmp_path):
    builds = [subprocess.Popen([INKSEAM, "build", small_corpus, "-o", tmp_path / "site"]) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    inkseam.build_site(small_corpus, tmp_path / "alone", cache=False)
    assert contents(tmp_path / "site") == contents(tmp_path / "alone")


@pytest.fixture
def rebuilding(small_corpus, tmp_path):
    """The command for a changed corpus. Afterwards the last site must be whole, and the next build work."""
    site = tmp_path / "site"
    inkseam.build_site(small_corpus, site)
    last = contents(site, hidden=False)
    (small_corpus / "inkseam.toml").write_text('title = "Changed"')
    yield [INKSEAM, "build", small_corpus, "-o", site]
    assert contents(site, hidden=False) == last
    inkseam.build_site(small_corpus, site)
    inkseam.build_site(small_corpus, tmp_path / "fresh", cache=False)
    assert contents(site) == contents(tmp_path / "fresh")


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_a_build_stopped_while_it_writes_leaves_the_last_site_whole(rebuilding, tmp_path, blow):
    with subprocess.Popen(rebuilding, stderr=subprocess.PIPE, start_new_session=True) as build:
        wait_for((tmp_path / "site" / ".inkseam-staging").exists)
        os.killpg(build.pid, blow)
        assert b"Traceback" not in build.stderr.read()
    assert build.returncode != 0
    with pytest.raises(ProcessLookupError):
        os.killpg(build.pid, 0)


def test_a_disk_that_takes_no_more_leaves_the_last_site_whole(rebuilding):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    build = subprocess.run(rebuilding, stderr=subprocess.PIPE, preexec_fn=little_room)
    assert (build.returncode, build.stderr.count(b"\n")) == (1, 1)


def test_the_demo_builds_its_whole_selection(tmp_path):
    corpus = inkseam.write_demo_corpus(tmp_path / "demo")
    authors = [document.author for document in inkseam.read(corpus).documents]
    assert (len(set(authors) - {None}), authors.count(None)) == (8, 6)
    assert "Presidents had writers" in inkseam.build_site(corpus, tmp_path / "site").index.read_text("utf-8")


def test_texts_in_memory_are_refused_with_the_remedy(tmp_path):
    with pytest.raises(inkseam.InkseamError, match="save the texts as a folder or a table"):
        inkseam.build_site({"ann/letter.txt": "Dear Bob"}, tmp_path / "site")
