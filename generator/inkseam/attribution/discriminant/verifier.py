"""A model with its calibration: what a passage says for and against each candidate."""

from dataclasses import dataclass

import numpy as np

from inkseam.attribution import wording
from inkseam.attribution.discriminant import policy
from inkseam.attribution.discriminant.borders import Sides, find_borders
from inkseam.attribution.discriminant.calibration import Calibration, Weighed
from inkseam.attribution.discriminant.chunks import chunks_of, runs
from inkseam.attribution.discriminant.feature_selection import FeatureSet
from inkseam.attribution.discriminant.model import Model
from inkseam.attribution.protocol import Attributor
from inkseam.attribution.results import FEWEST_KNOWN, Finding
from inkseam.attribution.sampling import A_TEXT, excerpt
from inkseam.breaches.results import Border
from inkseam.features.network import probability
from inkseam.reading.document import Document
from inkseam.text.arrays import Floats, Indices
from inkseam.text.tokens import Tokens

UNLIKE = 0.5  # the probability of one kind of writing under which a candidate is said to differ
A_PIECE = 8_000  # tokens, at least


@dataclass(eq=False)
class Verifier(Attributor):
    authors: tuple[str, ...]
    known_words: Floats
    features: FeatureSet
    model: Model
    calibration: Calibration
    trust: float = 1  # see `policy.trust_in`

    def weigh(self, tokens: Tokens) -> Weighed:
        """A long text gets the mean of its pieces: pooled, several writers' quirks would cancel out."""
        chunks = chunks_of([excerpt(tokens, A_TEXT)], self.features)
        pieces = chunks.pooled(*runs(chunks.passages, max(1, int(chunks.sizes.sum()) // A_PIECE)))
        return self.calibration.weigh(self.model.measure(pieces)).mean()

    def find(self, tokens: Tokens, most: int | None = None) -> Finding:
        weighed, count = self.weigh(tokens), len(self.authors)
        ratios, alike = policy.tempered(weighed.log_ratios[0, :count], self.trust), weighed.alike[0]
        first = ratios.argmax()
        rivals = int(weighed.rivals[0, first])
        status = policy.decide(ratios, tokens.word_count, self.known_words, rivals)
        ranking = policy.ranking(self.authors, ratios, rivals, most)

        unlike = [self.authors[author] for author in np.flatnonzero(alike[:count] < UNLIKE)]
        cautions = (
            [wording.unlike(unlike, count)]
            if self.authors[first] in unlike or 3 * len(unlike) > count
            else []
        )
        if weighed.edition[0, first] and ratios[first] > 0:
            cautions.append(wording.edition(self.authors[first]))
        if weighed.atypical[0, first]:
            cautions.append(wording.atypical(self.authors[first]))
        poorest = first if ratios[first] > 0 else self.known_words.argmin()
        if status == "too-short":
            sentence = wording.too_short(tokens.word_count)
        elif status == "undecided" and self.known_words[poorest] < FEWEST_KNOWN:
            sentence = wording.too_little_known(self.authors[poorest], self.known_words[poorest])
        else:
            unknown = 1 - float(policy.probabilities(ratios).sum())
            sentence = wording.weighed(status, ranking, unknown, not rivals)
        return Finding(status, sentence, ranking, tuple(cautions))

    def borders(self, document: Document) -> tuple[Border, ...]:
        def judge(sides: Sides, _: Indices) -> Floats:
            ratios = self.calibration.weigh(sides.measures).log_ratios[:, : len(self.authors)]
            return self.calibration.border.log_odds(sides.features(ratios))

        places, odds = find_borders(document, self.features, self.model, len(self.authors), judge)
        chances = probability(odds).round(3).clip(max=0.99).tolist()
        return tuple(map(Border, document.tokens.starts[places].tolist(), chances, strict=True))
