"""`metadata.csv`, as spreadsheets save it, matched to the texts."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from inkseam.errors import InkseamError
from inkseam.reading import formats, language
from inkseam.reading.document import Notice
from inkseam.reading.limits import Unreadable
from inkseam.reading.wording import listed
from inkseam.settings import hands_of

Row = dict[str, str]  # by column name in lower case, without the column that names the file
_HEADINGS = {
    "file": "file files filename path filepath document text textfile datei dateiname fichier archivo fájl",
    "author": "author authors authorname writer creator autor autorin autore auteur szerző автор",
    "title": "title titel titre titolo título tytuł cím название",
    "language": "language lang languagecode sprache langue lingua idioma język nyelv язык",
    "claimed": "claimed claimedauthor claimedby claim",
    "hands": "hands",
}
_MEANING = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings.split()}


@dataclass(frozen=True)
class Sheet:
    rows: dict[str, Row] = field(default_factory=dict)  # by the text's path
    notices: tuple[Notice, ...] = ()


def read_sheet(data: bytes, name: str, paths: Sequence[str]) -> Sheet:
    """Each text's row, and notices about whatever does not match."""
    finder = _Finder(paths)
    headings, lines = _table(formats.extract(data, "txt").text, finder)
    key = _file_column(headings, [cells for _, cells in lines], finder)
    unwanted = {"", "file", headings[key]} - {"author", "title", "claimed"}
    rows: dict[str, Row] = {}
    faults: dict[str, list[str]] = defaultdict(list)
    for number, cells in lines:
        cell = cells[key] if key < len(cells) else ""
        found, where = finder.find(cell), f"'{cell}' (line {number})"
        row = dict(zip_longest(headings, cells[: len(headings)], fillvalue=""))
        row = {heading: value for heading, value in row.items() if heading not in unwanted}
        if row.get("language"):
            if not (code := language.code_of(row["language"])):
                faults["language"].append(f"'{row['language']}' (line {number})")
            row["language"] = code or ""
        if row.get("hands"):
            try:
                row["hands"] = str(hands_of(row["hands"]))
            except InkseamError as error:
                raise InkseamError(f"{name}, line {number}: {error}") from None
        if len(found) != 1:
            faults["ambiguous" if found else "no-file"].append(where)
        elif any(cells[len(headings) :]):
            faults["cells"].append(where)
        elif rows.setdefault(found[0], row) != row:
            faults["repeated"].append(where)
    notices = [
        Notice(f"metadata-{kind}", f"{name} {_FAULTS[kind][0]}: {listed(places)}.", _FAULTS[kind][1])
        for kind, places in faults.items()
    ]
    if missing := tuple(path for path in paths if path not in rows):
        advice = "Add a row for each. Until then, authors come from folders, headers or file names."
        notices.append(
            Notice("metadata-no-row", f"{name} has no row for {listed(missing)}.", advice, missing)
        )
    return Sheet(rows, tuple(notices))


_FAULTS = {
    "no-file": ("has rows that match no file", "Correct the names, or remove the rows."),
    "ambiguous": ("has rows that match several files", "Give the path with its folder and suffix."),
    "repeated": ("has a second, different row for a file", "The first row counts. Remove one of them."),
    "cells": (
        "has rows with more cells than headings",
        "Put quotes around any value that holds the separator.",
    ),
    "language": ("names unknown languages", "Write a code such as en or de. The detected language was used."),
}


class _Finder:
    """Finds texts by a path or name, with or without its suffix."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.exact = set(paths)
        self.loose: dict[str, list[str]] = defaultdict(list)
        self.whole: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.exact):
            for form in (path, path.rpartition(".")[0]):
                parts = _parts(form)
                self.whole["/".join(parts)].append(path)
                for first in range(1, len(parts)):
                    self.loose["/".join(parts[first:])].append(path)

    def find(self, cell: str) -> list[str]:
        if cell in self.exact:
            return [cell]
        parts = _parts(cell)
        tails = [
            "/".join(parts[first:]) for first in range(len(parts))
        ]  # the cell may start above the corpus
        found = [self.whole.get(tail) for tail in tails]
        found.insert(1, self.loose.get("/".join(parts)))
        return next(filter(None, found), [])


def _parts(path: str) -> list[str]:
    """A path's parts as they are compared. Spreadsheets turn the name `007` into 7."""
    parts = unicodedata.normalize("NFC", path).casefold().replace("\\", "/").split("/")
    return [
        part.lstrip("0") or "0" if part.isdigit() else part.strip() for part in parts if part not in ("", ".")
    ]


def _table(text: str, finder: _Finder) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The headings, and the rows under them with their line numbers."""
    tables = []
    for separator in ",;\t|":
        reader = csv.reader(
            io.StringIO(text.replace("\0", ""), newline=None), delimiter=separator, skipinitialspace=True
        )
        try:
            raw = [(reader.line_num, row) for row in reader]
        except csv.Error:
            raise Unreadable(f"a quote before line {reader.line_num} is never closed; close it") from None
        lines = [(number, [" ".join(cell.split()) for cell in row]) for number, row in raw]
        lines = [(number, cells) for number, cells in lines if any(cells)]
        # The headings are the best row above the first one that names a text.
        named = (at for at, (_, cells) in enumerate(lines[:50]) if at and any(map(finder.find, cells)))
        for at, (_, cells) in enumerate(lines[: next(named, 50)]):
            headings = [_heading(cell) for cell in cells]
            if sum(map(bool, headings)) > 1 and not any("." in cell and finder.find(cell) for cell in cells):
                merit = len(_HEADINGS.keys() & headings), sum(map(bool, headings)), at
                rows = [line for line in lines[at + 1 :] if line[1] != cells]
                tables.append((merit, headings, rows, raw, separator))
    if not tables:
        raise Unreadable("it has no row of headings; start it with a line such as: file,author,title")
    _, headings, lines, raw, separator = max(tables, key=lambda table: table[0])
    _check_quotes(raw, separator, finder)
    return [
        name if name not in headings[:at] else f"{name} {at + 1}" for at, name in enumerate(headings)
    ], lines


def _check_quotes(rows: list[tuple[int, list[str]]], separator: str, finder: _Finder) -> None:
    """A quote that is left open swallows the next rows into its cell."""
    for (before, _), (_, cells) in pairwise(rows):
        inner = (line for cell in cells for line in cell.split("\n")[1:] if separator in line)
        if any(finder.find(part) for line in inner for part in line.split(separator)):
            raise Unreadable(f"a quote in line {before + 1} is never closed; close it")


def _heading(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).lower()
    return _MEANING.get(re.sub(r"\(s\)|[\W_]", "", cell), cell)


def _file_column(headings: list[str], rows: list[list[str]], finder: _Finder) -> int:
    """The column that names the most texts, whatever its heading."""

    def merit(column: int) -> tuple[int, bool]:
        cells = {row[column] for row in rows if column < len(row)}
        return sum(len(finder.find(cell)) == 1 for cell in cells), headings[column] == "file"

    best = max(range(len(headings)), key=merit)
    if not any(merit(best)):
        raise Unreadable("no column holds the texts' file names; add one, headed 'file'")
    return best
