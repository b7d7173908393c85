import errno
import json
from pathlib import Path

import pytest

from inkseam.errors import InkseamError
from inkseam.output import MANIFEST, File, check_destination, write_site


def write(site, contents, key=None):
    write_site([File(path, text.encode) for path, text in contents.items()], site, key or repr(contents))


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


def test_the_next_build_mends_a_move_that_was_cut_short(tmp_path, monkeypatch):
    write(tmp_path, {"a": "1"})
    replace = Path.replace
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Path, "replace", lambda made, to: 1 / 0 if to.name == "c" else replace(made, to))
        write(tmp_path, {"a": "2", "b": "2", "c": "2"})
    write(tmp_path, {"a": "1"})
    assert read(tmp_path) == {"a": "1"}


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
