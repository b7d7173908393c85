"""From likelihood ratios to probabilities and a verdict. All ratios here are against an unknown writer."""

from collections.abc import Sequence

import numpy as np

from inkseam.attribution.results import FEWEST_KNOWN, FEWEST_WORDS, Candidate, Status
from inkseam.attribution.wording import support
from inkseam.text.arrays import Floats

UNLIKE = 10  # the ratio against every candidate that rules them all out
A_WRITER = 20  # the largest ratio that one writer's worth of comparison can support
STRANGERS = 0.1  # the share of a corpus's held-out strangers that may be named
DIGITS = 4


def decide(log_ratios: Floats, words: int, known_words: Floats, rivals: int) -> Status:
    """The one policy. `rivals` are the writers of the passage's kind, other than the first candidate."""
    first, clear = log_ratios.argmax(), bar(min(len(log_ratios), rivals + 1))
    if words < FEWEST_WORDS:
        return "too-short"
    if log_ratios[first] >= clear and probabilities(log_ratios)[first] > 0.5:
        return "named" if known_words[first] >= FEWEST_KNOWN else "undecided"
    if log_ratios[first] <= -np.log(UNLIKE) and known_words.min() >= FEWEST_KNOWN:
        return "none-of-these"
    return "undecided"


def bar(candidates: int) -> float:
    """The log ratio that names one of so many. Each candidate is one more for a stranger to resemble."""
    return float(np.log(min(4 + 0.75 * (candidates - 1), 15)))


def trust_in(strangers: Floats, candidates: int) -> float:
    """The power that brings a corpus's ratios in line with the highest that its held-out writers got."""
    return bar(candidates) / max(float(np.quantile(strangers, 1 - STRANGERS)), bar(candidates))


def tempered(log_ratios: Floats, trust: float) -> Floats:
    return np.minimum(log_ratios, trust * log_ratios)


def prior(candidates: int) -> float:
    """Each candidate's, before the text is read. An unknown writer has as much, and 0.2 at least."""
    return min(1 / (candidates + 1), 0.8 / candidates)


def probabilities(log_ratios: Floats) -> Floats:
    """What they lack of 1 belongs to an unknown writer."""
    each = prior(len(log_ratios))
    odds = log_ratios + np.log(each / (1 - len(log_ratios) * each))
    return np.exp(odds - np.logaddexp(0, np.logaddexp.reduce(odds)))


def ranking(
    authors: Sequence[str], log_ratios: Floats, rivals: int, most: int | None
) -> tuple[Candidate, ...]:
    """Best first, with ratios against all others, bounded by the number of writers of the text's kind.

    Probabilities are rounded down, so that they never sum to more than 1.
    """
    order, bound = np.argsort(-log_ratios, kind="stable")[:most], A_WRITER * (rivals + 1)
    # Candidates of another kind are no real alternatives, and ruling them out must not raise a ratio.
    prior_odds = 1 / (1 / prior(min(len(authors), rivals + 1)) - 1)
    chances = np.minimum(probabilities(log_ratios)[order], 1 / (1 + 1 / (bound * prior_odds)))
    ratios = [float(f"{r:.2g}") for r in np.maximum(chances / (1 - chances) / prior_odds, 1 / bound).tolist()]
    shown = np.floor(chances * 10**DIGITS + 1e-6) / 10**DIGITS
    return tuple(
        Candidate(authors[author], chance, ratio, support(ratio))
        for author, chance, ratio in zip(order.tolist(), shown.tolist(), ratios, strict=True)
    )
