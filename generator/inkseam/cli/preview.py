"""A preview server on loopback that rebuilds the site, and reloads its pages, when the corpus changes."""

import mimetypes
import threading
import time
from collections.abc import Generator, Iterator
from functools import partial
from hashlib import sha256
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from os.path import samestat
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote, urlsplit

from watchfiles import Change, watch

from inkseam.build import Built, build_site
from inkseam.errors import InkseamError
from inkseam.reading.file_kinds import OWN_FOLDERS
from inkseam.rendering.owner import home_of
from inkseam.resources import resource
from inkseam.settings.location import is_settings

HOST = "127.0.0.1"
PAUSE = 0.2  # seconds between looks at the corpus folder itself
BLANK = b'<!doctype html><html lang="en"><title>inkseam</title><link rel="icon" href="data:,">'
BANNER = (
    '<p role="alert" style="position:fixed;inset:auto 0 0;z-index:99;margin:0;max-width:none;max-height:50vh;'
    'overflow:auto;padding:1em 2em;font:1rem/1.5 system-ui;background:#8b1a1a;color:#fff">{}</p>'
)


class Server(ThreadingHTTPServer):
    def __init__(self, port: int, site: Path, corpus: Path) -> None:
        super().__init__((HOST, port), Handler)
        self.site = site
        self.corpus = sha256(bytes(corpus.resolve())).hexdigest()[:16]  # keeps each one's review marks apart
        self.publish("The first build is still running.")

    def publish(self, error: str) -> None:
        """Serve what the site now holds. Requests are looked up in this list, and never become paths."""
        self.error = error
        files = {f"/{file.relative_to(self.site).as_posix()}": file for file in self.site.rglob("[!.]*")}
        self.files = files | {
            "/": self.site / "index.html",
            "/.reload.js": resource("templates") / "reload.js",
        }
        self.edition = token_hex(8)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in mid-page is no news."""


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        file = self.server.files.get(path)
        # Another site's page could reach us by pointing its own name at loopback.
        if urlsplit(f"//{self.headers['Host']}").hostname not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path == "/.edition":
            self._send(self.server.edition.encode(), "text/plain")
        elif not file or not file.is_file():
            if self.server.error and path.endswith(("/", ".html")):
                self._send_page(BLANK)
            else:
                self.send_error(HTTPStatus.NOT_FOUND)
        elif file.suffix == ".html":
            self._send_page(file.read_bytes())
        else:
            self._send(file.read_bytes(), mimetypes.guess_type(file.name)[0] or "application/octet-stream")

    def _send_page(self, page: bytes) -> None:
        data = f'data-edition="{self.server.edition}" data-corpus="{self.server.corpus}"'
        banner = self.server.error and BANNER.format(escape(self.server.error))
        added = f'{banner}<script src="/.reload.js" {data}></script>'
        self._send(page + added.encode(errors="backslashreplace"), "text/html")

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")  # the data files are scripts
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are no news either."""


def preview(corpus: Path, port: int, **settings: Any) -> Generator[tuple[str, Built | Exception]]:
    """Serve until stopped, and yield the address with each build, or with the mistake that stopped it."""
    with TemporaryDirectory() as site:
        try:
            server = Server(port, Path(site), corpus)
        except OSError as error:
            raise InkseamError(f"port {port}: {error.strerror}; choose another with --port") from None
        with server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                for outcome in _builds(corpus, Path(site), settings):
                    failed = isinstance(outcome, Exception)
                    server.publish(f"The site could not be built: {outcome}" if failed else "")
                    yield f"http://{HOST}:{server.server_port}/", outcome
            finally:
                server.shutdown()


def _builds(corpus: Path, site: Path, settings: dict[str, Any]) -> Iterator[Built | Exception]:
    if not corpus.exists():
        raise InkseamError(f"{corpus} does not exist")
    for _ in _changes(corpus):  # watching starts first, so an edit during the first build is not missed
        try:
            yield build_site(corpus, site, **settings)
        except (InkseamError, OSError) as error:
            yield error


def _changes(given: Path) -> Iterator[None]:
    """Yield when watching starts and on each change. It starts again if the folder itself is replaced."""
    # A single file is watched through its folder, since editors save by replacing it.
    given, single = given.absolute(), not given.is_dir()
    while True:
        corpus = given.resolve()
        folder = corpus.parent if single else corpus
        try:
            watched, home = folder.stat(), home_of(corpus)
            events = watch(
                folder,
                watch_filter=partial(_matters, corpus, folder),
                recursive=home is not None,
                rust_timeout=int(1000 * PAUSE),
                yield_on_timeout=True,
            )
            for turn, changed in enumerate(events):
                moved = given.resolve() != corpus or not samestat(watched, folder.stat())
                if moved or home != home_of(corpus) or (Change.deleted, str(folder)) in changed:
                    break
                if changed or not turn:
                    yield
        except FileNotFoundError:
            time.sleep(PAUSE)


def _matters(corpus: Path, folder: Path, _: Change, name: str) -> bool:
    path = Path(name)
    parts = path.relative_to(folder).parts if path.is_relative_to(folder) else (".",)
    if parts and is_settings(parts[-1]):
        return True
    within = path.is_relative_to(corpus) or (bool(parts) and parts[0].lower() in OWN_FOLDERS)
    return within and (path == corpus or not any(part.startswith(".") for part in parts))
