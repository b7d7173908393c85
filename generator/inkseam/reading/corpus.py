"""A folder to a corpus."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from inkseam.reading import authors, language, limits
from inkseam.reading.document import Corpus, Document, Notice, Skipped
from inkseam.reading.files import Source, load, read_source, stem_of
from inkseam.reading.limits import Unreadable
from inkseam.reading.listing import WORKBOOKS, Listing, list_files
from inkseam.reading.metadata import Row, Sheet, read_sheet
from inkseam.reading.wording import counted, listed
from inkseam.runtime import workers
from inkseam.text.tokens import tokenise

_HEAD_THE_COLUMN = "If metadata.csv names them, head that column 'author'."


def read_corpus(source: Path, exclude: Sequence[Path] = ()) -> Corpus:
    """The texts in a folder, or a single file, without whatever lies in or under `exclude`.

    A file that cannot be analysed is listed as skipped, so the corpus may have no documents.
    """
    listing = list_files(source, exclude)
    sheet, unread = _sheet(listing)
    stated = {path: code for path, row in sheet.rows.items() if (code := row.get("language"))}
    sources = [Source(file, path, stated.get(path)) for path, file in listing.texts.items()]
    read = workers.each(read_source, sources, "Reading", portable=True)
    corpus = assemble(read, sheet.rows)
    unread += [Skipped(path, reason) for path, reason in listing.closed.items()]
    notices = (*_about_files(listing), *sheet.notices, *corpus.notices)
    return replace(corpus, skipped=(*corpus.skipped, *unread), notices=notices)


def assemble(read: Sequence[Document | Skipped], rows: Mapping[str, Row]) -> Corpus:
    """Texts under their authors, in their languages."""
    headers = {one.path: one.author if isinstance(one, Document) else None for one in read}
    names, writers, notices = authors.authors_of(headers, rows)
    if rows and not any(names.values()) and not any("author" in row for row in rows.values()):
        notices.append(Notice("metadata-no-author", "No text has an author.", _HEAD_THE_COLUMN))
    claims = authors.as_known(
        {path: row["claimed"] for path, row in rows.items() if row.get("claimed")}, names
    )
    rows = {**rows, **{path: rows[path] | {"claimed": name} for path, name in claims.items()}}
    labelled = [
        _labelled(one, writers.get(one.path) or names[one.path], rows.get(one.path, {})) for one in read
    ]
    stated = {path: code for path, row in rows.items() if (code := row.get("language"))}
    documents = list(_in_fewest_languages([one for one in labelled if isinstance(one, Document)], stated))
    return Corpus(
        tuple(one for one in documents if one.path not in writers),
        tuple(one for one in labelled if isinstance(one, Skipped)),
        tuple(notices),
        reference=tuple(one for one in documents if one.path in writers),
    )


def _sheet(listing: Listing) -> tuple[Sheet, list[Skipped]]:
    """All the metadata. Each sheet speaks for the texts in and under its folder, and an inner one wins."""
    whole, unread = Sheet(), []
    for name, file in listing.sheets.items():
        folder = name[: name.rfind("/") + 1]
        try:
            sheet = read_sheet(load(file), name, [path for path in listing.texts if path.startswith(folder)])
            whole = Sheet(whole.rows | sheet.rows, whole.notices + sheet.notices)
        except Unreadable as refusal:
            unread.append(Skipped(name, str(refusal)))
    return whole, unread


def _labelled(read: Document | Skipped, author: str | None, row: Row) -> Document | Skipped:
    if isinstance(read, Skipped):
        return replace(read, questioned=author is None)
    if author and (words := read.tokens.word_count) < limits.FEWEST_WORDS:
        reason = f"it holds only {counted(words, 'word')}; add more text or remove it"
        return Skipped(read.path, reason, too_short=True)
    title = authors.title_of(read.path, author) if read.title == stem_of(read.path) else read.title
    further = {
        name: value for name, value in row.items() if value and name not in ("author", "title", "language")
    }
    return replace(read, author=author, title=row.get("title") or title, metadata=further)


def _in_fewest_languages(documents: list[Document], stated: dict[str, str]) -> Iterator[Document]:
    """The documents, each doubtful one moved to a commoner language of the corpus that it could be in."""
    longest = {document.language: document for document in sorted(documents, key=lambda one: len(one.tokens))}
    models = {code: language.sample(one.text, one.body) for code, one in longest.items()}
    ranked = language.main_languages([(one.language, len(one.tokens)) for one in documents])
    for document in documents:
        for code in ranked if document.path not in stated else ():
            if code == document.language:
                break
            passage = language.sample(document.text, document.body)
            if language.could_be(code, models[code], passage, document.tokens.word_count):
                document = replace(
                    document, language=code, tokens=tokenise(document.text, code, document.body)
                )
                break
        yield document


def _about_files(listing: Listing) -> Iterator[Notice]:
    workbooks = [path for path in listing.passed_over if path.lower().endswith(WORKBOOKS)]
    if workbooks and not listing.sheets:
        yield Notice("metadata-workbook", f"{workbooks[0]} is not read.", "Save it as metadata.csv.")
    if bare := tuple(path for path in listing.passed_over if path not in workbooks):
        advice = "If they are texts, add .txt to their names."
        yield Notice("no-suffix", f"Files without a suffix are not read: {listed(bare)}.", advice, bare)
    if listing.links:
        message = f"Links were followed to texts outside the corpus: {listed(listing.links)}."
        yield Notice("link", message, "Make sure that these may be published.", tuple(listing.links))
