"""The walk through a document: a window absorbs the next one, or a breach falls between them."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import islice, pairwise

import msgspec

from inkseam.breaches.khan.agreement import Thresholds, Window, agreement, growing, window
from inkseam.breaches.khan.sentences import Sentences, sentences
from inkseam.breaches.protocol import DEFAULTS, Options
from inkseam.breaches.results import Border, Segment, Segmentation
from inkseam.reading.document import Document

FEWEST_SENTENCES = 5  # two windows of three that share one


class Tuning(msgspec.Struct):
    """The thresholds, and how to arrive at them again."""

    thresholds: Thresholds
    sources: list[str]
    seed: int
    command: str


@cache
def shipped() -> Tuning:
    return msgspec.json.decode((files(__package__) / "thresholds.json").read_bytes(), type=Tuning)


def detect(document: Document, options: Options = DEFAULTS) -> Segmentation:
    if document.language != "en":
        return Segmentation("not-applicable", "Khan's method needs English tags and word lists.")
    found = sentences(document)
    if len(found) < FEWEST_SENTENCES:
        return Segmentation("too-short", f"Khan's method needs at least {FEWEST_SENTENCES} sentences.")
    cuts = dict(breaches(found, shipped().thresholds))
    borders = tuple(Border(found.starts[at], disagreed=disagreed) for at, disagreed in cuts.items())
    offsets = pairwise([document.body[0], *(border.offset for border in borders), document.body[1]])
    words = (found.words[b] - found.words[a] for a, b in pairwise([0, *cuts, len(found)]))
    segments = tuple(Segment(a, b, hand, next(words)) for hand, (a, b) in enumerate(offsets))
    return Segmentation("breaches" if borders else "no-breach", borders=borders, segments=segments)


def breaches(found: Sentences, thresholds: Thresholds) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The number of each sentence that opens a segment, with the features that disagreed there."""
    opened, grown = 0, growing(found, 0)
    commonest: list[tuple[int, ...]] = []  # of the current window, after each of its sentences
    for shared in range(2, len(found) - 2, 2):
        commonest += islice(grown, shared + 1 - opened - len(commonest))
        current = Window(found, opened, shared + 1, commonest[-1])
        if current.words < thresholds.words:
            continue
        scores = agreement(current, window(found, shared, shared + 3), thresholds)
        if sum(scores.values()) >= thresholds.merge:
            continue
        # The shared sentence joins the side whose other sentences it is more like.
        alone = window(found, shared, shared + 1)
        before, after = Window(found, opened, shared, commonest[-2]), window(found, shared + 1, shared + 3)
        left, right = (sum(agreement(side, alone, thresholds).values()) for side in (before, after))
        opened = shared + 1 if left >= right else shared
        grown, commonest = growing(found, opened), []
        yield opened, tuple(feature for feature, score in scores.items() if not score)
