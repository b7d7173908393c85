"""Project Gutenberg's header and licence, which would make any two of its books look alike."""

import re

REACH = 40_000  # characters from either end; the longest licence has half as many
_LINE = r"(?<![^\r\n])[ \t]*"
_START = re.compile(
    rf"{_LINE}(\*{{3}} ?START OF (THE|THIS) (COPYRIGHTED )?PROJECT GUTENBERG[^*]{{0,400}}\*{{3}}"
    r"|\*END\*? ?THE SMALL PRINT[^\r\n]*)",
    re.IGNORECASE,
)
_CREDIT = re.compile(
    r"\s*(Produced by|(This )?E-?text (was )?(prepared|produced) by|Transcribed from)"
    r"[^\r\n]{0,400}((\r\n?|\n)[^\r\n]{1,100}){0,6}(?=\r\n\r\n|\n\n|\r\r)"
)
_END = re.compile(rf"{_LINE}(\*{{3}} ?END|End|END) (?i:of (the |this )?(copyrighted )?Project Gutenberg)")
_TITLE = re.compile(rf"{_LINE}Title: *([^\r\n]+)")


def body_of(text: str) -> tuple[int, int]:
    """The span between the project's own marker lines, or the whole of a text that has none."""
    tail = max(0, len(text) - REACH)
    start = _START.search(text, 0, REACH) if _mentions(text, 0) else None
    first = (_CREDIT.match(text, start.end()) or start).end() if start else 0
    end = _END.search(text, max(first, tail)) if _mentions(text, tail) else None
    # An essay may quote a marker on a line of its own. A book has both, or opens with the project's name.
    if not (start and end):
        opens_as_a_book = "project gutenberg" in text[:150].lower()
        first = first if opens_as_a_book else 0
        end = end if end and "***" in text[end.start() : end.start() + 400] and not start else None
    return first, end.start() if end else len(text)


def title_of(header: str) -> str:
    return found[1].strip() if (found := _TITLE.search(header)) else ""


def _mentions(text: str, start: int) -> bool:
    return any(text.find(name, start, start + REACH) >= 0 for name in ("GUTENBERG", "Project Gutenberg"))
