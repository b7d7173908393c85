import os
import shutil
import signal
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from inkseam.cli.preview import preview
from inkseam.errors import InkseamError
from tests.report.examples import write_files
from tests.sites import INKSEAM


@pytest.fixture
def served(small_corpus):
    with closing(preview(small_corpus, 0)) as builds:
        address = urlsplit(next(builds)[0])
        assert address.hostname == "127.0.0.1"

        def get(path, **headers):
            with closing(HTTPConnection(address.netloc)) as connection:
                connection.request("GET", path, headers=headers)
                reply = connection.getresponse()
                return reply.status, reply.read().decode()

        yield builds, get


def test_an_edit_rebuilds_and_a_broken_one_is_shown_over_the_last_site(served, small_corpus):
    builds, get = served
    first = get("/.edition")[1]
    assert f'data-edition="{first}"' in get("/")[1]
    (small_corpus / "inkseam.toml").write_text('title = "Second thoughts"')
    next(builds)
    second = get("/.edition")[1]
    assert second != first
    (small_corpus / "inkseam.toml").write_text("title = ")
    assert isinstance(next(builds)[1], InkseamError)
    assert get("/.edition")[1] != second
    assert all(words in get("/index.html")[1] for words in ("Second thoughts", "could not be built"))


def test_it_serves_the_site_and_nothing_else(served, small_corpus):
    _, get = served
    text = small_corpus / "Obama" / "2010.txt"
    for path in ("/.inkseam-manifest.json", f"/../..{text}", f"/%2e%2e/%2e%2e{text}", str(text)):
        assert get(path)[0] == 404
    assert get("/", Host="elsewhere.example")[0] == 403


def test_edits_are_still_seen_after_the_folder_is_replaced(served, small_corpus, tmp_path):
    builds, get = served
    shutil.copytree(small_corpus.rename(tmp_path / "old"), small_corpus)
    next(builds)
    (small_corpus / "inkseam.toml").write_text('title = "Second thoughts"')
    next(builds)
    assert "Second thoughts" in get("/")[1]


def test_a_table_is_watched_with_the_settings_and_notes_beside_it(tmp_path):
    rows = [
        f"{name},{name} wrote that the day was long and that the road was dry." for name in ("Ann", "Bob")
    ]
    (tmp_path / "posts.csv").write_text("\n".join(["author,text", *rows]))
    edits = {
        "inkseam.toml": 'title = "Second thoughts"',
        "_notes/index.md": "First",
        "_notes/x.md": "# Later",
    }
    with closing(preview(tmp_path / "posts.csv", 0)) as builds:
        address = urlsplit(next(builds)[0])
        for (path, content), shown in zip(
            edits.items(), [b"Second thoughts", b"First", b"Later"], strict=True
        ):
            write_files(tmp_path, {path: content})
            next(builds)
            with closing(HTTPConnection(address.netloc)) as connection:
                connection.request("GET", "/")
                assert shown in connection.getresponse().read()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_preview_leaves_no_copy_of_the_texts(small_corpus, tmp_path, stop):
    (scratch := tmp_path / "scratch").mkdir()
    command = [INKSEAM, "serve", small_corpus, "--port", "0"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # the tests may run under nohup
    ) as server:
        assert b"Serving" in server.stdout.readline()
        server.send_signal(stop)
    assert (server.returncode, list(scratch.iterdir())) == (0, [])
