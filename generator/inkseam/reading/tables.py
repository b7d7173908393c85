"""A table with a text in each row."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from inkseam.errors import InkseamError
from inkseam.reading import authors, grids, limits
from inkseam.reading.assembly import assemble
from inkseam.reading.document import Corpus, Notice, Skipped
from inkseam.reading.files import Draft, draft_of
from inkseam.reading.grids import Line
from inkseam.reading.metadata import Row, checked, distinct, heading_of
from inkseam.reading.wording import listed
from inkseam.settings import Reading

ABOVE_THE_HEADINGS = 50  # rows of titles and blanks
Record = tuple[int, Mapping[str, str] | str]  # a row's number, and its cells by heading or its damage


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    records: Iterable[Record]
    other_sheets: Sequence[str] = ()  # of a workbook, which also have texts


def read_table(data: bytes, name: str, format: str, reading: Reading) -> Corpus:
    wanted = reading.text_column or "text"
    if format == "xlsx":
        table = _workbook(data, wanted)
    elif format == "jsonl":
        records = list(islice(grids.json_lines(grids.lines_of(data)), limits.FILES + 1))
        keys = dict.fromkeys(key for _, cells in records if not isinstance(cells, str) for key in cells)
        if records and not keys:
            raise limits.Unreadable("none of its lines is a JSON object; write one object to each line")
        table = Table(list(keys), records)
    else:
        table = _delimited(grids.lines_of(data), wanted, "\t" if format == "tsv" else ",")
    return _corpus(table, name, format, reading)


def read_frame(frame: Any, reading: Reading) -> Corpus:
    return _corpus(_under(*grids.frame_lines(frame)), "frame", "frame", reading)


def _delimited(lines: Sequence[str], wanted: str, usual: str) -> Table:
    """The table by the separator that gives the best row of headings."""
    top = lines[:ABOVE_THE_HEADINGS]
    found = {separator: _headings(grids.delimited(top, separator), wanted) for separator in grids.SEPARATORS}
    separator = max(found, key=lambda separator: (found[separator][0], separator == usual))
    _, number, headings = found[separator]
    if len(headings) == 1 and not any(line.startswith('"') for line in lines):  # bare lines, commas and all
        return _under(
            headings, ((at, [line.rstrip("\r\n")]) for at, line in enumerate(lines, 1) if at > number)
        )
    return _under(headings, (line for line in grids.delimited(lines, separator) if line[0] > number))


def _workbook(data: bytes, wanted: str) -> Table:
    sheets = [(name, lines, *_headings(lines, wanted)) for name, lines in grids.worksheets(data)]
    with_texts = [sheet for sheet in sheets if sheet[2][0]] or sorted(
        sheets, key=lambda sheet: -len(sheet[1])
    )[:1]
    if not with_texts:
        return Table([], [])
    _, lines, _, number, headings = with_texts[0]
    return replace(_under(headings, lines[number:]), other_sheets=[sheet[0] for sheet in with_texts[1:]])


def _headings(lines: Iterable[Line], wanted: str) -> tuple[tuple[bool, int], int, list[str]]:
    """The merit, number and cells of the row of headings: the first widest that has the text's column."""
    rows = [
        (
            (any(_same(cell, wanted) for cell in cells), sum(bool(cell.strip()) for cell in cells)),
            number,
            cells,
        )
        for number, cells in islice(lines, ABOVE_THE_HEADINGS)
        if not isinstance(cells, str)
    ]
    first = next((row for row in rows if row[0][0] and row[0][1] > 1), None)
    return first or max(rows, key=lambda row: (row[0][0], min(row[0][1], 2)), default=((False, 0), 0, []))


def _under(written: Sequence[str], lines: Iterable[Line]) -> Table:
    headings = distinct([" ".join(cell.split()) for cell in written])
    named = max((at + 1 for at, heading in enumerate(headings) if heading), default=0)

    def records() -> Iterator[Record]:
        for number, cells in lines:
            if isinstance(cells, str):
                yield number, cells
            elif any(map(str.strip, cells[len(headings) :])):
                yield number, "it has more cells than headings; put quotes around any cell with the separator"
            elif any(map(str.strip, cells)) and cells != written:
                yield number, dict(zip(headings[:named], cells, strict=False))

    return Table([heading for heading in headings if heading], records())


