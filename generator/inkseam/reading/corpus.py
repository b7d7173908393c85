"""A folder, an archive, a table or some strings, to a corpus."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from inkseam.errors import InkseamError
from inkseam.reading import authors, formats, limits
from inkseam.reading.assembly import assemble
from inkseam.reading.document import Corpus, Notice, Skipped
from inkseam.reading.file_kinds import OTHER_TABLES, OWN_FOLDERS, TABLES
from inkseam.reading.files import Draft, Source, draft_of, drafts, from_text, load
from inkseam.reading.folders import is_questioned
from inkseam.reading.limits import Unreadable
from inkseam.reading.listing import Listing, list_files, list_members, no_texts, printable_name
from inkseam.reading.metadata import Sheet, read_sheet
from inkseam.reading.wording import listed
from inkseam.runtime import workers
from inkseam.settings import Reading
from inkseam.zipped import Member, is_zip, members_of

_AS_USUAL = Reading()


def read_corpus(source: Path, exclude: Sequence[Path] = (), reading: Reading = _AS_USUAL) -> Corpus:
    """The texts of a source, without whatever lies in or under `exclude`.

    A file that cannot be analysed is listed as skipped, so the corpus may have no documents.
    """
    suffix = formats.suffix_of(source.name) if source.is_file() else ""
    try:
        if suffix in TABLES:
            from inkseam.reading.tables import read_table

            return read_table(load(source), printable_name(source.name), TABLES[suffix], reading)
        if suffix in OTHER_TABLES:
            raise Unreadable(f".{suffix} tables cannot be read; save it as .csv, .jsonl or .xlsx")
        if is_zip(source):
            return _read_archive(source, reading)
    except Unreadable as refusal:
        raise InkseamError(f"{source}: {refusal}") from None
    listing = list_files(source, exclude)
    return _read_listed(source, listing, listing.files, reading)


def read_strings(texts: Mapping[str, str], reading: Reading = _AS_USUAL) -> Corpus:
    """Strings by their paths, which name the authors as those of files do. Even an empty one is kept."""
    read = [
        replace(draft_of(text, path), sha256=hashlib.sha256(text.encode(errors="replace")).hexdigest())
        for path, text in sorted(texts.items())
    ]
    whose = authors.in_files(read, {}, reading.authors)
    corpus = assemble(read, {}, whose, reading.pool)
    code = next(iter(corpus.by_language()), None)
    tiny = {file.path for file in corpus.skipped if file.too_short and file.path in whose.authors}
    documents = [
        *corpus.documents,
        *(from_text(texts[path], path, whose.authors[path], code) for path in tiny),
    ]
    return replace(
        corpus,
        documents=tuple(sorted(documents, key=lambda document: document.path)),
        skipped=tuple(file for file in corpus.skipped if file.path not in tiny),
    )


def _read_archive(source: Path, reading: Reading) -> Corpus:
    with members_of(source) as members:
        listing = list_members(source, members)
        if sum(member.entry.file_size for member in listing.files.values()) > limits.UNPACKED_BYTES:
            limit = limits.UNPACKED_BYTES // limits.MEBIBYTE
            raise Unreadable(
                f"it unpacks to more than the limit of {limit} MiB; unpack it, and give the folder"
            )
        corpus = _read_listed(
            source, listing, {p: _unpacked(p, one) for p, one in listing.files.items()}, reading
        )
    if unused := [path for path in listing.passed_over if path.rstrip("/").lower() in OWN_FOLDERS]:
        notice = Notice(
            "archive", f"In an archive, {listed(unused)} is not used.", "Unpack it, and give the folder."
        )
        return replace(corpus, notices=(*corpus.notices, notice))
    return corpus


def _unpacked(path: str, member: Member) -> bytes | Skipped:
    try:
        return member.read_bytes()
    except InkseamError as error:
        return Skipped(path, str(error))


def _read_listed(
    source: Path,
    listing: Listing[Path] | Listing[Member],
    contents: Mapping[str, Path | bytes | Skipped],
    reading: Reading,
) -> Corpus:
    def read(paths: Sequence[str]) -> dict[str, list[Draft | Skipped]]:
        sources = [Source(contents[path], path) for path in paths]
        return dict(zip(paths, workers.each(drafts, sources, "Reading", portable=True), strict=True))

    files = read([*listing.texts, *(path for path in listing.doubtful if _is_mailbox(contents[path]))])
    parts = {text.path: file for file, texts in files.items() for text in texts}
    sheets = [Source(contents[name], name) for name in listing.sheets]
    sheet, unread = _metadata(sheets, {path: path for path in listing.doubtful} | parts, files, reading)
    files |= read([path for path in listing.doubtful if path in sheet.rows and path not in files])
    if not files and not listing.skipped:
        raise no_texts(source, listing)  # type: ignore[misc]
    texts = [text for file in sorted(files) for text in files[file]]
    if len(texts) > limits.FILES:
        raise InkseamError(f"{source} is over the limit of {limits.FILES:,} texts; give a part of it")

    rows = {
        text.path: row
        for text in texts
        if (row := sheet.rows.get(parts.get(text.path, ""), {}) | sheet.rows.get(text.path, {}))
    }
    whose = authors.in_files(texts, rows, reading.authors)
    corpus = assemble(texts, rows, whose, reading.pool)
    unread += [Skipped(p, why, is_questioned(p)) for p, why in listing.skipped.items() if p not in files]
    return replace(
        corpus,
        skipped=(*corpus.skipped, *unread),
        notices=(*sheet.notices, *_about_files(listing.links, rows, whose), *corpus.notices),
        passed_over=tuple(
            Skipped(*one) for one in sorted(listing.passed_over.items()) if one[0] not in files
        ),
    )


def _is_mailbox(content: Path | bytes | Skipped) -> bool:
    """Mail programs keep theirs without a suffix."""
    if isinstance(content, Path) and content.is_file():
        try:
            with content.open("rb") as file:
                content = file.read(4096)
        except OSError:
            return False
    return isinstance(content, bytes) and formats.is_mailbox(content[:4096])


def _metadata(
    sheets: Sequence[Source], parts: Mapping[str, str], files: Mapping[str, object], reading: Reading
) -> tuple[Sheet, list[Skipped]]:
    """Each sheet speaks for the texts in and under its folder, and an inner one wins.

    `parts` has the file of each text that a row may name, and `files` those that should have a row.
    """
    whole, unread = Sheet(), []
    for source in sheets:
        folder, data = source.path[: source.path.rfind("/") + 1], source.load()
        under = {path: file for path, file in parts.items() if path.startswith(folder)}
        try:
            if isinstance(data, Skipped):
                raise Unreadable(data.reason)
            sheet = read_sheet(data, source.path, under, files.keys(), reading.author_column)
            whole = Sheet(whole.rows | sheet.rows, whole.notices + sheet.notices)
        except Unreadable as refusal:
            unread.append(Skipped(source.path, str(refusal)))
    return whole, unread


def _about_files(
    links: Sequence[str], rows: Mapping[str, Mapping[str, str]], whose: authors.Authorship
) -> Iterator[Notice]:
    if rows and not any(whose.authors.values()) and not any("author" in row for row in rows.values()):
        advice = "If metadata.csv names them, head that column 'author', or give it with --author-column."
        yield Notice("metadata-no-author", "The metadata has no column 'author'.", advice)
    if links:
        message = f"Links were followed to texts outside the corpus: {listed(links)}."
        yield Notice("link", message, "Make sure that these may be published.", tuple(links))
