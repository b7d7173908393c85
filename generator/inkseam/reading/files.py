"""One file, or one string, to a document."""

from pathlib import Path

from inkseam.reading.document import Document, Skipped
from inkseam.text.tokens import tokenise


def from_text(
    text: str, path: str = "text", author: str | None = None, language: str | None = None
) -> Document:
    import pycld2

    language = (
        language or pycld2.detect("".join(filter(str.isprintable, text[:3000].replace("\n", " "))))[2][0][1]
    )
    return Document(path, Path(path).stem, author, language, text, (0, len(text)), tokenise(text, language))


def read_file(file: Path, path: str, author: str | None = None) -> Document | Skipped:
    return from_text(file.read_bytes().decode("utf-8-sig"), path, author)
