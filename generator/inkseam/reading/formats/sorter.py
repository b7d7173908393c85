"""Where a reader puts each piece of a file's text: in the body, or aside with a reason.

Pieces hold stand-ins for breaks and headings, so that the markup's own white space can be collapsed.
The stand-ins are code points that Unicode reserves for such use.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from inkseam.reading.document import Notice
from inkseam.reading.formats import Extract
from inkseam.reading.headings import Heading

PARAGRAPH, LINE = "\ufdd0", "\ufdd1"
JOIN = "\ufdd2"  # closes up the white space around it
MEND = "\ufdd3"  # also takes the hyphen and the line break of a word that goes on
HEADINGS = "".join(map(chr, range(0xFDE1, 0xFDEA)))
UNSAID = ""  # the reason for what is markup and no text, such as a field's code

_HEADING = re.compile(f"[{HEADINGS}]")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}][^\s{PARAGRAPH}{LINE}{_UNSPACED}]*")
_AFTER_BREAK = re.compile(rf"[\s{LINE}]*")


def heading(level: int) -> str:
    """Makes a heading of its paragraph. In an empty one, it opens a division without a title."""
    return HEADINGS[min(max(level, 1), len(HEADINGS)) - 1]


def words_in(text: str) -> int:
    return _WORD.subn("", text)[1]


class Sorter:
    def __init__(self) -> None:
        self.body: list[str] = []
        self.aside: defaultdict[str, list[str]] = defaultdict(list)
        self.amounts: Counter[str] = Counter()  # of what was counted elsewhere
        self.notices: list[Notice] = []

    def set_aside(self, reason: str, text: str) -> None:
        self.aside[reason] += text, PARAGRAPH

    def take_in(self, part: Extract) -> str:
        """Take over the amounts of a part that was read on its own, and give its text with stand-ins."""
        self.amounts.update(part.set_aside)
        self.notices += part.notices
        pieces, done = [PARAGRAPH], 0
        for one in part.headings:
            pieces += part.text[done : one.start], heading(one.level), PARAGRAPH * (one.start == one.end)
            done = one.start
        return "".join([*pieces, part.text[done:], PARAGRAPH]).replace("\n\n", PARAGRAPH).replace("\n", LINE)

    def extract(self, mend: Callable[[str], str] = str, **about: Any) -> Extract:
        """`mend` has the last word on the body, once its lines are written out."""
        counted = Counter({reason: words_in("".join(text)) for reason, text in self.aside.items() if reason})
        amounts = +counted
        amounts.update(self.amounts)
        text, headings = _written_out(mend("\n\n".join(paragraphs("".join(self.body)))))
        return Extract(text, set_aside=dict(amounts), headings=headings, notices=tuple(self.notices), **about)


def paragraphs(text: str) -> list[str]:
    """With white space collapsed and lines written out. The stand-ins for headings stay."""
    if JOIN in text:
        text = "".join(piece.strip() for piece in text.split(JOIN))
    if MEND in text:
        *starts, last = (_AFTER_BREAK.sub("", piece, 1) for piece in text.split(MEND))
        text = "".join(
            [
                *(
                    start.replace(LINE, f"{LINE} ").rstrip(f" \t\r\n{LINE}").rstrip("-‐¬\u00ad")
                    for start in starts
                ),
                last,
            ]
        )
    found = (
        "\n".join(filter(None, map(collapsed, part.split(LINE)))) if LINE in part else collapsed(part)
        for part in text.split(PARAGRAPH)
        if part and not part.isspace()
    )
    return list(filter(None, found))


def collapsed(text: str) -> str:
    text = text.replace("\n", " ").strip()
    return text if text.isprintable() and "  " not in text else " ".join(text.split())  # which is slow


def level_of(paragraph: str) -> int:
    """0 if it is no heading."""
    return HEADINGS.index(found[0]) + 1 if (found := _HEADING.search(paragraph)) else 0


def _written_out(text: str) -> tuple[str, tuple[Heading, ...]]:
    if not any(mark in text for mark in HEADINGS):
        return text, ()
    kept, headings, at, untitled = [], [], 0, 0
    for paragraph in text.split("\n\n"):
        level = 0 if paragraph.isascii() else level_of(paragraph)
        if level:
            paragraph = "\n".join(filter(None, map(collapsed, _HEADING.sub("", paragraph).split("\n"))))
        if not paragraph:
            untitled = min(untitled or level, level)
            continue
        if untitled and not 0 < level <= untitled:
            headings.append(Heading(at, at, untitled))
        if level:
            headings.append(Heading(at, at + len(paragraph), level))
        kept.append(paragraph)
        at, untitled = at + len(paragraph) + 2, 0
    return "\n\n".join(kept), tuple(headings)