def _corpus(table: Table, name: str, format: str, reading: Reading) -> Corpus:
    records = list(islice(table.records, limits.FILES + 1))
    if len(records) > limits.FILES or len(table.headings) > grids.COLUMNS:
        limit = f"{limits.FILES:,} rows and {grids.COLUMNS:,} columns"
        raise InkseamError(f"{name} is over the limit of {limit}; give a part of it")
    text, author, key = _columns(table.headings, name, reading)
    others = [heading for heading in table.headings if heading not in (text, author, key)]
    further = dict(zip(others, distinct(["author", "row", *map(heading_of, others)])[2:], strict=True))
    ids = Counter(_tidy(cells.get(key, "")) for _, cells in records if key and not isinstance(cells, str))
    needed = {text} if format == "jsonl" else {text, author} - {""}

    texts: list[Draft | Skipped] = []
    rows: dict[str, Row] = {}
    damaged, unknown = [], []
    for number, cells in records:
        path = f"{name}#{number}"
        if isinstance(cells, str) or not needed <= cells.keys():
            reason = cells if isinstance(cells, str) else "it lacks some of its cells; complete or remove it"
            damaged.append(Skipped(path, reason))
            continue
        row = {further[heading]: _tidy(cell) for heading, cell in cells.items() if heading in further}
        row |= {"author": cells.get(author, "") if author else "", "row": str(number)}
        if key and ids[own := _tidy(cells.get(key, ""))] == 1 and own and not own.startswith(f"{name}#"):
            path = own
        elif key:
            row["id"] = own
        rows[path], language = checked(row, f"{name}, row {number}")
        unknown += [f"'{language}' (row {number})"] if language else []
        rows[path]["title"] = row.get("title") or (f"Row {number}" if path.startswith(f"{name}#") else path)
        texts.append(_draft(cells[text], path, format))

    corpus = assemble(texts, rows, authors.in_table(rows), reading.pool)
    remedy = "it is a further sheet with texts, and only the first is read; move its rows there"
    sheets = [Skipped(f"{name}#{sheet}", remedy) for sheet in table.other_sheets]
    notices = _notices(
        name, others if not author else [], unknown, [one for one, n in ids.items() if one and n > 1]
    )
    return replace(corpus, skipped=(*corpus.skipped, *damaged, *sheets), notices=(*notices, *corpus.notices))


def _columns(headings: Sequence[str], name: str, reading: Reading) -> tuple[str, str, str]:
    """The headings of the text, the author and the id. The last two may be missing."""

    def column(role: str, given: str, otherwise: Iterable[str] = ()) -> str:
        found = [given] if given in headings else [one for one in headings if _same(one, given or role)]
        if not given:
            found = [one for one in headings if re.fullmatch(rf"{role}( \(\d+\))?", one.lower())] or list(
                otherwise
            )
        if len(found) == 1 or not (found or given or role == "text"):
            return "".join(found)
        fault = f"several columns that may hold the {role}" if found else f"no column '{given or role}'"
        columns = ", ".join(f"'{heading[:40]}'" for heading in headings[:50]) or "none"
        raise InkseamError(f"{name} has {fault}; name one with --{role}-column. Its columns are: {columns}")

    text = column("text", reading.text_column)
    in_other_words = [heading for heading in headings if heading_of(heading) == "author"]
    return text, column("author", reading.author_column, in_other_words), column("id", reading.id_column)


def _draft(text: str, path: str, format: str) -> Draft | Skipped:
    if text.strip() in ("", "NA", "NaN", "NULL", "#N/A"):
        return Skipped(path, "it holds no words; add its text or remove it", too_short=True)
    return replace(
        draft_of(text, path), sha256=hashlib.sha256(text.encode(errors="replace")).hexdigest(), format=format
    )


def _notices(
    name: str, columns: Sequence[str], languages: Sequence[str], ids: Sequence[str]
) -> Iterator[Notice]:
    if columns:
        advice = f"If one of {listed(columns)} names the authors, give it with --author-column."
        yield Notice("metadata-no-author", f"{name} has no column 'author'.", advice)
    if languages:
        advice = "Write a code such as en or de. The detected language was used."
        yield Notice("metadata-language", f"{name} names unknown languages: {listed(languages)}.", advice)
    if ids:
        message = f"{name} has rows that share an id, and go by their row numbers: {listed(ids)}."
        yield Notice("metadata-repeated", message, "Give each row an id of its own.")


def _same(heading: str, wanted: str) -> bool:
    return _tidy(heading).casefold() == _tidy(wanted).casefold()


def _tidy(cell: str) -> str:
    return " ".join(cell.split())
