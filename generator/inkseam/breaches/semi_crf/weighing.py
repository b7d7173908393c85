"""From a document's channels to the probability of a change of hand: anywhere, and at each candidate."""

from dataclasses import dataclass

from inkseam.breaches.semi_crf import evidence
from inkseam.breaches.semi_crf.candidates import FEWEST, Candidates, propose
from inkseam.breaches.semi_crf.chain import lattice
from inkseam.breaches.semi_crf.channels import Channels
from inkseam.breaches.semi_crf.contrast import contrast
from inkseam.breaches.semi_crf.curves import blend
from inkseam.breaches.semi_crf.model import LENGTHS, Model
from inkseam.features.network import check_names, probability, table
from inkseam.text.arrays import Floats


@dataclass(frozen=True, eq=False)
class Weighed:
    candidates: Candidates
    several: float  # the probability of several hands
    if_mixed: Floats  # for each candidate, the probability of a border, given that the text is mixed


def weigh(channels: Channels, model: Model, fewest: int = FEWEST) -> Weighed:
    candidates = propose(*model.chain.changes(lattice(channels)), fewest)
    contrasts = contrast(channels, *candidates.stretches)
    apart = model.pair_classifier.log_odds(contrasts)
    each = {**contrasts, **evidence.setting(channels, candidates), **evidence.writers(candidates, apart)}
    check_names(model.border_classifier.names, each)
    judged = model.border_classifier(rows := table(each))
    whole = {**evidence.overview(channels), **evidence.summary(candidates, apart, judged)}
    best = dict(zip(evidence.of_the_best(tuple(each)), rows[judged.argmax()].tolist(), strict=True))
    several = probability(model.document_classifier.log_odds(whole | best))[0]
    if_mixed = probability(model.calibration.log_odds(evidence.standing(candidates, apart, judged)))
    floor = (model.floors @ blend([channels.sizes.sum()], *LENGTHS))[0]
    return Weighed(candidates, round(float(several.clip(floor, 0.999)), 3), if_mixed)
