"""What the classifiers read, beside the contrast between each candidate's two sides."""

from functools import cache

import numpy as np

from inkseam.breaches.semi_crf.candidates import Candidates
from inkseam.breaches.semi_crf.channels import Channels
from inkseam.breaches.semi_crf.contrast import LONGEST
from inkseam.breaches.semi_crf.likeness import lags
from inkseam.features.network import Features, probability
from inkseam.text.arrays import Floats

LAGS = {"next": (1, 2), "near": (3, 8), "far": (9, 24)}  # in passages


def setting(channels: Channels, candidates: Candidates) -> Features:
    """Of each candidate's place, and of the names and uncommon words that occur both before and after it."""
    edges, masses, chances = candidates.edges, candidates.masses, candidates.chances
    features = {name: values[edges - 1] for name, values in channels.cues.items()}
    for name, counts in channels.mentions.items():
        used = counts > 0
        first, last = used.argmax(0), len(used) - 1 - used[::-1].argmax(0)
        across = (first < edges[:, None]) & (edges[:, None] <= last) & used.any(0)
        features[f"{name} reaching across"] = np.log1p(across.sum(1))
        features[f"share of {name} reaching across"] = across @ counts.sum(0) / (counts.sum() + 2)
    return {
        **features,
        "mass": masses,
        "log mass": np.log(masses + 1e-3),
        "chance": chances[edges],
        "sharpness": chances[edges] / (masses + 1e-9),
        "sides that reach an end": (candidates.sides == [0, len(chances) - 1]).sum(1),
        **_chain(candidates),
    }


def _chain(candidates: Candidates) -> Features:
    return {
        "odds of a change": np.arcsinh(candidates.log_odds),
        "expected changes": np.log(candidates.masses.sum() + 0.1),
        "greatest mass": candidates.masses.max(),
    }


def writers(candidates: Candidates, apart: Floats) -> Features:
    """`apart` is the pair classifier's log odds that each candidate's sides are by different writers."""
    return {
        "writers apart": apart,
        "apart, by mass": np.tanh(apart / 2) * candidates.masses,
        "apart, on average": np.average(apart, weights=candidates.masses + 1e-6),
    }


def overview(channels: Channels) -> Features:
    """Of the whole document: its length, and how far along it each channel's likeness lasts."""
    apart = lags(len(channels.sizes)).ravel()
    bands = np.array([(low <= apart) & (apart <= high) for low, high in LAGS.values()], np.float32)
    levels = np.arcsinh(5 * channels.likeness.reshape(-1, len(apart)) @ bands.T / (bands.sum(1) + 20))
    names = (f"{channel}, {lag}" for channel in channels.vectors for lag in LAGS)
    return {
        "length": np.log(channels.sizes.sum().clip(max=LONGEST)),
        "passages": np.log(min(len(channels.sizes), 120)),
        "lexicon": channels.lexicon is not None,
        "share of names": channels.mentions["names"].sum() / channels.sizes.sum(),
        "share of words used once": channels.measures[:, -1].sum() / channels.sizes.sum(),
        **dict(zip(names, levels.ravel(), strict=True)),
    }


def summary(candidates: Candidates, apart: Floats, judged: Floats) -> Features:
    """Of all the candidates together. `judged` is the border classifier's log odds for each."""
    order = np.argsort(-judged, kind="stable")
    first, second, third = np.append(judged[order], [-8, -8]).clip(-8, 8)[:3]
    chances, (start, end) = probability(judged), candidates.sides[order[0]]
    edge = candidates.edges[order[0]]
    return {
        **_chain(candidates),
        "best": first,
        "second best": second,
        "third best": third,
        "expected borders": np.log(chances.sum() + 1e-2),
        "summed odds": np.log(np.logaddexp(0, judged).sum() + 1e-3),
        "best, apart": apart[order[0]],
        "best, shorter side": np.log(min(edge - start, end - edge) / len(candidates.chances)),
        "apart, by mass": np.average(apart, weights=candidates.masses + 1e-6),
        "apart, by odds": np.average(apart, weights=chances + 1e-6),
        "apart, in all": np.arcsinh(np.tanh(apart / 2) @ candidates.masses),
    }


@cache
def of_the_best(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"the best candidate's {name}" for name in names)


def standing(candidates: Candidates, apart: Floats, judged: Floats) -> Features:
    """Of each candidate among the others, from which to tell the borders of a text known to be mixed."""
    masses = candidates.masses
    return {
        "own odds": judged.clip(-10, 10),
        "own odds, against the best": (judged - judged.max()).clip(-10),
        "own sides apart": apart,
        "own mass": masses,
        "own share of the mass": np.log(masses / (masses.sum() + 1e-12) + 1e-3),
        "own rank": np.log1p((judged[:, None] < judged).sum(1)),
        **summary(candidates, apart, judged),
    }
