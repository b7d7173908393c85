"""Finding a mark's words in a text that has changed. `scripts/review/anchors.js` is the browser's twin.

Only letters and digits are compared, so that spaces, line ends, hyphens and quotation marks may differ.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

RUN = 8  # letters that must agree in a row to count as the same
OPENING = 48  # letters of the marked sentence, at most; half of them must remain
FEWEST = 12  # letters that can tell a place at all
TELLING = 40  # letters that seldom agree by chance
SLACK = 60  # letters by which an edit may have shifted part of the words
MOST_TRIED = 20

_WORD = re.compile(r"[^\W_]+")
_BETWEEN_WORDS = re.compile(r"[\W_]+")
_PLAIN_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_STOP = re.compile(r"(?<=[.!?。])")

Seal = tuple[int, int]


@dataclass(frozen=True)
class Match:
    at: int  # the first of the mark's letters that remains, counted in letters
    lost: int  # how many are missing before it
    agreeing: int
    share: float  # of the letters around the mark that agree


def letters_of(text: str) -> str:
    # Most of what goes is ASCII, which bytes shed many times faster.
    return _BETWEEN_WORDS.sub("", text.encode().translate(None, _PLAIN_MARKS).decode())


class Manuscript:
    """The analysed part of a text, which starts at `start`. Marks are drawn to the sorted `places`.

    `seals` are all that will be looked for, so that one pass finds them.
    """

    def __init__(self, text: str, start: int, places: Sequence[int], seals: Collection[Seal] = ()) -> None:
        self.text, self.start, self._places, self._seals = text, start, places, seals

    @cached_property
    def letters(self) -> str:
        return letters_of(self.text)

    def find_words(self, before: str, after: str, offset: int) -> Match | None:
        """The place that is most like the one between `before` and `after`; of equals, the nearest."""
        cut, wanted = len(letters_of(before)), letters_of(before + after)
        if len(wanted) < FEWEST:
            return None
        near, opening = self._letter_at(offset) - cut, _opening(after)
        # Each run of letters near the mark votes for where the whole would begin.
        votes = Counter(_occurrences(self.letters, wanted)) or Counter(
            hit - first
            for first in range(max(0, cut - 3 * RUN), min(cut + opening, len(wanted) - RUN + 1), RUN // 2)
            for hit in _occurrences(self.letters, wanted[first : first + RUN])
        )
        tried = sorted(votes, key=lambda begin: (-votes[begin], abs(begin - near), begin))[:MOST_TRIED]
        matches = filter(None, (self._compare(wanted, cut, opening, begin) for begin in tried))
        return max(matches, key=lambda match: match.agreeing, default=None)

    def find_seal(self, seal: Seal, offset: int) -> Match | None:
        """A place whose following letters are the sealed ones. Those before it make the match whole."""
        hits = [(before != seal[0], at) for at, before, after in self._sealed if after == seal[1]]
        if not hits:
            return None
        differs, at = min(hits, key=lambda hit: (hit[0], abs(hit[1] - self._letter_at(offset))))
        return Match(at, 0, TELLING, 0.5 if differs else 1.0)

    def may_hold(self, before: str, after: str) -> bool:
        """A quick test, which spares most texts of a corpus the search."""
        wanted = letters_of(before)[-TELLING:] + letters_of(after)[:OPENING]
        return any(wanted[at : at + 2 * RUN] in self.letters for at in range(0, len(wanted) - RUN, 2 * RUN))

    def offset_of(self, match: Match) -> int:
        """The start of the match's sentence, if only punctuation or reworded letters stand between."""
        starts, counts = self._words
        word = bisect_right(counts, match.at) - 1
        offset = self.start + starts[word] + match.at - counts[word]
        earlier = bisect_right(self._places, offset)
        reworded = match.lost and match.lost + FEWEST
        if earlier and match.at - self._letter_at(self._places[earlier - 1]) <= reworded:
            return self._places[earlier - 1]
        return offset

    def _compare(self, wanted: str, cut: int, opening: int, begin: int) -> Match | None:
        low = max(0, begin - SLACK)
        window = self.letters[low : max(0, begin + len(wanted) + SLACK)]
        runs = [first for first in range(len(wanted) - RUN + 1) if wanted[first : first + RUN] in window]
        agreeing = {at for first in runs for at in range(first, first + RUN)}
        kept = agreeing.intersection(range(cut, cut + opening))
        if not kept or 2 * len(kept) < opening or len(agreeing) < min(TELLING, len(wanted) / 2):
            return None
        first = max(first for first in runs if first <= min(kept))
        hits = (low + hit for hit in _occurrences(window, wanted[first : first + RUN]))
        hit = min(hits, key=lambda hit: abs(hit - first - begin))
        return Match(hit + min(kept) - first, min(kept) - cut, len(agreeing), len(agreeing) / len(wanted))

    def _letter_at(self, offset: int) -> int:
        """How many letters are in the words that start before an offset."""
        starts, counts = self._words
        return counts[bisect_left(starts, offset - self.start)]

    @cached_property
    def _words(self) -> tuple[list[int], list[int]]:
        """Where each word starts, and how many letters come before it."""
        spans = [word.span() for word in _WORD.finditer(self.text)]
        return [start for start, _ in spans], [0, *accumulate(end - start for start, end in spans)]

    @cached_property
    def _sealed(self) -> list[list[int]]:
        from inkseam.report.seals import find_seals

        return find_seals(self.letters, [after for _, after in self._seals])


def _opening(after: str) -> int:
    """How many letters stand for the mark itself: its sentence, or two if that is very short."""
    lengths = list(accumulate(len(letters_of(sentence)) for sentence in _STOP.split(after)))
    return min(OPENING, next((length for length in lengths if length >= FEWEST), lengths[-1]))


def _occurrences(text: str, piece: str) -> Iterator[int]:
    at = text.find(piece)
    while at >= 0:
        yield at
        at = text.find(piece, at + 1)
