"""The default method's findings on passages in one language."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from inkseam.attribution import wording
from inkseam.attribution.committee import Committee
from inkseam.attribution.delta import Delta
from inkseam.attribution.discriminant.calibration import probabilities, shipped
from inkseam.attribution.discriminant.clues import Evidence, evidence_of
from inkseam.attribution.discriminant.decisions import FEWEST_KNOWN, FEWEST_WORDS
from inkseam.attribution.discriminant.model import examine
from inkseam.attribution.discriminant.training_set import shelve
from inkseam.attribution.discriminant.validation import outcomes_of, report, rules_of
from inkseam.attribution.discriminant.verification import single_report, single_rules, verifier_of
from inkseam.attribution.protocol import Attributor
from inkseam.attribution.results import Clue, Finding, Vote
from inkseam.reading.document import Document
from inkseam.settings import Settings
from inkseam.text.arrays import Floats
from inkseam.text.tokens import Tokens


class Discriminant(Attributor):
    def __init__(self, known: Sequence[Document], settings: Settings) -> None:
        self._shelf = shelf = shelve(known)
        self._calibration = calibration = shipped()
        self._known, self._settings = known, settings
        self._single = len(shelf.authors) == 1
        if self._single:
            self._verifier = verifier_of(shelf)
            rules, validation = single_rules(shelf), single_report(shelf, self._verifier)
        else:
            self._examiner = examiner = examine(shelf)
            outcomes = outcomes_of(shelf, examiner.trials, examiner.conditions, calibration.several)
            rules = rules_of(shelf, outcomes)
            validation = report(shelf, outcomes, rules)
        self.validation = replace(validation, left_out=tuple(sorted(shelf.doubles.left_out)))
        self._profiles = profiles = np.array(list(shelf.profile_of.values()))
        self.rules = replace(rules, authors=tuple(shelf.profile_of), known_words=rules.known_words[profiles])

    def find(self, tokens: Tokens, most: int | None = None) -> Finding:
        """The verdict on a passage that has words, with its `most` likely candidates."""
        shares = self._chances(tokens) / np.bincount(self._profiles)
        chances, words = self.rules.bounded(shares[self._profiles]), tokens.word_count
        status, ranking = self.rules.status(chances, words), self.rules.ranking(chances, most)
        known = self.rules.known_words
        poorest = chances.argmax() if 1 - chances.sum() < chances.max() else known.argmin()
        if status == "too-short":
            sentence = wording.too_short(words, FEWEST_WORDS)
        elif ranking[0].author in self.rules.doubtful and chances.max() > 0.5:
            sentence = wording.doubled(ranking[0].author)
        elif status == "undecided" and known[poorest] < FEWEST_KNOWN:
            sentence = wording.too_little_known(self.rules.authors[poorest], known[poorest], FEWEST_KNOWN)
        elif len(chances) == 1:
            sentence = wording.verified(status, ranking[0], self._verifier.works)
        else:
            sentence = wording.weighed(status, ranking, self.rules.may_name, float(self.rules.bar(words)))
        return Finding(status, sentence, ranking)

    def clues(self, tokens: Tokens, finding: Finding) -> tuple[Clue, ...]:
        if not self._evidence:
            return ()
        order = dict.fromkeys(self._shelf.profile_of[candidate.author] for candidate in finding.ranking)
        return self._evidence.clues(tokens, np.array(list(order)))

    def votes(self, tokens: Tokens, most: int | None = None) -> tuple[Vote, ...]:
        """How the classic methods rank the first few candidates."""
        (*members, committee), (delta,) = (method.votes(tokens, 5) for method in self._classics)
        return *members, delta, committee

    @cached_property
    def _classics(self) -> list[Attributor]:
        return [method(self._known, self._settings) for method in (Committee, Delta)]

    def _chances(self, tokens: Tokens) -> Floats:
        if not self._single:
            return probabilities(self._calibration.several(*self._examiner.measure(tokens)))[0]
        if not self._verifier.folds:
            return probabilities(np.zeros((1, 1)))[0]
        return probabilities(self._calibration.single(*self._verifier.measure(tokens)))[0]

    @cached_property
    def _evidence(self) -> Evidence | None:
        if not self._single:
            return evidence_of(self._shelf, self._examiner.inventory, self._examiner.profiles.weights)
        return evidence_of(self._shelf, self._verifier.folds[0][0]) if self._verifier.folds else None
