"""A corpus with only the names, titles and metadata that may be published."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from inkseam.errors import InkseamError
from inkseam.reading.authors import MAIL
from inkseam.reading.document import Corpus, Document, Notice, Skipped
from inkseam.reading.file_kinds import is_machinery
from inkseam.reading.wording import counted, listed
from inkseam.report.disclosure import allowed
from inkseam.report.disclosure.labels import Labels
from inkseam.settings import Settings

CLAIMED = "claimed"
LEFT_OUT = "a report without its texts does not say why; run inkseam check on the corpus"


@dataclass(frozen=True)
class _Public:
    """How the parts of a corpus appear."""

    authors: Mapping[str, str]  # labels, by the names that they replace
    paths: Mapping[str, str]
    publish: Collection[str]

    def document(self, one: Document) -> Document:
        if one.title in one.path:  # it tells no more than the path does
            title = self.paths.get(one.path, one.title)
        elif "titles" in self.publish:
            title = one.title
        else:
            title = self.paths.get(one.path, one.path.rpartition("/")[2])
        return Document(
            path=self.paths.get(one.path, one.path),
            title=title,
            author=one.author and self.authors.get(one.author, one.author),
            metadata=self.metadata(one.metadata),
            part=0 if one.path in self.paths else one.part,
            **_fields(one, allowed.DOCUMENT),
        )

    def skipped(self, files: Sequence[Skipped], kind: str) -> tuple[Skipped, ...]:
        return tuple(
            Skipped(name, LEFT_OUT, metadata=self.metadata(one.metadata), **_fields(one, allowed.SKIPPED))
            for name, one in zip(_numbered(kind, len(files)), files, strict=True)
        )

    def metadata(self, row: Mapping[str, str]) -> dict[str, str]:
        return {
            column: self.authors.get(value, value) if column == CLAIMED else value
            for column, value in row.items()
            if column in (CLAIMED, *allowed.COLUMNS) or column.lower() in self.publish
        }


def restricted(corpus: Corpus, settings: Settings, labels: Labels) -> Corpus:
    """Without names, every author and text gets a label. With them, only senders and subjects do."""
    documents = corpus.documents
    _check(settings.publish, {column.lower() for one in documents for column in one.metadata})
    texts: list[Document | Skipped] = [*documents, *corpus.skipped]
    claimed = (one.metadata.get(CLAIMED) for one in texts)
    authors = {name for name in (*(one.author for one in documents), *claimed) if name}
    senders = {one.author for one in documents if one.format in MAIL} | {n for n in authors if "@" in n}
    secret = "".join(one.text[-200:] for one in documents[:100])
    public = _Public(
        labels.of("Author", authors & senders if settings.names else authors, secret),
        labels.of("Text", [one.path for one in documents if not settings.names or _tells(one)], secret),
        settings.publish,
    )
    shown = [public.document(one) for one in documents]
    return Corpus(
        tuple(shown if settings.names else sorted(shown, key=lambda one: one.path)),
        public.skipped(corpus.skipped, "Unread file"),
        folder=corpus.folder,
        reference=_reference(corpus.reference),
        passed_over=public.skipped(
            [one for one in corpus.passed_over if not is_machinery(one.path)], "Other file"
        ),
        origin=corpus.origin,
    )


def public_notices(found: Iterable[Notice], unrestricted: Iterable[Notice]) -> tuple[Notice, ...]:
    """Those `found` in the restricted corpus that may be shown, and one that stands for the others."""
    shown = tuple(notice for notice in found if notice.kind in allowed.NOTICES)
    kinds = {notice.kind for notice in shown}
    if not (others := [notice.kind for notice in unrestricted if notice.kind not in kinds]):
        return shown
    message = (
        f"Withheld along with the texts: {counted(len(others), 'notice')} ({listed(sorted(set(others)))})."
    )
    return (*shown, Notice("withheld", message, "The owner of the corpus can read them with inkseam check."))


def _tells(document: Document) -> bool:
    """Whether its path may hold an address, the subject of a saved message, or the cell that pooled it."""
    return "@" in document.path or document.format in ("eml", "pooled")


def _reference(documents: Sequence[Document]) -> tuple[Document, ...]:
    """Other writers are no party to the case, so they are numbered, in an order that alters no figure."""
    writers = sorted({one.author or "" for one in documents})
    public = _Public(
        dict(zip(writers, _numbered("Reference writer", len(writers)), strict=True)),
        dict(zip((one.path for one in documents), _numbered("Reference text", len(documents)), strict=True)),
        (),
    )
    return tuple(replace(public.document(one), metadata={}) for one in documents)


def _check(publish: Iterable[str], columns: Collection[str]) -> None:
    known = [*allowed.OPTIONAL, *sorted(columns)]
    for name in publish:
        if name not in known:
            [nearest] = get_close_matches(name, known, n=1, cutoff=0)
            raise InkseamError(
                f"'publish' cannot name '{name}', which is no column of the metadata and none of "
                f"{listed(list(allowed.OPTIONAL))}; the nearest is '{nearest}'"
            )


def _numbered(kind: str, count: int) -> list[str]:
    return [f"{kind} {number:0{len(str(count))}}" for number in range(1, count + 1)]


def _fields(one: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(one, name) for name in names}
