import errno
import json
import os
from itertools import count

import pytest

from inkseam.errors import InkseamError
from inkseam.output import MANIFEST, File, check_destination, withheld_from, write_site
from tests.sites import contents


def write(site, texts, key=None):
    write_site([File(path, text.encode) for path, text in texts.items()], site, key or repr(texts))


def read(site):
    return {f.relative_to(site).as_posix(): f.read_text() for f in site.rglob("[!.]*") if f.is_file()}


def test_withdrawn_files_go_with_their_folder_and_the_owners_files_stay(tmp_path):
    write(tmp_path, {"index.html": "1", "old/page.html": "secret"})
    (tmp_path / "CNAME").write_text("mine")
    write(tmp_path, {"index.html": "2"})
    assert read(tmp_path) == {"index.html": "2", "CNAME": "mine"}
    assert not (tmp_path / "old").exists()
    assert "old" not in (tmp_path / MANIFEST).read_text()


def test_an_owners_file_is_never_replaced(tmp_path):
    write(tmp_path, {"index.html": "1"})
    (tmp_path / "about.html").write_text("mine")
    with pytest.raises(InkseamError, match="in the way"):
        write(tmp_path, {"index.html": "2", "about.html": "ours"})
    assert read(tmp_path) == {"index.html": "1", "about.html": "mine"}


def test_a_folder_of_other_files_or_around_the_corpus_is_refused(tmp_path):
    (tmp_path / ".git").mkdir()
    check_destination(tmp_path, tmp_path.parent / "corpus")
    with pytest.raises(InkseamError, match="contains the corpus"):
        check_destination(tmp_path, tmp_path / "corpus")
    (tmp_path / "thesis.docx").touch()
    with pytest.raises(InkseamError, match=r"thesis\.docx"):
        check_destination(tmp_path, tmp_path.parent / "corpus")


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_fault_halfway_leaves_the_last_site_whole(tmp_path, fault):
    def fail():
        raise fault

    write(tmp_path, {"a": "1", "b": "1"})
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(type(fault)):
        write_site([File("a", b"2".upper), File("b", fail)], tmp_path, "new")
    assert read(tmp_path) == {"a": "1", "b": "1"}
    assert sorted(tmp_path.rglob("*")) == before


OLD = {"a": "1", "kept/b": "1", "gone/c": "1"}
NEW = {"a": "2", "kept/b": "2", "fresh/deep/d": "2"}


@pytest.mark.parametrize("failing", range(8))
def test_whichever_move_is_refused_the_last_site_stays_whole(tmp_path, monkeypatch, failing):
    def replace(source, target):
        if next(moves) == failing:
            raise PermissionError(errno.EACCES, "Permission denied", source, None, target)
        os.rename(source, target)  # noqa: PTH104

    write(tmp_path, OLD)
    before, moves = (sorted(tmp_path.rglob("*")), contents(tmp_path)), count()
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(InkseamError, match="stays as it was"):
        write(tmp_path, NEW)
    assert (sorted(tmp_path.rglob("*")), contents(tmp_path)) == before
    write(tmp_path, NEW)
    assert read(tmp_path) == NEW


@pytest.mark.parametrize("lasting", range(1, 8))
def test_the_next_build_mends_a_move_that_was_cut_short(tmp_path, monkeypatch, lasting):
    write(tmp_path, OLD)
    moves, replace = count(), os.replace
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(os, "replace", lambda *paths: replace(*paths) if next(moves) < lasting else 1 / 0)
        write(tmp_path, NEW)
    write(tmp_path, OLD)
    assert read(tmp_path) == OLD


@pytest.mark.parametrize(
    ("results", "withheld"),
    [
        ('{"settings": {"text": true}}', {}),
        ('{"settings": {"text": false}}', {"text": True}),
        ("", {"text": True}),
    ],
)
def test_a_site_from_the_first_release_says_in_its_results_whether_it_has_texts(tmp_path, results, withheld):
    (tmp_path / MANIFEST).write_text('{"files": {"results.json": ["a", "b"]}, "version": 1}')
    (tmp_path / "results.json").write_text(results)
    assert withheld_from(tmp_path) == withheld
    write(tmp_path, {"index.html": "1"})
    assert (read(tmp_path), withheld_from(tmp_path)) == ({"index.html": "1"}, {})


def test_only_files_that_are_out_of_date_or_damaged_are_made_again(tmp_path):
    write(tmp_path, {"same": "1", "noted": "1", "damaged": "1"}, "key")
    (tmp_path / "damaged").write_text("oops")
    files = [File("same", b"2".upper), File("noted", b"2".upper, "a new note"), File("damaged", b"2".upper)]
    write_site(files, tmp_path, "key")
    assert read(tmp_path) == {"same": "1", "noted": "2", "damaged": "2"}


@pytest.mark.parametrize("path", ["../outside/keep", "link/keep"])
def test_a_manifest_cannot_reach_outside_the_site(tmp_path, path):
    site, outside = tmp_path / "site", tmp_path / "outside"
    write(site, {"a": "1"})
    write(outside, {"keep": "mine"})
    (site / "link").symlink_to(outside)
    (site / MANIFEST).write_text(json.dumps({"files": {path: ["", ""]}}))
    with pytest.raises(InkseamError):
        write(site, {})
    assert read(outside) == {"keep": "mine"}


def test_the_owners_own_marker_file_stays_as_it_is(tmp_path):
    (tmp_path / ".nojekyll").write_text("mine")
    write(tmp_path, {".nojekyll": ""})
    assert (tmp_path / ".nojekyll").read_text() == "mine"
