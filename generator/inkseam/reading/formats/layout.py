"""Printed lines to running text: page furniture and footnotes go, and paragraphs and headings come back."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import filterfalse, pairwise
from statistics import median

from inkseam.reading import reasons
from inkseam.reading.formats.columns import Line, columns_of, in_reading_order
from inkseam.reading.formats.hyphens import rejoin
from inkseam.reading.formats.sorter import HEADINGS, PARAGRAPH, Sorter, heading

FOOT = 300  # points; notes start below this
_PAGE_NUMBER = re.compile(r"\W*((?i:page|p\.|seite|s\.) *)?(\d{1,4}|[ivx]{1,6})( *(/|of|von) *\d+)?\W*")
_NOTE = re.compile(r"(\d{1,3}(?!\d)|[*†‡])")
_CLOSED = re.compile(r"([.!?…:—。！？؟।]|--)[\"'”’»«“)\]]*$")
_LEADER = re.compile(r"(?:\. ?){5}\s*\d+$")
_CAPITAL = re.compile(r"[\"“‘«]?[^\W\d]")

Bookmarks = Mapping[tuple[int, str], int]  # the level of each, by its page and its title


def running_text(pages: list[list[Line]], bookmarks: Bookmarks, into: Sorter) -> None:
    pages = [in_reading_order(_whole_lines(page)) for page in pages]
    size = median([line.size for page in pages for line in page] or [0])
    pages = _without_furniture(pages, size, into)
    pages = [_without_notes(_without_contents(page, into), size, into) for page in pages]
    pages = _with_headings(_with_drop_capitals(pages), size, bookmarks)
    into.body.append(rejoin(_paragraphs(pages)).replace("\n\n", PARAGRAPH))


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


def _without_furniture(pages: list[list[Line]], size: float, into: Sorter) -> list[list[Line]]:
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
        if rows[:2][-1] < level < rows[-2:][0] or line.size > 1.15 * size:
            return True
        if level in heads or (level in (rows[0], rows[-1]) and _PAGE_NUMBER.fullmatch(line.text)):
            into.set_aside(reasons.HEADS, line.text)
            return False
        return True

    return [[line for line in page if is_text(line, rows)] for page, rows in zip(pages, levels, strict=True)]


def _without_contents(page: list[Line], into: Sorter) -> list[Line]:
    """Without the lines in which dots lead to a page number, if there are several."""
    entries = [line for line in page if line.text[-1].isdigit() and _LEADER.search(line.text)]
    if len(entries) < 3:
        return page
    into.set_aside(reasons.CONTENTS, " ".join(line.text for line in entries))
    return _apart_from(entries, page)


def _apart_from(some: list[Line], lines: list[Line]) -> list[Line]:
    return list(filterfalse(set(some).__contains__, lines))


def _without_notes(page: list[Line], size: float, into: Sorter) -> list[Line]:
    """A page without the numbered notes at the foot of each column, or the numbers that point to them."""
    kept, marks = list[Line](), list[str]()
    for column in columns_of(page):
        found = _note_marks(column, size, len(column) < len(page))
        first = min(found, default=len(column))
        # Where the notes of two columns are drawn together, or text goes on under them, size tells.
        small = first < len(column) - 1 and column[first + 1].size < 0.92 * size
        notes = [line for line in column[first:] if not small or line.size < 0.92 * size]
        into.set_aside(reasons.NOTES, " ".join(line.text for line in notes))
        kept += column[:first] + _apart_from(notes, column[first:])
        marks += found.values()
    if not marks:
        return page
    pointer = re.compile(rf"(?<=[^\s\d])({'|'.join(map(re.escape, marks))})(?!\w)")
    return [line._replace(text=pointer.sub("", line.text)) for line in kept if not _is_raised(line, size)]


def _note_marks(column: list[Line], size: float, is_part: bool) -> dict[int, str]:
    """The marks that open notes, by line. A note is in small print, or has a raised number at the margin."""
    small = len(column)
    while small and column[small - 1].size < 0.92 * size:
        small -= 1
    if not small and not (is_part and column[0].baseline < FOOT):
        small = len(column)  # it is all in small print
    inner = range(1, len(column) - 1)
    openers = [at for at in inner if _is_raised(column[at], size) and _opens_note(*column[at - 1 : at + 2])]
    return {
        at: mark[0] for at in (*openers, *range(small, len(column))) if (mark := _NOTE.match(column[at].text))
    }


def _is_raised(line: Line, size: float) -> bool:
    return line.size < 0.75 * size and bool(_NOTE.fullmatch(line.text))


def _opens_note(above: Line, mark: Line, line: Line) -> bool:
    beside = 0 < mark.baseline - line.baseline < line.size and mark.left < line.left
    return beside and above.baseline - line.baseline > 1.5 * line.size and mark.baseline < FOOT


def _with_drop_capitals(pages: list[list[Line]]) -> list[list[Line]]:
    """Each large initial joined to its line. `A` and `I` may be words, and the text's other words tell."""
    words: Counter[str] = Counter()
    for page in pages:
        for at in reversed(range(len(page) - 1)):
            capital, line = page[at : at + 2]
            if capital.size < 1.8 * line.size or not _CAPITAL.fullmatch(capital.text):
                continue
            if -1 < line.left - capital.right < 2 * line.size and line.baseline > capital.baseline - 1:
                words = words or Counter(
                    re.findall(r"\w+", " ".join(x.text for p in pages for x in p).lower())
                )
                letter, rest = capital.text[-1].lower(), re.split(r"\W", line.text.lower())[0]
                space = " " if letter in "aio" and words[rest] - 1 > words[letter + rest] else ""
                page[at : at + 2] = [line._replace(text=capital.text + space + line.text, left=capital.left)]
    return pages


