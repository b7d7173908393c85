"""General Impostors (Koppel and Winter 2014), with the min-max measure of Kestemont et al. (2016).

A candidate's score is the share of trials in which the text is nearer to them than to any impostor. Each
trial takes a random half of the character 4-grams, and of the other writers as impostors.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inkseam.attribution import wording
from inkseam.attribution.ranking import DIGITS, Ranking
from inkseam.attribution.results import Finding
from inkseam.attribution.sampling import by_author, sampled
from inkseam.features.table import frequency_table, table_like
from inkseam.reading.document import Document
from inkseam.runtime.workers import running_on
from inkseam.settings import Selection, Settings
from inkseam.text.arrays import Floats
from inkseam.text.tokens import Tokens

GRAMS = Selection("char-4grams", 3_000)
TRIALS = 100
READS = 600_000  # tokens of the known texts, and as many of the reference
NEAREST = 30  # writers who take part; the rest score 0


class Impostors(Ranking):
    title = "General Impostors"

    def __init__(
        self, known: Sequence[Document], settings: Settings, reference: Sequence[Document] = ()
    ) -> None:
        self.authors = by_author(known)[0]
        texts: list[Tokens] = []
        groups: list[list[int]] = []
        for _, documents, author_of in map(by_author, filter(None, [known, reference])):
            read = sampled([document.tokens for document in documents], author_of, READS)
            rows = np.split(
                len(texts) + np.arange(len(read)), np.flatnonzero(np.diff(author_of[list(read)])) + 1
            )
            groups += [group.tolist() for group in rows]
            texts += read.values()
        self._table = frequency_table(texts, GRAMS).pooled(groups)
        self._profiles = np.sqrt(self._table.percentages, dtype=np.float32)
        rng = np.random.default_rng(0)
        self._grams = (rng.random((len(self._table.keys), TRIALS)) < 0.5).astype(np.float32)
        self._totals, self._present = self._profiles @ self._grams, rng.random((len(groups), TRIALS)) < 0.5

    def scores(self, passages: Sequence[Tokens]) -> dict[str, Floats]:
        with running_on(workers=1):
            rows = np.sqrt(table_like(self._table, passages, GRAMS).percentages, dtype=np.float32)
        return {"impostors": np.round([self._shares(row)[: len(self.authors)] for row in rows], DIGITS)}

    def find(self, tokens: Tokens, most: int | None = None) -> Finding:
        found = super().find(tokens, most)
        if found.status == "named" and (found.ranking[0].score or 0) <= 0.5:
            return replace(found, status="undecided", sentence=wording.outdone(found.ranking[0].author))
        return found

    @property
    def writers(self) -> int:
        return len(self._profiles)

    def _shares(self, text: Floats) -> Floats:
        least = np.minimum(self._profiles, text)
        overall = least.sum(1) / (self._profiles.sum(1) + text.sum() - least.sum(1) + 1e-9)
        near = np.argsort(-overall, kind="stable")[:NEAREST]
        shared = least[near] @ self._grams
        likeness = shared / (self._totals[near] + text @ self._grams - shared + 1e-9)
        # Writer x impostor x trial. A trial counts for a writer only if it has another as impostor.
        facing = self._present[near] & ~np.eye(len(near), dtype=bool)[..., None]
        held = facing.any(1)
        won = held & ~(facing & (likeness >= likeness[:, None])).any(1)
        shares = np.zeros(len(self._profiles))
        shares[near] = won.sum(1) / np.maximum(held.sum(1), 1)
        return shares
