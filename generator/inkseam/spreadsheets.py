"""CSV in which users' text stays text."""

import csv
import io
from collections.abc import Iterable


def inert(cell: object) -> object:
    """A spreadsheet would run a text cell that starts like a formula; an apostrophe stops that."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(inert, cells))
    return line.getvalue().removesuffix("\r\n")
