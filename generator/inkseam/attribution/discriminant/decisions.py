"""From probabilities to a status, and to likelihood ratios no larger than the validation can bear."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkseam.attribution.discriminant.calibration import prior
from inkseam.attribution.results import Candidate, Status
from inkseam.attribution.wording import support
from inkseam.text.arrays import Floats, Indices, Mask

FEWEST_WORDS = 100  # of a questioned text
FEWEST_KNOWN = 1_000  # words, for a candidate to be named
BRIEF = (FEWEST_WORDS, 700), (0.85, 0.5)  # the least bar for naming falls as a text grows, between these
LEAD = 2  # a named candidate is at least this many times as probable as the next
DIGITS = 4


@dataclass(frozen=True, eq=False)
class Rules:
    authors: tuple[str, ...]
    known_words: Floats
    lengths: Floats  # in words, ascending
    bars: Floats  # the probability that a name must exceed at each of those lengths
    nobody: float  # the probability of an unknown writer from which the verdict is none of these
    least_ratio: float
    most_ratio: float
    may_name: bool = True
    doubtful: frozenset[str] = frozenset()  # authors who are never named

    @property
    def prior_odds(self) -> float:
        return 1 / (1 / prior(len(self.authors)) - 1)

    @cached_property
    def _nameable(self) -> Mask:
        sound = np.array([author not in self.doubtful for author in self.authors])
        return self.may_name & sound & (self.known_words >= FEWEST_KNOWN)

    def bounded(self, chances: Floats) -> Floats:
        """No candidate's probability may imply more than the largest ratio."""
        return np.minimum(chances, 1 / (1 + 1 / (self.most_ratio * self.prior_odds)))

    def bar(self, words: Indices | int) -> Floats:
        bars = np.interp(np.log1p(words), np.log1p(self.lengths), self.bars)
        return np.maximum(bars, np.interp(words, *BRIEF))

    def names(self, chances: Floats, words: Indices) -> Mask:
        """Whether the first candidate is named, for passages x candidates."""
        second, first = np.sort(np.c_[np.zeros(len(chances)), chances], 1)[:, -2:].T
        enough = (words >= FEWEST_WORDS) & self._nameable[chances.argmax(1)]
        return enough & (first > self.bar(words)) & (first >= LEAD * second)

    def status(self, chances: Floats, words: int) -> Status:
        if words < FEWEST_WORDS:
            return "too-short"
        if self.names(chances[None], np.array([words]))[0]:
            return "named"
        unlike = 1 - chances.sum() >= self.nobody
        return "none-of-these" if unlike and self.known_words.min() >= FEWEST_KNOWN else "undecided"

    def ranking(self, chances: Floats, most: int | None = None) -> tuple[Candidate, ...]:
        """Best first. Probabilities are rounded down, so that they never sum to more than 1."""
        order = np.argsort(-chances, kind="stable")[:most]
        shown = np.floor(chances[order] * 10**DIGITS + 1e-6) / 10**DIGITS
        ratios = np.clip(chances / (1 - chances) / self.prior_odds, self.least_ratio, self.most_ratio)
        rounded = [float(f"{ratio:.2g}") for ratio in ratios[order].tolist()]
        return tuple(
            Candidate(self.authors[author], chance, ratio, support(ratio))
            for author, chance, ratio in zip(order.tolist(), shown.tolist(), rounded, strict=True)
        )
