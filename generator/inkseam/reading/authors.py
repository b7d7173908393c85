"""Who wrote each text, and where that was learned."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from inkseam.reading import reference
from inkseam.reading.document import Notice, Skipped
from inkseam.reading.file_names import part_of, read_names
from inkseam.reading.files import Draft
from inkseam.reading.folders import Folders, parent_of, read_folders
from inkseam.reading.labels import is_nobody, plain
from inkseam.reading.metadata import Row
from inkseam.reading.wording import listed

MAIL = ("eml", "mbox")
METADATA, TABLE, SENDERS, FOLDERS = "the metadata", "the table", "the senders' addresses", "folders"
HEADERS, NAMES = "the files' headers", "file names"


@dataclass(frozen=True)
class Authorship:
    authors: dict[str, str | None]  # by path, None if questioned; reference texts are not here
    writers: dict[str, str]  # of the reference texts
    sources: dict[str, str]  # where each author's name was found
    notices: tuple[Notice, ...] = ()


def in_table(rows: Mapping[str, Row]) -> Authorship:
    """A table's authors, as written."""
    names = {path: _name(row.get("author", "")) for path, row in rows.items()}
    writers = {path: writer for path, name in names.items() if (writer := reference.writer_of(path, name))}
    authors = {path: name for path, name in names.items() if path not in writers}
    return Authorship(authors, writers, dict.fromkeys(authors, TABLE))


def in_files(texts: Sequence[Draft | Skipped], rows: Mapping[str, Row], choice: str = "auto") -> Authorship:
    """The authors from the metadata, a sender, the folder, a header or the file's name, in that order."""
    folders = read_folders([text.path for text in texts], choice)
    found, writers = {}, {}
    for text in texts:
        row, chain = rows.get(text.path, {}), folders.reference.get(parent_of(text.path), [])
        said = _stated(text, row, folders, choice)
        name = _name(said[0]) if said else None
        if not (said and name is None) and (writer := reference.writer_of(text.path, name, chain)):
            writers[text.path] = writer
        elif said:
            found[text.path] = said

    rest = [text.path for text in texts if text.path not in found and text.path not in writers]
    named, notices = _from_names(rest, found, rows, choice)
    found |= {path: (name, NAMES) for path, name in named.items()}
    doubted = defaultdict(list)
    for path in rest:
        if path not in found and (doubt := folders.doubts.get(parent_of(path))):
            doubted[doubt].append(path)
    notices += [replace(doubt, paths=tuple(paths)) for doubt, paths in doubted.items()]

    authors = dict.fromkeys(rest) | {path: _name(name) for path, (name, _) in found.items()}
    sources = {path: source for path, (_, source) in found.items()}
    merged, about_spellings = _merged({p: name for p, name in authors.items() if sources.get(p) != SENDERS})
    authors |= merged
    return Authorship(
        authors, writers, sources, (*notices, *about_spellings, *reference.doubts(writers, authors))
    )


def _stated(text: Draft | Skipped, row: Row, folders: Folders, choice: str) -> tuple[str, str] | None:
    """The author that anything but the file's name gives, with its source. "" questions the text."""
    folder, in_sheet = parent_of(text.path), row.get("author", "")
    if in_sheet and (choice in ("auto", "metadata") or is_nobody(in_sheet)):
        return in_sheet, METADATA
    if folder in folders.questioned or row.get("claimed"):
        return "", FOLDERS
    own = None
    if isinstance(text, Draft) and text.author and choice in ("auto", "headers"):
        own = text.author, SENDERS if text.format in MAIL else HEADERS
        if text.part or text.format in MAIL:
            return own
    if folder in folders.reference:
        return None
    return (folders.authors[folder], FOLDERS) if folder in folders.authors else own


def _from_names(
    paths: Sequence[str], found: Mapping[str, tuple[str, str]], rows: Mapping[str, Row], choice: str
) -> tuple[dict[str, str], list[Notice]]:
    if choice != "auto":
        place = {"names": 0, "name-ends": -1}.get(choice)
        return {} if place is None else {path: part_of(path, place) for path in paths}, []
    known = {plain(name) for name, _ in set(found.values()) if _name(name)}
    # Where the sheet leaves the author blank, `riddle_1.txt` is not by somebody called riddle.
    free = [path for path in paths if "author" not in rows.get(path, {}) or plain(part_of(path, 0)) in known]
    return read_names(free, known, alone=not found)


def claims_of(rows: Mapping[str, Row], authors: Mapping[str, str | None]) -> dict[str, str]:
    """Each row's claim, spelt as the known author that it names."""
    names = set(filter(None, authors.values()))
    known = {plain(name): name for name in sorted(names)}
    claims = {path: row["claimed"] for path, row in rows.items() if row.get("claimed")}
    return {path: name if name in names else known.get(plain(name), name) for path, name in claims.items()}


@lru_cache(4096)
def _name(written: str) -> str | None:
    name = " ".join(unicodedata.normalize("NFC", written).split())
    return None if is_nobody(name) else name


def _merged(authors: dict[str, str | None]) -> tuple[dict[str, str | None], list[Notice]]:
    """The authors with one spelling each, the commonest."""
    counts = Counter(filter(None, authors.values()))
    spellings = defaultdict(list)
    for name in sorted(counts, key=lambda name: (-counts[name], name.islower() or name.isupper(), name)):
        spellings[plain(name)].append(name)
    chosen = {name: names[0] for names in spellings.values() for name in names}
    notices = [
        Notice(
            "author-merged",
            f"{listed([f'“{name}”' for name in names])} were taken as one author, “{names[0]}”.",
            "Spell the name one way. If these are different people, give them clearly different names.",
            tuple(path for path, author in authors.items() if author in names[1:]),
        )
        for names in spellings.values()
        if len(names) > 1
    ]
    return {path: author and chosen[author] for path, author in authors.items()}, notices
