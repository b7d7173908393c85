"""Printed lines to running text: page furniture and footnotes go, and paragraphs come back."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from inkseam.reading.formats.hyphens import rejoin

FOOT = 300  # points; notes start below this
_PAGE_NUMBER = re.compile(r"\W*((?i:page|p\.|seite|s\.) *)?(\d{1,4}|[ivx]{1,6})( *(/|of|von) *\d+)?\W*")
_NOTE = re.compile(r"(\d{1,3}|[*†‡])")
_CLOSED = re.compile(r"([.!?…:—。！？؟।]|--)[\"'”’»«“)\]]*$")


class Line(NamedTuple):
    """Distances are in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float  # the type size


def running_text(pages: list[list[Line]]) -> tuple[str, tuple[str, ...]]:
    """The text with a blank line between paragraphs, and the names of what was left out."""
    pages = [_whole_lines(page) for page in pages]
    unframed = _without_furniture(pages)
    size = median([line.size for page in unframed for line in page] or [0])
    bodies = [_without_notes(page, size) for page in unframed]
    left_out = ("notes",) * (bodies != unframed) + ("running heads and page numbers",) * (unframed != pages)
    return re.sub(r"(?<!\n)\n(?!\n)", " ", rejoin(_paragraphs(bodies))), left_out


def _whole_lines(page: list[Line]) -> list[Line]:
    """Some programs draw one line in several pieces, even inside a word."""
    lines = page[:1]
    for piece in page[1:]:
        last = lines[-1]
        if abs(piece.baseline - last.baseline) < 1 and -1 < (gap := piece.left - last.right) < piece.size:
            space = " " if gap > 0.15 * piece.size else ""
            lines[-1] = last._replace(text=last.text + space + piece.text, right=piece.right)
        else:
            lines.append(piece)
    return lines


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """The pages without page numbers, and without the rows at their edges whose words mostly recur.

    Judging a row over all pages catches a head that changes with the chapter, and spares a chapter's
    heading, which shares its row with the ordinary first lines of other pages.
    """
    levels = [sorted({round(line.baseline) for line in page}) for page in pages]
    sizes = Counter(round(line.baseline) for page in pages for line in page)
    wordings = Counter(
        (round(line.baseline), re.sub(r"[\d\s]+", "", line.text))
        for page, rows in zip(pages, levels, strict=True)
        for line in page
        if round(line.baseline) in (*rows[:2], *rows[-2:])
    )
    recurring: Counter[int] = Counter()
    for (level, _), count in wordings.items():
        recurring[level] += count if count > 1 else 0
    heads = {level for level, count in recurring.items() if count > max(sizes[level] / 2, len(pages) / 4)}

    def is_text(line: Line, rows: list[int]) -> bool:
        level = round(line.baseline)
        if level in (rows[0], rows[-1]) and _PAGE_NUMBER.fullmatch(line.text):
            return False
        return level not in heads or level not in (*rows[:2], *rows[-2:])

    return [[line for line in page if is_text(line, rows)] for page, rows in zip(pages, levels, strict=True)]


def _without_notes(page: list[Line], size: float) -> list[Line]:
    """A page without the numbered notes at its foot, or the numbers in the text that point to them.

    A note is in small print, or opens with a small raised number at the margin.
    """
    small = len(page)
    while small and page[small - 1].size < 0.92 * size:
        small -= 1
    raised = [at for at, line in enumerate(page) if line.size < 0.75 * size and _NOTE.fullmatch(line.text)]
    openers = [at for at in raised if 0 < at < len(page) - 1 and _opens_note(*page[at - 1 : at + 2])]
    starts = [*openers, *range(small or len(page), len(page))]
    marks = {at: mark[0] for at in starts if (mark := _NOTE.match(page[at].text))}
    if not marks:
        return page
    page = [line for at, line in enumerate(page[: min(marks)]) if at not in raised]
    pointer = re.compile(rf"(?<=[^\s\d])({'|'.join(map(re.escape, marks.values()))})(?!\w)")
    return [line._replace(text=pointer.sub("", line.text)) for line in page]


def _opens_note(above: Line, mark: Line, line: Line) -> bool:
    beside = 0 < mark.baseline - line.baseline < line.size and mark.left < line.left
    return beside and above.baseline - line.baseline > 1.5 * line.size and mark.baseline < FOOT


def _paragraphs(pages: list[list[Line]]) -> str:
    """The lines, with a blank one wherever a gap, an indent or a short line shows a new paragraph."""
    lines = [line for page in pages for line in page]
    if not lines:
        return ""
    steps = sorted(step for page in pages for a, b in pairwise(page) if (step := a.baseline - b.baseline) > 1)
    leading = min(steps[len(steps) // 5] if steps else 0, 2.2 * median(line.size for line in lines))
    full_width = sorted(line.right - line.left for line in lines)[len(lines) * 9 // 10]
    pieces = [lines[0].text]
    indents = [
        _is_indented(line, page[max(0, at - 3) : at + 4]) for page in pages for at, line in enumerate(page)
    ]
    for (above, line), indent in zip(pairwise(lines), indents[1:], strict=True):
        step, closed = above.baseline - line.baseline, bool(_CLOSED.search(above.text))
        next_word = (line.right - line.left) * (len(line.text.partition(" ")[0]) + 1) / len(line.text)
        room = full_width - (above.right - above.left) - next_word
        gap = step > 1.2 * leading and (closed or room > 0 or not line.text[:1].islower())
        opens = gap or (closed and (indent or room > (2 * line.size if step > 0 else 0)))
        if above.text.endswith(("-", "‐")) and not above.text.endswith("--"):
            pieces += ["" if line.text.startswith("-") else "\n", line.text]  # `--` may be cut in two
        else:
            pieces += ["\n\n" if opens else "\n", line.text]
    return "".join(pieces)


def _is_indented(line: Line, neighbours: list[Line]) -> bool:
    return any(0.6 * line.size < line.left - other.left < 5 * line.size for other in neighbours)
