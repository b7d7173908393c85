"""CSV in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable

# In much of Europe, a spreadsheet starts a new cell at each semicolon.
_FORMULA = re.compile(r"(^|[;\t])(?=\s*[=+@-])")


def inert(cell: object) -> object:
    """A spreadsheet would run a text cell that starts like a formula; an apostrophe stops that."""
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(inert, cells))
    return line.getvalue().removesuffix("\r\n")
