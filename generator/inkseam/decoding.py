"""Bytes to text."""

import io
from pathlib import Path

from inkseam.errors import InkseamError


def encoding_of(data: bytes) -> str | None:
    """None if the bytes are no text."""
    import chardet

    return chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]


def read_text(file: Path) -> str:
    """One of the owner's own files, such as the settings or a note."""
    data = file.read_bytes()
    if not (encoding := encoding_of(data)):
        raise InkseamError(f"{file} is not text; save it as plain text in UTF-8")
    return io.TextIOWrapper(io.BytesIO(data), encoding, "replace").read().removeprefix("\ufeff")
