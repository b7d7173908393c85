"""The zip archives behind .docx, .odt and .epub. Parts are unpacked into memory, within a limit."""

import io
import zipfile
import zlib

from inkseam.reading import limits
from inkseam.reading.formats.markup import Element, parse_xml
from inkseam.reading.limits import DAMAGED, ENCRYPTED, Unreadable

_OLE = b"\xd0\xcf\x11\xe0"  # the container of old Word files, and of encrypted new ones
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Archive:
    def __init__(self, data: bytes, within: Archive | None = None) -> None:
        if data.startswith(_OLE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise Unreadable(ENCRYPTED)
            raise Unreadable("it is an old Word .doc under another suffix; save it as .docx in Word")
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise Unreadable(DAMAGED) from None
        self.names = set(self.zip.namelist())
        self.room = limits.UNPACKED_BYTES
        self.within = within  # one that lies in another shares its limit

    def read(self, names: list[str]) -> list[bytes]:
        """Some parts. Their stated sizes are checked first, and no more than that is ever unpacked."""
        if missing := [name for name in names if name not in self.names]:
            raise Unreadable(f"it is damaged: its part {missing[0]} is missing; save or download it again")
        parts = [self.zip.getinfo(name) for name in names]
        outermost = self.within or self
        outermost.room -= sum(part.file_size for part in parts)
        if outermost.room < 0:
            limit = limits.UNPACKED_BYTES // limits.MEBIBYTE
            raise Unreadable(f"it unpacks to more than the limit of {limit} MiB; split it into parts")
        if any(part.flag_bits & 1 for part in parts):
            raise Unreadable(ENCRYPTED)
        # All three formats allow only these two methods, and zipfile would not bound the others.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise Unreadable(DAMAGED)
        try:
            return [self.zip.open(part).read(part.file_size) for part in parts]
        except _DAMAGE:
            raise Unreadable(DAMAGED) from None

    def xml(self, name: str) -> Element:
        return parse_xml(self.read([name])[0])
