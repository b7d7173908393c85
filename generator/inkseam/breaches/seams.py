"""Changes of typography. They show that text was pasted or typed apart, and never count as a breach."""

from collections.abc import Iterator, Sequence

import numpy as np

from inkseam.breaches.results import Seam
from inkseam.text.arrays import Codes, Indices, code_points, firsts
from inkseam.text.paragraphs import CLOSING_MARKS, WIDEST_WRAP
from inkseam.text.tokens import Tokens
from inkseam.text.vocabulary import keys_of

SHORTEST_RUN = 4  # uses in a row that make a style
PURITY = 0.85  # the share of uses on each side that must follow that side's style
_QUOTE, _DASH, _STOP = (keys_of(mark) for mark in '"—.')
_QUOTES = {"straight": '"', "curly": "“", "low": "„", "angled": "«»", "single": "'‘"}
_DASHES = {"hyphens": "-", "en dashes": "–", "em dashes": "—"}
Uses = tuple[Indices, Indices, Sequence[str]]  # ascending offsets, the style of each, and the styles' names


def seams(text: str, tokens: Tokens) -> tuple[Seam, ...]:
    codes = code_points(text + "\n\n")  # so that looking past the last stop is safe
    habits = {
        "quotation marks": _quotes(codes, tokens),
        "dashes": _by_character(codes, tokens.starts[_places(tokens, _DASH)], _DASHES),
        "spaces after a full stop": _spacing(codes, tokens),
        "line wrapping": _wrapping(codes, tokens),
    }
    found = [seam for what, uses in habits.items() for seam in _changes(what, *uses)]
    return tuple(sorted(found, key=lambda seam: seam.offset))


def _changes(what: str, offsets: Indices, styles: Indices, names: Sequence[str]) -> Iterator[Seam]:
    """Where one style gives way to another, and neither is a mere quotation within the other."""
    heads = np.flatnonzero(firsts(styles))
    if len(heads) < 2:
        return
    heads = heads[np.diff(heads, append=len(styles)) >= max(SHORTEST_RUN, min(len(styles) // 25, 40))]
    heads = heads[firsts(styles[heads])]
    sections = np.split(styles, heads[1:])
    pure = [
        np.mean(section == styles[head]) >= PURITY for section, head in zip(sections, heads, strict=False)
    ]
    for number in range(1, len(heads)):
        if pure[number - 1] and pure[number]:
            before, after = styles[heads[number - 1 : number + 1]]
            yield Seam(int(offsets[heads[number]]), what, names[before], names[after])


def _places(tokens: Tokens, key: np.ndarray) -> Indices:
    return np.flatnonzero(tokens.ids[:-1] == tokens.vocabulary.find(key))


def _by_character(codes: Codes, offsets: Indices, styles: dict[str, str]) -> Uses:
    matches = np.array([(codes[offsets, None] == code_points(marks)).any(1) for marks in styles.values()])
    return offsets[matches.any(0)], matches.argmax(0)[matches.any(0)], list(styles)


def _quotes(codes: Codes, tokens: Tokens) -> Uses:
    places = _places(tokens, _QUOTE)
    offsets = tokens.starts[places]
    opening = (tokens.ends[places] == tokens.starts[places + 1]) & (codes[offsets - 1] <= ord(" "))
    return _by_character(codes, offsets[opening | (codes[offsets] == ord("«"))], _QUOTES)


def _spacing(codes: Codes, tokens: Tokens) -> Uses:
    places = _places(tokens, _STOP)
    places = places[np.diff(places, prepend=-9) > 4]  # not initials
    ends, previous = tokens.ends[places], places - 1
    ends = ends[(codes[ends] == ord(" ")) & (tokens.ends[previous] - tokens.starts[previous] > 3)]
    ends = ends[(codes[ends + 1] > ord(" ")) | (codes[np.minimum(ends + 2, len(codes) - 1)] > ord(" "))]
    ends = ends[codes[ends + 1] >= ord(" ")]
    return ends, (codes[ends + 1] == ord(" ")).astype(int), ("one", "two")


def _wrapping(codes: Codes, tokens: Tokens) -> Uses:
    """A line that breaks off in mid-sentence is a use, and so is each wrap's worth of a very long one."""
    ends = np.flatnonzero(codes[: tokens.ends[-1]] == ord("\n"))
    ends = np.append(ends[ends > tokens.starts[0]], tokens.ends[-1])
    starts = np.append(tokens.starts[0], ends[:-1] + 1)
    last = tokens.ids[np.searchsorted(tokens.starts, ends.astype(np.int32)) - 1]
    broken = (tokens.vocabulary.columns(CLOSING_MARKS)[last] < 0) & (ends - starts > 50)
    unwrapped = ends - starts > WIDEST_WRAP
    uses = np.where(unwrapped, (ends - starts) // 80, broken)
    return np.repeat(starts, uses), np.repeat(unwrapped.astype(int), uses), ("wrapped", "unwrapped")
