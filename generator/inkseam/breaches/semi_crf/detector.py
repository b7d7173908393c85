"""The default detector: where does the hand change, if anywhere?

The text is cut into passages and described in several channels. A chain proposes the places where it
changes, a judge weighs each as a change of writer, and a gate weighs the document as a whole. Borders are
reported only where the gate is convinced, which is what keeps texts by one writer whole.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkseam.breaches.protocol import DEFAULTS, Options
from inkseam.breaches.results import Border, Segment, Segmentation
from inkseam.breaches.seams import seams
from inkseam.breaches.semi_crf.candidates import Candidates, propose
from inkseam.breaches.semi_crf.chain import lattice
from inkseam.breaches.semi_crf.channels import describe
from inkseam.breaches.semi_crf.habits import habits
from inkseam.breaches.semi_crf.hands import hands
from inkseam.breaches.semi_crf.model import Model, load
from inkseam.breaches.semi_crf.passages import Passages, cut
from inkseam.breaches.semi_crf.placing import place
from inkseam.errors import InkseamError
from inkseam.features.network import probability
from inkseam.reading.document import Document
from inkseam.text.arrays import Floats, Indices

FEWEST_WORDS, FEWEST_FORMS, FEWEST_SENTENCES = 200, 30, 4
FAINTEST = 0.05  # a less probable candidate is not shown
LONG_SIDE = 4_000  # words that tell another writer from another piece; twice as many without a lexicon


class Thresholds(NamedTuple):
    document: float  # the probability of several hands from which borders are reported
    border: float  # the share of that probability which a border needs, where there are many


THRESHOLDS = {"low": Thresholds(0.8, 0.45), "normal": Thresholds(0.55, 0.3), "high": Thresholds(0.35, 0.15)}


def false_alarm_rates() -> dict[str, float]:
    """For each sensitivity, the share of held-out texts by one writer that were given a breach."""
    return dict(zip(THRESHOLDS, load().false_alarms.round(3).tolist(), strict=True))


def detect(document: Document, options: Options = DEFAULTS) -> Segmentation:
    """The breaches in a document, by the shipped model or the one that the options name."""
    return segment(document, load(options.weights), THRESHOLDS[options.sensitivity])


def segment(document: Document, model: Model, thresholds: Thresholds) -> Segmentation:
    text, tokens = document.text, document.tokens
    if tokens.word_count < FEWEST_WORDS:
        reason = f"it has {tokens.word_count} words, numbers aside, and a change of hand needs {FEWEST_WORDS}"
        return Segmentation("too-short", reason)
    if tokens.vocabulary.is_word.sum() < FEWEST_FORMS:
        return Segmentation("not-applicable", "it repeats a few words, which show no style")
    passages = cut(text, tokens)
    if len(passages) < FEWEST_SENTENCES:
        return Segmentation("not-applicable", "it has too few sentence marks or paragraphs to place a border")

    lexicon = model.lexicons.get(document.language)
    channels = describe(passages, lexicon)
    if list(channels.vectors) != model.chain.channels.tolist():
        raise InkseamError("the weights were learned on other features; train them again")
    chances, log_odds = model.chain.changes(lattice(channels))
    candidates = propose(channels, chances, log_odds)
    several, each = _weigh(candidates, model)

    places = _placed(passages, chances, candidates, each)
    least = _least(several, each, thresholds)
    chosen = [number for number in places if each[number] >= least]
    cuts = np.array([0, *(places[number][0] for number in chosen), len(tokens)])
    is_word = tokens.is_word

    def border(number: int) -> Border:
        at = places[number][0]
        start, end = cuts[cuts < at][-1], cuts[cuts > at][0]
        offset, earliest, latest = (_offset(document, token) for token in places[number])
        shorter = min(np.count_nonzero(is_word[start:at]), np.count_nonzero(is_word[at:end]))
        short = bool(shorter < LONG_SIDE * (1 if lexicon else 2))
        return Border(offset, float(each[number]), earliest, latest, short, habits(passages, start, at, end))

    borders = tuple(map(border, chosen))
    spans = pairwise([document.body[0], *(found.offset for found in borders), document.body[1]])
    writers = hands(
        channels, np.array([0, *np.sort(candidates.edges[chosen]), len(passages)]), model.pair_classifier
    )
    words = (int(np.count_nonzero(is_word[start:end])) for start, end in pairwise(cuts))
    return Segmentation(
        "breaches" if borders else "no-breach",
        probability=several,
        borders=borders,
        segments=tuple(Segment(*span, *rest) for span, *rest in zip(spans, writers, words, strict=True)),
        candidates=tuple(border(number) for number in places if FAINTEST <= each[number] < least),
        curve=_curve(passages, chances, candidates, each),
        seams=seams(text, tokens),
    )


def _weigh(candidates: Candidates, model: Model) -> tuple[float, Floats]:
    """The probability of several hands, and that of a change of hand at each candidate, which is no more."""
    writers = model.pair_classifier(candidates.contrasts)
    judged = model.border_classifier(candidates.evidence(writers))
    several = probability(model.document_classifier(candidates.summary(writers, judged))).clip(0.001, 0.999)
    # The chain knows best where the text changes, and the judge whether the writer does: take their mean.
    changes = several * candidates.chances / max(probability(np.array(candidates.log_odds)), 1e-9)
    return float(several.round(3)), np.minimum((probability(judged) + changes) / 2, several).round(3)


def _least(several: float, each: Floats, thresholds: Thresholds) -> float:
    """The probability that a border needs. A false one does most harm where there are few true ones."""
    if several < thresholds.document:
        return np.inf
    expected = (each.sum() + 1e-3) / several
    return min(several * (thresholds.border + 0.15 / expected), each.max())


def _placed(
    passages: Passages, chances: Floats, candidates: Candidates, each: Floats
) -> dict[int, tuple[int, int, int]]:
    """The place and range of each candidate worth showing, in the text's order and one to a sentence."""
    by_token: dict[int, tuple[int, tuple[int, int, int]]] = {}
    for number in np.argsort(-each, kind="stable").tolist():
        if each[number] >= FAINTEST or not by_token:
            found = place(passages, chances, candidates.ranges[number], candidates.sides[number])
            by_token.setdefault(found[0], (number, found))
    return dict(by_token[token] for token in sorted(by_token))


def _offset(document: Document, token: int) -> int:
    """Where a sentence starts: a number or an underscore may stand before its first token."""
    start = int(document.tokens.starts[token])
    gap = document.text[document.tokens.ends[token - 1] : start]
    return start - len(gap.replace("\r", "\n").rpartition("\n")[2].lstrip())


def _curve(
    passages: Passages, chances: Floats, candidates: Candidates, each: Floats
) -> tuple[tuple[int, float], ...]:
    """The chain's chances along the text, with each peak as high as its candidate is probable."""
    edges: Indices = candidates.edges
    heights = np.interp(np.arange(len(chances)), edges, each / (chances[edges] + 1e-9))
    for (low, high), height in zip(candidates.ranges, heights[edges], strict=True):
        heights[low : high + 1] = height
    levels = np.minimum(chances * heights, each.max())[1:-1].round(3)
    return tuple(zip(passages.tokens.starts[passages.edges[1:-1]].tolist(), levels.tolist(), strict=True))
