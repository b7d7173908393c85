"""The default detector: where does the hand change, if anywhere?

The text is cut into passages and described in several channels. A chain proposes the places where it
changes, classifiers weigh each as a change of writer, and another weighs the document as a whole. Borders
are reported only where that one is convinced, which is what keeps texts by one writer whole.
"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkseam.breaches.habits import habits
from inkseam.breaches.protocol import DEFAULTS, WORDS_A_HAND, Options, refusal
from inkseam.breaches.results import Border, Segment, Segmentation
from inkseam.breaches.seams import seams
from inkseam.breaches.semi_crf.candidates import FEWEST, Candidates
from inkseam.breaches.semi_crf.channels import Channels, describe
from inkseam.breaches.semi_crf.hands import hands
from inkseam.breaches.semi_crf.model import Model, load
from inkseam.breaches.semi_crf.passages import Passages, cut
from inkseam.breaches.semi_crf.placing import place
from inkseam.breaches.semi_crf.weighing import Weighed, weigh
from inkseam.reading.document import Document
from inkseam.text.arrays import Floats, Mask, firsts

FEWEST_WORDS, FEWEST_FORMS, FEWEST_PASSAGES = 2 * WORDS_A_HAND, 30, 4
FAINTEST, FAINTEST_IF_SHORT = 0.05, 0.15  # a less probable candidate is not shown; see FEWEST_TO_CLEAR
FEWEST_TO_CLEAR = 1_000  # words; in fewer, about half of all splices are missed
DOUBT = 0.35  # from this probability of several hands, a text without borders is not said to have one
LONG_SIDE = 4_000  # words that tell another writer from another piece; twice as many without a lexicon
CURVE_STEP = 30  # tokens, at least, to a point of the curve


class Thresholds(NamedTuple):
    document: float  # the probability of several hands from which borders are reported
    border: float  # the probability that a border needs in a mixed text, where there are many


THRESHOLDS = {"low": Thresholds(0.9, 0.5), "normal": Thresholds(0.78, 0.35), "high": Thresholds(0.5, 0.2)}
Places = dict[int, tuple[int, int, int]]  # by candidate, in the text's order: its token, earliest and latest


def false_alarm_rates() -> dict[str, float]:
    """For each sensitivity, the share of works by one writer given a breach, in unseen kinds of writing."""
    return load().false_alarms


def detect(document: Document, options: Options = DEFAULTS) -> Segmentation:
    """The breaches in a document, by the shipped model or the one that the options name."""
    return segment(document, load(options.weights), THRESHOLDS[options.sensitivity], options.hands)


def segment(
    document: Document, model: Model, thresholds: Thresholds, given: int | str | None = None
) -> Segmentation:
    text, tokens = document.text, document.tokens
    if reason := refusal(given, tokens.word_count):
        return Segmentation("not-applicable", reason)
    if given == 1:
        whole = Segment(*document.body, 0, tokens.word_count)
        return Segmentation(
            "no-breach", segments=(whole,), seams=seams(text, tokens) if len(tokens) else (), given=True
        )
    if tokens.word_count < FEWEST_WORDS:
        reason = f"it has {tokens.word_count} words, numbers aside, and a change of hand needs {FEWEST_WORDS}"
        return Segmentation("too-short", reason)
    if tokens.vocabulary.is_word.sum() < FEWEST_FORMS:
        return Segmentation("not-applicable", "it repeats a few words, which show no style")
    count = given if isinstance(given, int) else None
    passages = cut(document, document.outline)
    if len(passages) < max(FEWEST_PASSAGES, count or 0):
        return Segmentation("not-applicable", "it has too few sentences to place a border")

    channels = describe(passages, model.lexicons.get(document.language))
    weighed = weigh(channels, model, max(FEWEST, (count or 0) + 1))
    each = (weighed.if_mixed * (1 if given else weighed.several)).round(3)
    headed = _headed(document, passages)
    shown = each >= (FAINTEST if tokens.word_count >= FEWEST_TO_CLEAR else FAINTEST_IF_SHORT)
    places = _placed(passages, weighed, shown, headed, count or 2)
    chosen = []
    if given or weighed.several >= thresholds.document:
        chosen = _chosen(places, weighed.if_mixed, thresholds, count or 2)
    chosen, writers = _grouped(channels, weighed.candidates, chosen, model, count)
    cuts = np.array([0, *(places[number][0] for number in chosen), len(passages.tokens)])
    is_word = passages.tokens.is_word

    def border(number: int) -> Border:
        at = places[number][0]
        start, end = int(cuts[cuts < at][-1]), int(cuts[cuts > at][0])
        offset, earliest, latest = (headed.get(t) or _offset(text, passages, t) for t in places[number])
        shorter = min(np.count_nonzero(is_word[start:at]), np.count_nonzero(is_word[at:end]))
        short = bool(shorter < LONG_SIDE * (1 if channels.lexicon else 2))
        return Border(offset, float(each[number]), earliest, latest, short, habits(passages, start, at, end))

    borders = tuple(map(border, chosen))
    found = Segmentation(
        "breaches" if borders else "no-breach",
        probability=None if given else weighed.several,
        borders=borders,
        segments=_segments(document, borders, writers),
        candidates=tuple(border(n) for n in places if shown[n] and n not in chosen),
        curve=_curve(passages, weighed.candidates, each),
        seams=seams(text, tokens),
        given=bool(given),
    )
    doubt = "" if borders else _doubt(tokens.word_count, weighed.several)
    return replace(found, status="undecided", reason=doubt) if doubt else found


def _doubt(words: int, several: float) -> str:
    """Why a text without borders cannot be said to have one hand, if it cannot."""
    if words < FEWEST_TO_CLEAR:
        return f"in fewer than {FEWEST_TO_CLEAR:,} words a second hand is too often missed to rule one out"
    return "it varies as much as many texts by two hands do" if several >= DOUBT else ""


def _headed(document: Document, passages: Passages) -> dict[int, int]:
    """For each token that follows headings, where the first of them starts."""
    ends = np.array([heading.end for heading in document.outline], np.int32)
    following = np.searchsorted(passages.tokens.starts, ends).tolist()
    return dict(zip(following[::-1], (heading.start for heading in document.outline[::-1]), strict=True))


def _placed(passages: Passages, weighed: Weighed, shown: Mask, headed: dict[int, int], hands: int) -> Places:
    """Each candidate worth showing, one to a sentence, and enough for so many hands."""
    candidates = weighed.candidates
    by_token: dict[int, tuple[int, tuple[int, int, int]]] = {}
    for number in np.argsort(-weighed.if_mixed, kind="stable").tolist():
        if shown[number] or len(by_token) < hands - 1:
            span, sides = candidates.ranges[number], candidates.sides[number]
            found = place(passages, candidates.chances, span, sides, headed)
            by_token.setdefault(found[0], (number, found))
    return dict(by_token[token] for token in sorted(by_token))


def _chosen(places: Places, if_mixed: Floats, thresholds: Thresholds, hands: int) -> list[int]:
    """The borders of a mixed text. A false one does most harm where there are few true ones."""
    least = thresholds.border + 0.15 / max(1, float(if_mixed.sum()))
    best = sorted(places, key=lambda number: -if_mixed[number])[: hands - 1]
    return [number for number in places if if_mixed[number] >= least or number in best]


def _grouped(
    channels: Channels, candidates: Candidates, chosen: list[int], model: Model, count: int | None
) -> tuple[list[int], list[int]]:
    """The borders that part different hands, and the hand of each segment."""
    edges = np.array([0, *np.sort(candidates.edges[chosen]), len(channels.sizes)])
    writers = hands(channels, edges, model.pair_classifier, count)
    changes = np.flatnonzero(np.diff(writers))
    return [chosen[at] for at in changes], [0, *(writers[at + 1] for at in changes)]


def _segments(document: Document, borders: tuple[Border, ...], writers: list[int]) -> tuple[Segment, ...]:
    edges = [document.body[0], *(border.offset for border in borders), document.body[1]]
    is_word = document.tokens.is_word
    cuts = np.searchsorted(document.tokens.starts, np.array(edges, np.int32))
    words = (int(np.count_nonzero(is_word[start:end])) for start, end in pairwise(cuts))
    return tuple(Segment(*span, *rest) for span, *rest in zip(pairwise(edges), writers, words, strict=True))


def _offset(text: str, passages: Passages, token: int) -> int:
    """Where a sentence starts: a number or an underscore may stand before its first token."""
    start = int(passages.tokens.starts[token])
    gap = text[passages.tokens.ends[token - 1] : start]
    return start - len(gap.replace("\r", "\n").rpartition("\n")[2].lstrip())


def _curve(passages: Passages, candidates: Candidates, each: Floats) -> tuple[tuple[int, float], ...]:
    """The chain's chances along the text, with each peak as high as its candidate is probable."""
    edges, chances = candidates.edges, candidates.chances
    heights = np.interp(np.arange(len(chances)), edges, each / (chances[edges] + 1e-9))
    for (low, high), height in zip(candidates.ranges, heights[edges], strict=True):
        heights[low : high + 1] = height
    levels, inner = np.minimum(chances * heights, each.max())[1:-1].round(2), passages.edges[1:-1]
    order = np.argsort(2 * (inner // CURVE_STEP) - levels, kind="stable")
    highest = order[firsts(inner[order] // CURVE_STEP)]
    return tuple(zip(passages.tokens.starts[inner[highest]].tolist(), levels[highest].tolist(), strict=True))
