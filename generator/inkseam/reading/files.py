"""One file, or one string, to a document."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from inkseam.reading import formats, gutenberg, limits
from inkseam.reading import language as languages
from inkseam.reading.document import Document, Skipped
from inkseam.reading.limits import Unreadable
from inkseam.text.tokens import tokenise


def from_text(
    text: str, path: str = "text", author: str | None = None, language: str | None = None
) -> Document:
    """A string as a document. Its language is detected unless given."""
    return _document(formats.Extract(text, author=author or ""), path, language)


def from_bytes(data: bytes, path: str, language: str | None = None) -> Document | Skipped:
    """A file's content as a document, in the format that `path` ends in. Only TEI brings an author."""
    try:
        if not data:
            return Skipped(path, "it is empty; add its text or remove it", too_short=True)
        format = formats.format_of(path, data)
        extract = formats.extract(data, format)
    except Unreadable as refusal:
        return Skipped(path, str(refusal))
    document = _document(extract, path, language, hashlib.sha256(data).hexdigest(), format)
    if not document.tokens.vocabulary.is_word.any():
        return Skipped(path, "it holds no words; add its text or remove it", too_short=True)
    return document


def read_file(
    file: Path, path: str, author: str | None = None, language: str | None = None
) -> Document | Skipped:
    """The file as a document called `path`, or the reason why it is none."""
    read = read_source(Source(file, path, language))
    return replace(read, author=author) if author and isinstance(read, Document) else read


@dataclass(frozen=True)
class Source:
    """A file to be read. Its bytes are loaded only when it is worked on, or pickled for another machine."""

    content: Path | bytes | Skipped
    path: str
    language: str | None = None

    def load(self) -> bytes | Skipped:
        if not isinstance(self.content, Path):
            return self.content
        try:
            return load(self.content)
        except Unreadable as refusal:
            return Skipped(self.path, str(refusal))

    def __reduce__(self) -> tuple[Any, ...]:
        return Source, (self.load(), self.path, self.language)


def read_source(source: Source) -> Document | Skipped:
    data = source.load()
    return data if isinstance(data, Skipped) else from_bytes(data, source.path, source.language)


def read_all(source: Source) -> list[Document | Skipped]:
    """Every text of a file. A mailbox or a TEI corpus has several."""
    return [read_source(source)]


def load(file: Path) -> bytes:
    try:
        limits.check_size(file.stat().st_size)
        if not file.is_file():
            raise Unreadable("it is not an ordinary file; give a file of text")
        return file.read_bytes()
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror}); check its path and permissions") from None


def stem_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def _document(
    extract: formats.Extract, path: str, language: str | None, sha256: str = "", format: str = "txt"
) -> Document:
    text, left_out = extract.text, extract.left_out
    body = gutenberg.body_of(text)
    if body != (0, len(text)):
        left_out += ("Project Gutenberg header and licence",)
    language = language or languages.detect(languages.sample(text, body))
    title = extract.title or gutenberg.title_of(text[: body[0]]) or stem_of(path)
    tokens = tokenise(text, language, body)
    author = extract.author or None
    return Document(
        path,
        title,
        author,
        language,
        text,
        body,
        tokens,
        sha256,
        format,
        extract.encoding,
        dict.fromkeys(left_out, 0),
    )