def _with_headings(pages: list[list[Line]], size: float, bookmarks: Bookmarks) -> list[list[Line]]:
    """Headings are the lines that bookmarks name or, failing those, the lines in larger type."""
    levels = {
        (number, at): level
        for number in {number for number, _ in bookmarks if number < len(pages)}
        for at, line in enumerate(pages[number])
        if (level := bookmarks.get((number, line.text)))
    }
    if len(levels) < 2:
        large = {
            (number, at): round(line.size)
            for number, page in enumerate(pages)
            for at, line in enumerate(page)
            if line.size > 1.15 * size
        }
        sizes = sorted(set(large.values()), reverse=True)
        rare = len(large) <= 2 + sum(map(len, pages)) / 3
        levels = {place: sizes.index(own) + 1 for place, own in large.items() if rare}
    for (number, at), level in levels.items():
        pages[number][at] = pages[number][at]._replace(text=heading(level) + pages[number][at].text)
    return pages


def _paragraphs(pages: list[list[Line]]) -> str:
    """The lines, with a blank one wherever a gap, an indent or a short line shows a new paragraph."""
    lines = [line for page in pages for line in page]
    if not lines:
        return ""
    steps = sorted(step for page in pages for a, b in pairwise(page) if (step := a.baseline - b.baseline) > 1)
    leading = min(steps[len(steps) // 5] if steps else 0, 2.2 * median(line.size for line in lines))
    full_width = sorted(line.right - line.left for line in lines)[len(lines) * 9 // 10]
    pieces = [lines[0].text]
    places = [(page, at) for page in pages for at in range(len(page))]
    for (above, line), (page, at) in zip(pairwise(lines), places[1:], strict=True):
        step, closed = above.baseline - line.baseline, bool(_CLOSED.search(above.text[-8:]))
        next_word = (line.right - line.left) * (len(line.text.partition(" ")[0]) + 1) / len(line.text)
        room = full_width - (above.right - above.left) - next_word
        gap = step > 1.2 * leading and (closed or room > 0 or not line.text[:1].islower())
        indent = closed and _is_indented(line, page[max(0, at - 3) : at + 4])
        opens = gap or (closed and (indent or room > (2 * line.size if step > 0 else 0)))
        if above.text[0] in HEADINGS or line.text[0] in HEADINGS:
            runs_on = above.text[0] == line.text[0] and 0 < step < 1.6 * line.size
            pieces += ["\n" if runs_on else "\n\n", line.text]
        elif above.text.endswith(("-", "‐")) and not above.text.endswith("--"):
            pieces += ["" if line.text.startswith("-") else "\n", line.text]  # `--` may be cut in two
        else:
            pieces += ["\n\n" if opens else "\n", line.text]
    return "".join(pieces)


def _is_indented(line: Line, neighbours: list[Line]) -> bool:
    return any(0.6 * line.size < line.left - other.left < 5 * line.size for other in neighbours)
