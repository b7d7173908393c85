"""What the calibration reads of a passage and a writer. Nothing here depends on the language.

Each feature is an array that broadcasts to (passages, writers).
"""

import numpy as np

from inkseam.attribution.discriminant.feature_selection import VIEWS, WRITERS_VIEWS
from inkseam.attribution.discriminant.model import Measures
from inkseam.attribution.sampling import CHUNK
from inkseam.text.arrays import Floats

Features = dict[str, Floats]

LONGEST = 20_000  # tokens; more of one text adds no certainty, since works differ as wholes
MOST_CHUNKS, MOST_WRITERS = 150, 40  # nor did training see more than these


def _beyond_chance(measures: Measures) -> tuple[Floats, Floats]:
    """How much further a passage lies in each view than sampling alone would put it, and that sampling."""
    sampling = (CHUNK / measures.tokens)[:, None] + 1 / measures.spread.chunks
    return measures.distances - measures.spread.scatter[:, None] * sampling, sampling


def _distances(measures: Measures) -> Floats:
    beyond, sampling = _beyond_chance(measures)
    return np.arcsinh(3 * beyond / (sampling + 0.4))


def atypicality(measures: Measures) -> Floats:
    """A passage's distance over that of the writer's own works, allowing for how roughly both are known."""
    (beyond, sampling), works = _beyond_chance(measures), measures.spread.works
    own = np.maximum(measures.spread.drift[:WRITERS_VIEWS].sum(0), 0) * (1 + 1 / works)
    return beyond[:WRITERS_VIEWS].sum(0) / (own + 0.15 / np.maximum(works - 1, 0.01) + sampling)


def nearness(measures: Measures) -> Features:
    """How near a passage is to a writer, beside how near the writer's own works are. Rivals play no part."""
    spread, length = measures.spread, np.clip(measures.tokens, 100, LONGEST)[:, None] / CHUNK
    features = {
        "length": np.log(length),
        "brevity": length**-0.5,
        "known text": np.log(np.clip(spread.chunks, 1, MOST_CHUNKS)),
        "little known": np.maximum(spread.chunks, 1) ** -0.5,
        "one work": 1.0 * (spread.works == 1),
        "two works": 1.0 * (spread.works == 2),
        "atypicality": np.arcsinh(2 * atypicality(measures)),
    }
    by_view = {
        "distance": _distances(measures),
        "familiarity": np.arcsinh(10 * measures.familiarity),
        "scatter": np.log(np.maximum(spread.scatter, 0.1)),
        "drift": np.arcsinh(8 * spread.drift),
    }
    for name, values in by_view.items():
        features |= {f"{name} in {view}": value for view, value in zip(VIEWS, values, strict=True)}
    return features


def cohort(alike: Floats) -> Floats:
    """How many other writers are of the passage's kind."""
    return alike.sum(1, keepdims=True) - alike


def _standing(measures: Measures, alike: Floats, edition: bool) -> Features:
    """How a writer stands among the others, each of whom counts as far as they are `alike` to the passage.

    With no such rival, all of these are 0. Without `edition`, nothing that an editor sets is read.
    """
    views = len(VIEWS) if edition else WRITERS_VIEWS
    rivals = cohort(alike)
    trust = np.minimum(rivals, 1)

    def among(values: Floats) -> tuple[Floats, Floats]:
        """Each writer's lead over the mean of the others, and their deviation."""
        others = [(alike * v).sum(-1, keepdims=True) - alike * v for v in (values, values**2)]
        mean, square = (total / (rivals + 1e-6) for total in others)
        return values - mean, np.sqrt(np.maximum(square - mean**2, 0))

    def margin(values: Floats) -> Floats:
        """Each writer's lead over the best of the others."""
        second, first = np.split(np.partition(np.c_[values, values.min(1)], -2)[:, -2:], 2, 1)
        return values - np.where(values == first, second, first)

    scores, own = measures.scores[1 - edition], np.maximum(measures.own[1 - edition], 0.01)
    cosines, record, drift = measures.cosines[:views].mean(0), measures.record, measures.spread.drift[:views]
    distances = _distances(measures)[:views]
    features = {
        "rivals": np.log1p(np.minimum(rivals, MOST_WRITERS)),
        "few rivals": 1 / (1 + rivals),
        "unlike rivals": 1 - alike.mean(1, keepdims=True),
        "own score": np.log(own / 0.1),
        "share of own score": np.arcsinh(3 * scores / own),
        "works tested": np.sqrt(record.tested),
        "retention": record.retention,
        "usual retention": record.usual,
        "shortfall": np.arcsinh(3 * (scores / own - record.retention)),
        "usual shortfall": np.arcsinh(3 * (scores / own - record.usual)),
        "intrusion": np.log(record.intrusion / 0.02 + 0.3),
        "strangers' share": record.nearest,
        "strangers' spread": np.log(record.spread / 0.02 + 0.3),
        "lead over strangers": np.arcsinh(3 * (scores / own - record.nearest)),
        "lead over strangers in own lead": np.arcsinh(
            (scores / own - record.nearest) / np.maximum(record.usual - record.nearest, 0.15)
        ),
        "score over strangers' spread": np.arcsinh(scores / (record.spread + 0.004) / 3),
        "rivals' distance": distances.mean(0) - among(distances.mean(0))[0],
        "usual drift": np.arcsinh(2 * drift.sum() / (measures.spread.works > 1).sum().clip(1)),
    }
    # The more rivals, the more the score itself can be trusted; and the longer the passage.
    weight = rivals / (rivals + 8) / np.sqrt(CHUNK / measures.tokens[:, None] + 0.7)
    exceeding = scores / np.sqrt(0.02 * (record.intrusion + 0.004))
    features |= {
        "score over intrusion": np.arcsinh(exceeding / 4),
        "weighted score over intrusion": weight * exceeding.clip(-3, 12),
        "weighted lead over strangers": weight * (scores / own - record.nearest).clip(-1, 1),
        "weighted share of own score": weight * (scores / own).clip(-0.5, 1.3),
    }
    for name, values, unit in ("score", scores, 0.02), ("cosine", cosines, 0.03):
        lead, deviation = among(values)
        features |= {
            name: np.arcsinh(values / (4 * unit)),
            f"{name} margin": np.arcsinh(margin(values) / (2 * unit)),
            f"{name} deviation": np.log(deviation / unit + 0.3),
            f"{name} in deviations": np.arcsinh(
                lead / np.sqrt(deviation**2 + 4 * unit**2 / (rivals + 0.1)) / 2
            ),
        }
    for name, values in ("distance", distances), ("cosine", 5 * measures.cosines):
        leads = among(values[:views])[0]
        features |= {f"{name} lead in {view}": lead for view, lead in zip(VIEWS, leads, strict=False)}
    return {name: trust * value for name, value in features.items()}


def for_kind(near: Features, measures: Measures) -> Features:
    """Distances shrink a little where the features were chosen on few writers."""
    return near | {"writers": np.log(np.minimum(measures.own.shape[1:], 8))}


def for_ratios(near: Features, measures: Measures, alike: Floats) -> dict[str, Features]:
    """What each of the calibration's three networks for ratios reads."""
    full = near | _standing(measures, alike, edition=True)
    plain = {name: value for name, value in near.items() if not name.endswith(VIEWS[WRITERS_VIEWS:])}
    return {
        "full": full,
        "scores": {name: value for name, value in full.items() if not name.endswith(VIEWS)},
        "words": plain | _standing(measures, alike, edition=False),
    }
