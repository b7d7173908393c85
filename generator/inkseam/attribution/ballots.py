"""The two classic methods, which rank authors but cannot say "none of these": Delta and the committee."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from inkseam.attribution import wording
from inkseam.attribution.chunks import excerpt
from inkseam.attribution.decisions import FEWEST_WORDS
from inkseam.attribution.results import Candidate, Finding, Vote
from inkseam.features.families import FAMILIES
from inkseam.features.table import Table, frequency_table, table_like
from inkseam.reading.document import Document
from inkseam.settings import Selection, Settings
from inkseam.similarity.measures import MEASURES, apart
from inkseam.text.arrays import Floats
from inkseam.text.tokens import Tokens

COMMITTEE = tuple(Selection(family, 100 if family == "words" else 1000) for family in FAMILIES)
COMMITTEE_READS = 6_000_000  # tokens of the known texts; far more than plain frequencies need to settle
SECTION = 1_000  # words
MOST_SECTIONS = 100
DIGITS = 6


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
        rows = table_like(self.table, passages, self.selection).percentages
        return np.round(1 - apart(self.origin + self.unit * rows, self.profiles, self.measure), DIGITS)


class Ballot:
    """The vote of `method`, or of both methods for the default one to show."""

    def __init__(self, known: Sequence[Document], method: str, selection: Selection) -> None:
        self._method, groups = method, dict[str, list[int]]()
        for number, document in enumerate(known):
            groups.setdefault(document.author or "", []).append(number)
        self._authors = sorted(groups)
        texts, rows = [d.tokens for d in known], [groups[author] for author in self._authors]
        self._voters = []
        if method != "delta":
            share = COMMITTEE_READS / sum(map(len, texts))
            read = [excerpt(text, max(share * len(text), COMMITTEE_READS / len(texts))) for text in texts]
            self._voters += [_voter(chosen.features, chosen, "cosine", read, rows) for chosen in COMMITTEE]
        if method != "committee":
            measure = selection.measure if isinstance(selection, Settings) else Settings.measure
            self._voters.append(_voter("delta", selection, measure, texts, rows))

    def votes(self, tokens: Tokens, most: int | None = None) -> tuple[Vote, ...]:
        """Each variable's ranking, cut to `most` candidates, with its count of the text's sections."""
        parts = sections(tokens)
        return tuple(
            Vote(name, self._ranking(scores[0], most), self._count(scores[-len(parts) :]))
            for name, scores in self._scores([tokens, *parts] if len(parts) > 1 else parts).items()
        )

    def find(self, tokens: Tokens, most: int | None = None) -> Finding:
        """The verdict on a passage that has words, with its `most` likely candidates."""
        scores = self._scores([tokens])[self._method][0]
        ranking = self._ranking(scores, most)
        level = [self._authors[author] for author in np.flatnonzero(scores == scores.max())]
        if tokens.word_count < FEWEST_WORDS:
            return Finding("too-short", wording.too_short(tokens.word_count, FEWEST_WORDS), ranking)
        if len(scores) == 1:
            return Finding("undecided", wording.unopposed(level[0]), ranking)
        if len(level) > 1:
            return Finding("undecided", wording.tied(level), ranking)
        return Finding("named", wording.nearest(self._method, level[0]), ranking)

    def _scores(self, passages: Sequence[Tokens]) -> dict[str, Floats]:
        scores = {voter.name: voter.scores(passages) for voter in self._voters}
        if members := [points(found) for name, found in scores.items() if name != "delta"]:
            scores["committee"] = np.round(np.sum(members, 0), DIGITS)
        return scores

    def _ranking(self, scores: Floats, most: int | None) -> tuple[Candidate, ...]:
        order = np.argsort(-scores, kind="stable")[:most].tolist()
        return tuple(Candidate(self._authors[author], score=float(scores[author])) for author in order)

    def _count(self, scores: Floats) -> dict[str, int]:
        """Sections by nearest author. One that ties counts for nobody."""
        clear = (scores == scores.max(1, keepdims=True)).sum(1) == 1
        return dict(Counter(self._authors[author] for author in scores.argmax(1)[clear]).most_common())


def points(scores: Floats) -> Floats:
    """1 for first place, 1/2 for second, 1/4 for third and so on. Equals take the same place."""
    return 0.5 ** np.array([np.searchsorted(np.sort(-row), -row) for row in scores])


def sections(tokens: Tokens) -> list[Tokens]:
    """The text in equal parts of about 1,000 words, or in 100 longer ones."""
    count = min(MOST_SECTIONS, max(1, round(tokens.word_count / SECTION)))
    edges = (np.arange(count + 1) * len(tokens) // count).tolist()
    return [tokens[start:end] for start, end in pairwise(edges)]


def _voter(
    name: str, selection: Selection, measure: str, texts: Sequence[Tokens], rows: list[list[int]]
) -> Voter:
    table, scale = frequency_table(texts, selection), MEASURES[measure].scale
    pooled, width = table.pooled(rows), len(table.keys)
    scaled = scale(np.vstack([np.zeros(width), np.ones(width), pooled.percentages]), table.percentages)
    return Voter(name, selection, measure, pooled, scaled[0], scaled[1] - scaled[0], scaled[2:])
