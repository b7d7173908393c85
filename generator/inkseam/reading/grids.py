"""Rows of cells out of delimited text, a workbook, JSON Lines or a data frame."""

import csv
import datetime
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec

from inkseam.errors import InkseamError
from inkseam.reading import formats, limits
from inkseam.reading.limits import DAMAGED, Unreadable

SEPARATORS = ",;\t|"
COLUMNS = 1_000
CELLS = 10_000_000  # of a worksheet, the empty ones between included
LABEL = 80  # characters
OPEN_QUOTE = "a quote in it is misplaced or never closed; correct it"
_CELL_PLACE = re.compile(rb"""<(?:\w+:)?c\s[^>]{0,200}?\br=["']([A-Z]{1,4})(\d{1,9})""")

Line = tuple[int, list[str] | str]  # a row's number, and its cells or the reason why it has none


def lines_of(data: bytes) -> list[str]:
    text = formats.extract(data, "txt").text if data else ""
    return list(io.StringIO(text.replace("\0", "").removeprefix("\ufeff"), newline=""))


def delimited(lines: Sequence[str], separator: str) -> Iterator[Line]:
    """Rows, numbered as a spreadsheet would. After a damaged one, reading goes on in its second line."""
    csv.field_size_limit(limits.FILE_BYTES)
    at = number = 0
    while at < len(lines):
        start, rest = at, map(lines.__getitem__, range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=separator != "\t")
        try:
            for cells in reader:
                if separator == "\t" and _are_rows(lines[at : start + reader.line_num], len(cells) - 1):
                    raise csv.Error
                number, at = number + 1, start + reader.line_num
                yield number, cells
        except csv.Error:
            yield (number := number + 1), _unquoted(lines[at], separator)
            at += 1


def _unquoted(line: str, separator: str) -> list[str] | str:
    """Many programs write TSV without quoting, so that a quote there is part of the text."""
    if separator == "\t":
        return line.rstrip("\r\n").split("\t")
    if line.count('"') % 2 == 0 and re.search(rf'" +({re.escape(separator)}|$)', line.rstrip("\r\n")):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))  # padded cells
    return OPEN_QUOTE


def _are_rows(lines: Sequence[str], tabs: int) -> bool:
    """Whether the lines that two quotes enclose are each a whole row of TSV."""
    return len(lines) > 1 and all(line.count("\t") == tabs > 0 for line in lines)


def worksheets(data: bytes) -> Iterator[tuple[str, list[Line]]]:
    """Each visible sheet of an .xlsx workbook, with its name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _check_workbook(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                yield (
                    sheet.name,
                    list(enumerate(_cells(book.get_sheet_by_name(sheet.name, load_merged_cells=True)), 1)),
                )
    except CalamineError:
        raise Unreadable(DAMAGED) from None


def _cells(sheet: Any) -> list[list[str]]:
    """A label that is merged down over several rows, such as their author, stands in each."""
    rows = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and top < len(rows) and left < len(rows[top]) and len(rows[top][left]) <= LABEL:
            for row in rows[top : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _check_workbook(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, which one far-off cell would make huge."""
    from inkseam.reading.formats.archive import Archive

    archive = Archive(data)
    for part in archive.read([name for name in sorted(archive.names) if name.endswith((".xml", ".rels"))]):
        places = _CELL_PLACE.findall(part)
        letters = max({column for column, _ in places}, key=lambda name: (len(name), name), default=b"")
        width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
        if width * max((int(row) for _, row in places), default=0) > CELLS:
            raise Unreadable(
                f"a sheet spans more than the limit of {CELLS:,} cells; delete what is not needed"
            )


def json_lines(lines: Sequence[str]) -> Iterator[tuple[int, dict[str, str] | str]]:
    decoder = msgspec.json.Decoder(dict[str, Any])
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, {key: cell_text(value) for key, value in decoder.decode(line).items()}
        except msgspec.MsgspecError, RecursionError, UnicodeError:
            yield number, "it is no JSON object; correct it"


def frame_lines(native: Any) -> tuple[list[str], Iterator[Line]]:
    """A data frame's headings, and its rows by their position from 0."""
    import narwhals

    try:
        frame = narwhals.from_native(native)
    except TypeError:
        kinds = "a path, a mapping of paths to texts, or a data frame"
        raise InkseamError(f"a corpus is {kinds}, not {type(native).__name__}") from None
    except narwhals.exceptions.DuplicateError:
        raise InkseamError("the frame has two columns of one name; rename one") from None
    frame = frame.head(limits.FILES + 1)
    frame = frame.collect() if isinstance(frame, narwhals.LazyFrame) else frame
    columns = [
        [
            "" if missing else cell_text(cell)
            for cell, missing in zip(one.to_list(), one.is_null().to_list(), strict=True)
        ]
        for one in islice(frame.iter_columns(), COLUMNS + 1)
    ]
    return list(map(str, frame.columns)), enumerate(map(list, zip(*columns, strict=True)))


def cell_text(value: Any) -> str:
    """A cell as a spreadsheet shows it."""
    match value:
        case str():
            return value
        case None:
            return ""
        case float():
            return "" if value != value else str(int(value)) if value.is_integer() else str(value)
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case list() | dict():
            return msgspec.json.encode(value, enc_hook=str).decode()
    return str(value)
