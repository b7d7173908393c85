"""A private, bounded store of bytes. Whatever goes wrong with it only costs time."""

import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from inkseam.reading.limits import FILE_BYTES
from inkseam.resources import resource

LIMIT = 2 << 30  # bytes; the entries used longest ago go first
SEAL = 32  # an entry starts with a digest of its key and content


@dataclass(frozen=True)
class Cache:
    folder: Path | None  # None turns it off
    limit: int = LIMIT

    def get(self, key: str) -> bytes | None:
        if self.folder:
            with suppress(OSError), (self.folder / key).open("rb", buffering=0) as entry:
                seal, content = entry.read(SEAL), entry.read()
                if seal == _seal(key, content):
                    with suppress(OSError):
                        (self.folder / key).touch()
                    return content
        return None

    def put(self, key: str, content: bytes) -> None:
        if self.folder and len(content) <= self.limit:
            with suppress(OSError):
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                    with Path(scratch, key).open("wb") as entry:
                        entry.writelines([_seal(key, content), content])
                    Path(scratch, key).chmod(0o600)
                    Path(scratch, key).replace(self.folder / key)

    def prune(self, limit: int | None = None) -> None:
        """Keep the newest entries that fit in `limit`, or in the cache's own."""
        room = self.limit if limit is None else limit
        with suppress(OSError):
            entries = [(file.stat(), file) for file in self.folder.rglob("*")] if self.folder else []
            for stat, file in sorted(entries, key=lambda entry: -entry[0].st_mtime):
                room -= stat.st_size
                if room < 0 and file.is_file():
                    file.unlink()


def user_cache(*never_within: Path) -> Cache:
    """The cache in `INKSEAM_CACHE_DIR` or the user's cache folder; off if that is within a given folder."""
    folder = Path(os.environ.get("INKSEAM_CACHE_DIR") or user_cache_path("inkseam")) / "inkseam-entries"
    return Cache(None if any(folder.resolve().is_relative_to(f.resolve()) for f in never_within) else folder)


def key_of(*parts: object) -> str:
    """A key for whatever this very program makes from `parts`, which must have a repeatable `repr`."""
    return hashlib.sha256(repr((_program(), parts)).encode()).hexdigest()


def digest_of(file: Path) -> str:
    """What a file holds, or why it will not be read."""
    try:
        if not file.is_file() or file.stat().st_size > FILE_BYTES:
            return f"{file.stat().st_size} bytes, unread"
        with file.open("rb", buffering=0) as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    except OSError as error:
        return str(error.strerror)


@cache
def _program() -> str:
    """A digest of our own files, and of the versions of Python and of the libraries that we call."""
    import re
    from importlib.metadata import requires, version

    digest = hashlib.sha256(sys.version.encode())
    for requirement in requires("inkseam") or []:
        if ";" not in requirement:
            digest.update(version(re.split(r"[^\w.-]", requirement)[0]).encode())
    for folder in (Path(__file__).parent, resource("templates")):
        for file in sorted(folder.rglob("*.*")):
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.read_bytes())
    return digest.hexdigest()


def _seal(key: str, content: bytes) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(content)
    return digest.digest()
