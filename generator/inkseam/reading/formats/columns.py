"""Printed lines, and the order in which a page's columns are read."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

NARROWEST = 80  # points; anything narrower is a label or a table's cell
FEWEST_LINES = 4


class Line(NamedTuple):
    """Distances are in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float  # the type size


def in_reading_order(page: list[Line]) -> list[Line]:
    """Most programs draw a page in that order. Some draw it row by row, or the last column first."""
    starts = Counter(round(line.left) for line in page if line.right - line.left > NARROWEST)
    edges: list[int] = []
    for edge in sorted(edge for edge, count in starts.items() if count >= FEWEST_LINES):
        beside = [line for line in page if edges and edges[-1] - 1 <= line.left and line.right < edge]
        if not edges or (edge - edges[-1] > NARROWEST and len(beside) >= FEWEST_LINES):
            edges.append(edge)
    if len(edges) < 2 or any("\u0590" <= line.text[0] <= "\u06ff" for line in page):
        return page
    gutters = [edge - 2 for edge in edges[1:]]
    column = {line: bisect_right(gutters, line.left) for line in page}
    # A line across the columns, such as a title, divides the page into bands.
    across = sorted(-line.baseline for line in page if bisect_right(gutters, line.right) > column[line])
    turns = [
        number for number, _ in groupby(column[line] for line in page if line.right - line.left > NARROWEST)
    ]
    side_by_side = sum(
        column[a] < column[b] and abs(a.baseline - b.baseline) < a.size for a, b in pairwise(page)
    )
    if side_by_side < len(page) / 4 and turns != sorted(set(turns), reverse=True):
        return page

    def place(line: Line) -> tuple[int, int, float]:
        band = bisect_left(across, -line.baseline) + bisect_right(across, -line.baseline)
        return band, column[line], -round(line.baseline)

    return sorted(page, key=place)


def columns_of(page: list[Line]) -> list[list[Line]]:
    """A page in reading order, cut wherever the reader's eye goes back up."""
    columns = [page[:1]]
    for above, line in pairwise(page):
        if line.baseline - above.baseline > 2 * max(line.size, above.size):
            columns.append([])
        columns[-1].append(line)
    return columns
