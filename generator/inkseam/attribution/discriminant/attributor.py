"""The default method, fitted to the texts of one language."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from inkseam.attribution.committee import Committee
from inkseam.attribution.delta import Delta
from inkseam.attribution.discriminant import calibration
from inkseam.attribution.discriminant.calibration import Weighed
from inkseam.attribution.discriminant.clues import Evidence, evidence_of
from inkseam.attribution.discriminant.cross_validation import cross_validate
from inkseam.attribution.discriminant.folds import folds_of
from inkseam.attribution.discriminant.model import fit, prepare
from inkseam.attribution.discriminant.training_set import training_set
from inkseam.attribution.discriminant.validation import report
from inkseam.attribution.discriminant.verifier import Verifier
from inkseam.attribution.impostors import Impostors
from inkseam.attribution.protocol import Attributor
from inkseam.attribution.results import Clue, Finding, Validation, Vote
from inkseam.reading.document import Document
from inkseam.settings import Settings
from inkseam.text.tokens import Tokens

VOTES_SHOWN = 5  # candidates in each vote


class Discriminant(Verifier):
    def __init__(
        self, known: Sequence[Document], settings: Settings, reference: Sequence[Document] = ()
    ) -> None:
        self._given, self._texts = (known, settings, reference), training_set(known, reference)
        features, chunks, samples = prepare(self._texts)
        folds = folds_of(samples)
        model = fit(samples, folds)
        super().__init__(self._texts.authors, self._texts.words(), features, model, calibration.shipped())
        self._folds, self.trust = cross_validate(self, self._texts, chunks, samples, folds)
        self._alone = cache(self._fitted_alone)

    def weigh(self, tokens: Tokens) -> Weighed:
        """Where all rivals are of another kind, a candidate's ratio is at most what it is without them."""
        weighed = super().weigh(tokens)
        ratios, rivals = weighed.log_ratios[0, : len(self.authors)], weighed.rivals[0, : len(self.authors)]
        for author in np.flatnonzero((ratios > 0) & (rivals == 0) & (self._texts.writers > 1)).tolist():
            ratios[author] = min(ratios[author], self._alone(author).weigh(tokens).log_ratios[0, 0])
        return weighed

    def clues(self, tokens: Tokens, finding: Finding) -> tuple[Clue, ...]:
        order = [self.authors.index(candidate.author) for candidate in finding.ranking[:3]]
        return self._evidence.clues(tokens, np.array(order))

    def votes(self, tokens: Tokens, most: int | None = None) -> tuple[Vote, ...]:
        """How the classic methods rank the first few candidates."""
        (*members, committee), *others = (method.votes(tokens, VOTES_SHOWN) for method in self._classics)
        return *members, *others[0], committee, *(vote for votes in others[1:] for vote in votes)

    def validate(self) -> tuple[Validation, Sequence[tuple[Document, Attributor]]]:
        texts = self._texts.documents
        suspects = [(texts[text], fold.verifier) for fold in self._folds for text in fold.suspects]
        return report(self._texts, self._folds, self.trust), suspects

    def _fitted_alone(self, author: int) -> Verifier:
        known, settings, _ = self._given
        return Discriminant([text for text in known if text.author == self.authors[author]], settings)

    @cached_property
    def _classics(self) -> list[Attributor]:
        impostors = [Impostors(*self._given)] if self._texts.writers > 1 else []
        return [Committee(*self._given), Delta(*self._given), *impostors]

    @cached_property
    def _evidence(self) -> Evidence:
        return evidence_of(self._texts, self.features, self.model)
