"""`metadata.csv`, as spreadsheets save it, matched to the texts."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from inkseam.errors import InkseamError
from inkseam.reading import formats, language
from inkseam.reading.document import Notice
from inkseam.reading.labels import is_missing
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
_ROW_NUMBERS = re.compile(r"|unnamed: 0|\.\.\.1|x|row|index")  # as R and pandas head them
_MEANING = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings.split()}


@dataclass(frozen=True)
class Sheet:
    rows: dict[str, Row] = field(default_factory=dict)  # by the text's path
    notices: tuple[Notice, ...] = ()


def read_sheet(
    data: bytes, name: str, files: Mapping[str, str], expected: Collection[str], author_column: str = ""
) -> Sheet:
    """Each text's row, and notices about whatever does not match.

    `files` has the file of each text, since a row may name either. The `expected` files should have a row.
    """
    finder = _Finder(files)
    headings, lines = _table(_text(data, name), finder)
    if author_column:
        if (chosen := heading_of(author_column)) not in headings:
            raise InkseamError(
                f"{name} has no column '{author_column}'. Its columns are: {', '.join(headings)}"
            )
        headings = [{"author": "author (as headed)", chosen: "author"}.get(one, one) for one in headings]
    key = _file_column(headings, [cells for _, cells in lines], finder)
    unwanted = {"", "file", headings[key]} - {"author", "title", "claimed"}
    rows: dict[str, Row] = {}
    faults: dict[str, list[str]] = defaultdict(list)
    for number, cells in lines:
        # `Eliot, George` without quotes. A claim that is joined wrongly matches no author, and says so.
        if headings[key + 1 :] == ["claimed"]:
            cells = [*cells[: key + 1], ", ".join(filter(None, cells[key + 1 :]))]
        cell = cells[key] if key < len(cells) else ""
        found, where = finder.find(cell), f"'{cell}' (line {number})"
        row = dict(zip_longest(headings, cells[: len(headings)], fillvalue=""))
        row, unknown = checked({k: v for k, v in row.items() if k not in unwanted}, f"{name}, line {number}")
        if unknown:
            faults["language"].append(f"'{unknown}' (line {number})")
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
    missing = sorted(set(files.values()).intersection(expected) - {files.get(path, path) for path in rows})
    if missing and ("author" in headings or {"claimed", "hands"}.isdisjoint(headings)):
        advice = "Add a row for each. Until then, authors come from folders, headers or file names."
        notices.append(
            Notice("metadata-no-row", f"{name} has no row for {listed(missing)}.", advice, (*missing,))
        )
    return Sheet(rows, tuple(notices))


def checked(row: Row, where: str) -> tuple[Row, str]:
    """The row with its language, claim and hands in their usual form, and the language if it is unknown."""
    row = row | {
        name: "" for name in ("language", "claimed", "hands") if name in row and is_missing(row[name])
    }
    if row.get("hands"):
        try:
            row["hands"] = str(hands_of(row["hands"]))
        except InkseamError as error:
            raise InkseamError(f"{where}: {error}") from None
    if written := row.get("language", ""):
        row["language"] = language.code_of(written) or ""
    return row, "" if row.get("language") or written == language.UNKNOWN else written


def distinct(headings: Sequence[str]) -> list[str]:
    """The headings, with the place of its column after each that is repeated."""
    firsts = {name: at for at, name in reversed(list(enumerate(headings)))}
    return [f"{name} ({at + 1})" if name and firsts[name] < at else name for at, name in enumerate(headings)]


def _text(data: bytes, name: str) -> str:
    if not name.lower().endswith(".xlsx"):
        return formats.extract(data, "txt").text
    from inkseam.reading.grids import worksheets

    first = next((lines for _, lines in worksheets(data) if lines), [])
    csv.writer(text := io.StringIO()).writerows(cells for _, cells in first)
    return text.getvalue()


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

    def __init__(self, files: Mapping[str, str]) -> None:
        self.exact = {*files, *files.values()}
        self.loose: dict[str, list[str]] = defaultdict(list)
        self.whole: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.exact):
            is_part = files.get(path, path) != path
            for form in {path, path if is_part else path.rpartition(".")[0] or path}:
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
            headings = [heading_of(cell) for cell in cells]
            if sum(map(bool, headings)) > 1 and not any("." in cell and finder.find(cell) for cell in cells):
                merit = len(_HEADINGS.keys() & headings), sum(map(bool, headings)), at
                rows = [line for line in lines[at + 1 :] if line[1] != cells]
                tables.append((merit, headings, rows, raw, separator))
    if not tables:
        raise Unreadable("it has no row of headings; start it with a line such as: file,author,title")
    _, headings, lines, raw, separator = max(tables, key=lambda table: table[0])
    _check_quotes(raw, separator, finder)
    return distinct(headings), lines


def _check_quotes(rows: list[tuple[int, list[str]]], separator: str, finder: _Finder) -> None:
    """A quote that is left open swallows the next rows into its cell."""
    for (before, _), (_, cells) in pairwise(rows):
        inner = (line for cell in cells for line in cell.split("\n")[1:] if separator in line)
        if any(finder.find(part) for line in inner for part in line.split(separator)):
            raise Unreadable(f"a quote in line {before + 1} is never closed; close it")


def heading_of(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).lower()
    return _MEANING.get(re.sub(r"\(s\)|[\W_]", "", cell), cell)


def _file_column(headings: list[str], rows: list[list[str]], finder: _Finder) -> int:
    """The column that names the texts, whatever its heading. Row numbers match `1.txt` only by chance."""
    columns = [[row[at] if at < len(row) else "" for row in rows] for at in range(len(headings))]
    found = [[finder.find(cell) for cell in cells] for cells in columns]
    named = [len({paths[0] for paths in column if len(paths) == 1}) for column in found]

    def merit(at: int) -> tuple[bool, ...]:
        is_file, numbers = headings[at] == "file", _counts_rows(columns[at])
        with_suffix = 2 * sum(formats.suffix_of(cell) in formats.FORMATS for cell in columns[at]) > len(rows)
        if numbers and _ROW_NUMBERS.fullmatch(headings[at]):
            return ()
        ample = bool(named[at]) and 2 * named[at] >= max(named)
        return (
            (
                (with_suffix or is_file) and ample,
                with_suffix,
                ample and not numbers,
                is_file and not numbers,
                ample,
            )
            if named[at] or is_file or with_suffix
            else ()
        )

    merits = [merit(at) for at in range(len(headings))]
    best, *rivals = sorted(
        (at for at, one in enumerate(merits) if one == max(merits)), key=lambda at: -named[at]
    )
    if not merits[best]:
        raise Unreadable("no column holds the texts' file names; add one, headed 'file'")
    for rival in rivals:
        if any(a and b and a != b for a, b in zip(found[best], found[rival], strict=True)):
            both = f"'{headings[best]}' and '{headings[rival]}'"
            raise Unreadable(f"its columns {both} name different files; head only the right one 'file'")
    return best


def _counts_rows(cells: list[str]) -> bool:
    return len(cells) > 1 and any(cells == [str(at) for at in range(one, one + len(cells))] for one in (0, 1))
