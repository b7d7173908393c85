"""One file, or one string, to documents: first to drafts, which have text, and then to tokens."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from inkseam.reading import formats, gutenberg, limits, reasons
from inkseam.reading import language as languages
from inkseam.reading.document import Document, Notice, Skipped
from inkseam.reading.file_kinds import OTHER_TABLES, TABLES
from inkseam.reading.headings import Heading
from inkseam.reading.limits import Unreadable
from inkseam.reading.wording import listed
from inkseam.text.tokens import Tokens, tokenise


@dataclass(frozen=True, eq=False)
class Draft:
    """A `Document` but for its language and tokens."""

    path: str
    title: str
    author: str | None
    text: str
    body: tuple[int, int]
    sha256: str = ""
    format: str = "txt"
    encoding: str | None = None
    set_aside: Mapping[str, int] = field(default_factory=dict)
    metadata: Mapping[str, str] = field(default_factory=dict)
    headings: tuple[Heading, ...] = ()
    notices: tuple[Notice, ...] = ()
    part: int = 0

    @property
    def file(self) -> str:
        return self.path.rpartition("#")[0] if self.part else self.path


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


def drafts(source: Source) -> list[Draft | Skipped]:
    """Every text of a file. A mailbox or a TEI corpus has several."""
    data, path = source.load(), source.path
    if isinstance(data, Skipped):
        return [data]
    if not data:
        return [Skipped(path, "it is empty; add its text or remove it", too_short=True)]
    try:
        format = formats.format_of(path, data)
        extract = formats.extract(data, format)
    except Unreadable as refusal:
        return [Skipped(path, str(refusal))]
    if isinstance(extract, formats.Extract):
        return [_draft(extract, path, hashlib.sha256(data).hexdigest(), format)]
    return [_part(one, path, number, format) for number, one in enumerate(extract, 1)]


def draft_of(text: str, path: str) -> Draft:
    """A string, such as a table's cell."""
    return _draft(formats.Extract(text), path)


def finish(draft: Draft, language: str | None = None, tokens: Tokens | None = None) -> Document | Skipped:
    """The draft with its tokens. Its language and they are found unless given."""
    document = _document(draft, language, tokens)
    if document.tokens.vocabulary.is_word.any():
        return document
    besides = f" besides {listed(document.left_out)}" if document.set_aside else ""
    reason = f"it holds no words{besides}; add its text or remove it"
    if unread := [notice for notice in draft.notices if notice.kind == "unread-part"]:
        reason = f"it{unread[0].message.removeprefix(draft.path)[:-1]}; {unread[0].advice}"
    return Skipped(draft.path, reason, too_short=True, metadata=draft.metadata)


def read_all(source: Source) -> list[Document | Skipped]:
    return [one if isinstance(one, Skipped) else finish(one, source.language) for one in drafts(source)]


def read_source(source: Source) -> Document | Skipped:
    """The text of a file that has one."""
    if formats.suffix_of(source.path) in (*TABLES, *OTHER_TABLES):
        return Skipped(source.path, "it is a table; give it as a corpus, or save one text apart")
    first, *rest = drafts(source)
    if rest:
        return Skipped(
            source.path, f"it holds {len(rest) + 1:,} texts; give it as a corpus, or save one apart"
        )
    return first if isinstance(first, Skipped) else finish(first, source.language)


def read_file(
    file: Path, path: str, author: str | None = None, language: str | None = None
) -> Document | Skipped:
    """The file as a document called `path`, or the reason why it is none."""
    read = read_source(Source(file, path, language))
    return replace(read, author=author) if author and isinstance(read, Document) else read


def from_bytes(data: bytes, path: str, language: str | None = None) -> Document | Skipped:
    """A file's content as a document, in the format that `path` ends in."""
    return read_source(Source(data, path, language))


def from_text(
    text: str, path: str = "text", author: str | None = None, language: str | None = None
) -> Document:
    """A string as a document, even if it has no words."""
    return _document(_draft(formats.Extract(text, author=author or ""), path), language)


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


def _part(extract: formats.Extract | Unreadable, file: str, number: int, format: str) -> Draft | Skipped:
    path = f"{file}#{number}"
    if isinstance(extract, Unreadable):
        return Skipped(path, str(extract))
    sha256 = hashlib.sha256(extract.text.encode(errors="replace")).hexdigest()
    return _draft(extract, path, sha256, format, number)


def _draft(
    extract: formats.Extract, path: str, sha256: str = "", format: str = "txt", part: int = 0
) -> Draft:
    text, set_aside = extract.text, dict(extract.set_aside)
    body = gutenberg.body_of(text)
    if body != (0, len(text)):
        set_aside[reasons.GUTENBERG] = len(text[: body[0]].split()) + len(text[body[1] :].split())
    headings = tuple(one for one in extract.headings if body[0] <= one.start < body[1])
    name = path.rpartition("/")[2] if part else stem_of(path)
    return Draft(
        path=path,
        title=extract.title or gutenberg.title_of(text[: body[0]]) or name,
        author=extract.author or None,
        text=text,
        body=body,
        sha256=sha256,
        format=format,
        encoding=extract.encoding,
        set_aside=set_aside,
        metadata=extract.metadata,
        headings=headings,
        notices=tuple(
            replace(one, message=f"{path} {one.message}", paths=(path,)) for one in extract.notices
        ),
        part=part,
    )


def _document(draft: Draft, language: str | None, tokens: Tokens | None = None) -> Document:
    language = language or languages.detect(languages.sample(draft.text, draft.body))
    if tokens is None:
        tokens = tokenise(draft.text, language, draft.body)
    set_aside = Counter(draft.set_aside)
    set_aside.update(+Counter({reasons.ADDRESSES: tokens.addresses, reasons.TRANSCRIBER: tokens.noted}))
    stated: dict[str, Any] = vars(draft) | {"set_aside": dict(sorted(set_aside.items()))}
    return Document(language=language, tokens=tokens, **stated)
