"""The two classic methods, which rank authors but cannot say "none of these": Delta and the committee."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from inkseam.attribution import wording
from inkseam.attribution.decisions import FEWEST_WORDS
from inkseam.attribution.results import Candidate, Finding, Vote
from inkseam.attribution.shelf import sampled
from inkseam.features.families import FAMILIES
from inkseam.features.table import Table, frequency_table, table_like
from inkseam.reading.document import Document
from inkseam.settings import Selection, Settings
from inkseam.similarity.measures import MEASURES, apart
from inkseam.text.arrays import Floats, Indices
from inkseam.text.tokens import Tokens
from inkseam.workers import running_on

COMMITTEE = tuple(Selection(family, 100 if family == "words" else 1000) for family in FAMILIES)
COMMITTEE_READS = 4_000_000  # tokens of the known texts; far more than plain frequencies need to settle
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
        with running_on(workers=1):  # one text's sections merit neither threads nor a progress bar
            rows = table_like(self.table, passages, self.selection).percentages
        return np.round(1 - apart(self.origin + self.unit * rows, self.profiles, self.measure), DIGITS)


class Ballot:
    """The vote of `method`, or of both methods for the default one to show."""

    def __init__(self, known: Sequence[Document], method: str, selection: Selection) -> None:
        known = sorted(known, key=lambda document: document.path)
        authors, author_of = np.unique(np.array([d.author for d in known], object), return_inverse=True)
        self._method, self._authors, self._voters = method, authors.tolist(), []
        texts = [document.tokens for document in known]
        if method != "delta":
            read = sampled(texts, author_of, COMMITTEE_READS)
            some = list(read.values()), author_of[list(read)]
            self._voters += [_voter(chosen.features, chosen, "cosine", *some) for chosen in COMMITTEE]
        if method != "committee":
            measure = selection.measure if isinstance(selection, Settings) else Settings.measure
            self._voters.append(_voter("delta", selection, measure, texts, author_of))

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
    name: str, selection: Selection, measure: str, texts: Sequence[Tokens], author_of: Indices
) -> Voter:
    table, scale = frequency_table(texts, selection), MEASURES[measure].scale
    pooled = table.pooled(np.flatnonzero(author_of == author).tolist() for author in np.unique(author_of))
    width = len(table.keys)
    scaled = scale(np.vstack([np.zeros(width), np.ones(width), pooled.percentages]), table.percentages)
    return Voter(name, selection, measure, pooled, scaled[0], scaled[1] - scaled[0], scaled[2:])
