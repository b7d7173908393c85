"""What the classic methods share. They rank authors, but cannot say "none of these"."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from inkseam.attribution import wording
from inkseam.attribution.protocol import Attributor
from inkseam.attribution.results import FEWEST_WORDS, Candidate, Finding, Vote
from inkseam.features.table import Table, frequency_table, table_like
from inkseam.runtime.workers import running_on
from inkseam.settings import Selection
from inkseam.similarity.measures import MEASURES, apart
from inkseam.text.arrays import Floats, Indices
from inkseam.text.tokens import Tokens

SECTION = 1_000  # words
MOST_SECTIONS = 100
DIGITS = 6


class Ranking(Attributor):
    """A method that scores each candidate by one variable or more. The last of them decides."""

    title: str
    authors: list[str]

    @property
    def writers(self) -> int:
        """How many it compares."""
        return len(self.authors)

    @abstractmethod
    def scores(self, passages: Sequence[Tokens]) -> dict[str, Floats]:
        """Passages x authors for each variable; the best is the highest."""

    def votes(self, tokens: Tokens, most: int | None = None) -> tuple[Vote, ...]:
        """Each variable's ranking, cut to `most` candidates, with its count of the text's sections."""
        parts = sections(tokens)
        return tuple(
            Vote(name, self._ranking(scores[0], most), self._count(scores[-len(parts) :]))
            for name, scores in self.scores([tokens, *parts] if len(parts) > 1 else parts).items()
        )

    def find(self, tokens: Tokens, most: int | None = None) -> Finding:
        """The verdict on a passage that has words, with its `most` likely candidates."""
        *_, (scores,) = self.scores([tokens]).values()
        ranking = self._ranking(scores, most)
        level = [self.authors[author] for author in np.flatnonzero(scores == scores.max())]
        if tokens.word_count < FEWEST_WORDS:
            return Finding("too-short", wording.too_short(tokens.word_count), ranking)
        if self.writers == 1:
            return Finding("undecided", wording.unopposed(level[0]), ranking)
        if len(level) > 1:
            return Finding("undecided", wording.tied(level), ranking)
        return Finding("named", wording.nearest(self.title, level[0]), ranking)

    def _ranking(self, scores: Floats, most: int | None) -> tuple[Candidate, ...]:
        order = np.argsort(-scores, kind="stable")[:most].tolist()
        return tuple(Candidate(self.authors[author], score=float(scores[author])) for author in order)

    def _count(self, scores: Floats) -> dict[str, int]:
        """Sections by nearest author. One that ties counts for nobody."""
        clear = (scores == scores.max(1, keepdims=True)).sum(1) == 1
        return dict(Counter(self.authors[author] for author in scores.argmax(1)[clear]).most_common())


@dataclass(frozen=True, eq=False)
class Voter:
    name: str
    selection: Selection
    measure: str
    table: Table  # of the pooled authors
    origin: Floats  # with `unit`, the measure's scaling, which is linear in each feature
    unit: Floats
    profiles: Floats  # the authors, scaled

    def scores(self, passages: Sequence[Tokens]) -> Floats:
        """Passages x authors: 1 less the distance, so that the best is the highest."""
        with running_on(workers=1):  # one text's sections merit neither threads nor a progress bar
            rows = table_like(self.table, passages, self.selection).percentages
        return np.round(1 - apart(self.origin + self.unit * rows, self.profiles, self.measure), DIGITS)


def voter(
    name: str, selection: Selection, measure: str, texts: Sequence[Tokens], author_of: Indices
) -> Voter:
    table, scale = frequency_table(texts, selection), MEASURES[measure].scale
    pooled = table.pooled(np.flatnonzero(author_of == author).tolist() for author in np.unique(author_of))
    width = len(table.keys)
    scaled = scale(np.vstack([np.zeros(width), np.ones(width), pooled.percentages]), table.percentages)
    return Voter(name, selection, measure, pooled, scaled[0], scaled[1] - scaled[0], scaled[2:])


def sections(tokens: Tokens) -> list[Tokens]:
    """The text in equal parts of about 1,000 words, or in 100 longer ones."""
    count = min(MOST_SECTIONS, max(1, round(tokens.word_count / SECTION)))
    edges = (np.arange(count + 1) * len(tokens) // count).tolist()
    return [tokens[start:end] for start, end in pairwise(edges)]
