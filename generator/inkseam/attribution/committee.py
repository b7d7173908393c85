"""The committee: each family of features ranks the candidates, and their places are summed."""

from collections.abc import Sequence

import numpy as np

from inkseam.attribution.ranking import DIGITS, Ranking, voter
from inkseam.attribution.sampling import by_author, sampled
from inkseam.features.families import FAMILIES
from inkseam.reading.document import Document
from inkseam.settings import Selection, Settings
from inkseam.text.arrays import Floats
from inkseam.text.tokens import Tokens

MEMBERS = tuple(Selection(family, 100 if family == "words" else 1000) for family in FAMILIES)
READS = 4_000_000  # tokens of the known texts; far more than plain frequencies need to settle


class Committee(Ranking):
    title = "The committee"

    def __init__(
        self, known: Sequence[Document], settings: Settings, reference: Sequence[Document] = ()
    ) -> None:
        self.authors, documents, author_of = by_author(known)
        texts = [document.tokens for document in documents]
        read = sampled(texts, author_of, READS)
        some = list(read.values()), author_of[list(read)]
        self._voters = [voter(member.features, member, "cosine", *some) for member in MEMBERS]

    def scores(self, passages: Sequence[Tokens]) -> dict[str, Floats]:
        scores = {member.name: member.scores(passages) for member in self._voters}
        return scores | {"committee": np.round(np.sum([points(s) for s in scores.values()], 0), DIGITS)}


def points(scores: Floats) -> Floats:
    """1 for first place, 1/2 for second, 1/4 for third and so on. Equals take the same place."""
    return 0.5 ** np.array([np.searchsorted(np.sort(-row), -row) for row in scores])
