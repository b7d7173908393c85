"""What reading yields: documents, the corpus they form, and notices about both."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from inkseam.errors import InkseamError
from inkseam.reading.headings import Heading, evident_headings
from inkseam.shown import Shown
from inkseam.text.arrays import Indices
from inkseam.text.paragraphs import paragraph_starts
from inkseam.text.sentences import sentence_starts
from inkseam.text.tokens import Tokens

POOLED = "pooled"  # the format of messages that were joined into one text


@dataclass(frozen=True)
class Notice:
    """Something a user should know about the input, and what to do about it."""

    kind: str  # a stable name, such as "duplicate"
    message: str
    advice: str
    paths: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Document:
    """One text. Every offset in the product counts code points of `text`, which is never altered."""

    path: str  # relative to the corpus, with "/"
    title: str
    author: str | None  # None for a questioned text
    language: str  # ISO 639-1, or "und"
    text: str
    body: tuple[int, int]  # the span that is analysed; a Gutenberg licence lies outside it
    tokens: Tokens  # of the body
    sha256: str = ""  # of the file, or of the text where the file holds several
    format: str = "txt"
    encoding: str | None = None
    set_aside: Mapping[str, int] = field(default_factory=dict)  # words not analysed, by their `reasons`
    metadata: Mapping[str, str] = field(default_factory=dict)  # further columns, such as year
    headings: tuple[Heading, ...] = ()  # as its format marks them, in order
    notices: tuple[Notice, ...] = ()  # what its reader could not make out
    part: int = 0  # from 1 up in a file of several texts, whose paths end in `#1` and so on

    @property
    def file(self) -> str:
        """The path of the file that it came from."""
        return self.path.rpartition("#")[0] if self.part else self.path

    @cached_property
    def text_sha256(self) -> str:
        return hashlib.sha256(self.text.encode(errors="surrogatepass")).hexdigest()

    @cached_property
    def outline(self) -> tuple[Heading, ...]:
        """Its headings or, where the format marks none, those that are evident, such as CHAPTER IV."""
        if sum(heading.end > heading.start for heading in self.headings) > 1:
            return self.headings
        return evident_headings(self.text, self.body) or self.headings

    @cached_property
    def sentences(self) -> Indices:
        """The numbers of the tokens that follow the end of a sentence."""
        return sentence_starts(self.text, self.tokens)

    @cached_property
    def paragraphs(self) -> Indices:
        """The numbers of the tokens that open a paragraph."""
        return paragraph_starts(self.text, self.tokens)

    @property
    def left_out(self) -> tuple[str, ...]:
        return tuple(self.set_aside)


@dataclass(frozen=True)
class Skipped:
    """A file that cannot be analysed."""

    path: str
    reason: str  # the cause, then a semicolon and the remedy
    questioned: bool = False
    too_short: bool = False  # it could be read, but holds too few words
    metadata: Mapping[str, str] = field(default_factory=dict)  # its further columns, such as a claim


@dataclass(frozen=True, eq=False)
class Corpus(Shown):
    documents: tuple[Document, ...]  # in path order
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[Notice, ...] = ()  # from reading; `health` finds the rest
    folder: Path | None = None  # where `inkseam.toml` is looked for
    reference: tuple[Document, ...] = ()  # by other writers of the kind; `author` only tells them apart
    passed_over: tuple[Skipped, ...] = ()  # files that are plainly no texts, each with the reason
    origin: str = ""  # a sentence that says where the authors came from

    def usable(self) -> Corpus:
        """This corpus, unless it has no document at all."""
        if self.reference and not self.documents:
            raise InkseamError(
                "the corpus holds reference writers alone; add the texts that they are to be compared with"
            )
        if not self.documents:
            reasons = "".join(f" {file.path}: {file.reason}." for file in self.skipped[:3])
            raise InkseamError(f"no text can be analysed.{reasons}")
        return self

    def by_language(self) -> dict[str, tuple[Document, ...]]:
        """The documents of each language, the commonest language first."""
        groups: dict[str, list[Document]] = {}
        for document in self.documents:
            groups.setdefault(document.language, []).append(document)
        order = sorted(groups, key=lambda language: (-len(groups[language]), language))
        return {language: tuple(groups[language]) for language in order}
