"""A .zip that stands for a corpus folder. Its files are unpacked one by one, into memory."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from inkseam.errors import InkseamError

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_ENCRYPTED, _NAME_IN_UTF8 = 0x1, 0x800


@dataclass(frozen=True)
class Member:
    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo

    def __str__(self) -> str:
        return f"{self.archive.filename}/{self.entry.filename}"

    def read_bytes(self) -> bytes:
        """No more than the stated size, which zipfile can hold to only for the two usual methods."""
        if self.entry.flag_bits & _ENCRYPTED:
            raise InkseamError("it is encrypted; unpack the archive with its password, and give the folder")
        if self.entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InkseamError("it is packed in an unusual way; unpack the archive, and give the folder")
        try:
            return self.archive.open(self.entry).read(self.entry.file_size)
        except (*_DAMAGE, OSError):
            raise InkseamError("it is damaged in the archive; download or pack it again") from None


def is_zip(source: Path) -> bool:
    return source.suffix.lower() == ".zip" and source.is_file()


@contextmanager
def members_of(source: Path) -> Iterator[dict[str, Member]]:
    """The files by their paths, from inside the one folder that archivers put around them."""
    try:
        archive = zipfile.ZipFile(source)
    except _DAMAGE:
        raise InkseamError(f"{source} is damaged, or no .zip; download or pack it again") from None
    with archive:
        members: dict[str, Member] = {}
        for entry in archive.infolist():
            path = _path(entry)
            if entry.filename.endswith(("/", "\\")) or path.startswith("__MACOSX/"):
                continue
            if members.setdefault(path, Member(archive, entry)).entry.CRC != entry.CRC:
                raise InkseamError(f"{source} holds two files called {path}; rename one and pack it again")
        tops = {"".join(path.partition("/")[:2]) for path in members if not path.startswith(".")}
        around = top if len(tops) == 1 and (top := tops.pop()).endswith("/") else ""
        yield {path.removeprefix(around): member for path, member in members.items()}


def _path(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAME_IN_UTF8:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
