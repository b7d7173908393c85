"""A private, bounded store of bytes. Whatever goes wrong with it only costs time."""

import hashlib
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from inkseam.reading.limits import FILE_BYTES
from inkseam.resources import resource
from inkseam.runtime.serialisation import pack, unpack

if TYPE_CHECKING:
    from inkseam.reading.document import Document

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
                with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as entry:
                    entry.writelines([_seal(key, content), content])
                Path(entry.name).replace(self.folder / key)

    def results[Result](
        self, keys: Sequence[str], kind: type[Result], compute: Callable[[list[int]], Sequence[Result]]
    ) -> list[Result]:
        """A result for each key. `compute` gets the places of the missing ones, and makes those.

        Keys that start alike share an entry, so that thousands of texts take at most 256 files.
        """
        groups = defaultdict(set)
        for key in keys:
            groups[key[:2]].add(key)
        entries = {key_of(sorted(group)): group for group in groups.values()}
        stored = {name: unpack(found, dict[str, bytes]) for name in entries if (found := self.get(name))}
        packed = {key: one for entry in stored.values() for key, one in entry.items()}
        missing = [place for place, key in enumerate(keys) if key not in packed]
        packed |= {keys[place]: pack(one) for place, one in zip(missing, compute(missing), strict=True)}
        for name in entries.keys() - stored.keys():
            self.put(name, pack({key: packed[key] for key in entries[name]}))
        return [unpack(packed[key], kind) for key in keys]

    def prune(self) -> None:
        """Keep the newest entries that fit in the limit."""
        room = self.limit
        with suppress(OSError):
            entries = [(file.stat(), file) for file in self.folder.iterdir()] if self.folder else []
            for stat, file in sorted(entries, key=lambda entry: -entry[0].st_mtime):
                room -= stat.st_size
                if room < 0 or not self.limit:
                    file.unlink()


NO_CACHE = Cache(None)


def user_cache(*never_within: Path) -> Cache:
    """The cache in `INKSEAM_CACHE_DIR` or the user's cache folder; off if that is within a given folder."""
    folder = Path(os.environ.get("INKSEAM_CACHE_DIR") or user_cache_path("inkseam")) / "inkseam-entries"
    return Cache(None if any(folder.resolve().is_relative_to(f.resolve()) for f in never_within) else folder)


def key_of(*parts: object) -> str:
    """A key for whatever this very program makes from `parts`, which must have a repeatable `repr`."""
    return hashlib.sha256(repr((_program(), parts)).encode()).hexdigest()


def content_key(document: Document) -> str:
    """A digest of all that a method may use of one text. A file's own digest is shared by all its texts."""
    marked = (document.body, document.language, document.headings, document.metadata.get("hands"))
    return key_of(marked, document.text_sha256)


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
    for folder in (Path(__file__).parents[1], resource("templates")):
        for file in sorted(folder.rglob("*")):
            if file.parent.name != "__pycache__" and file.is_file():
                digest.update(f"\0{file.relative_to(folder).as_posix()}\0".encode() + file.read_bytes())
    return digest.hexdigest()


def _seal(key: str, content: bytes) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(content)
    return digest.digest()
