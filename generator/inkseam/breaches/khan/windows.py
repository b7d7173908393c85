"""The walk through a document: a window absorbs the next one, or a breach falls between them."""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise

from inkseam.breaches.khan.agreement import Thresholds, Window, agreement
from inkseam.breaches.khan.sentences import Sentence, sentences
from inkseam.breaches.protocol import DEFAULTS, Options
from inkseam.breaches.results import Border, Segment, Segmentation
from inkseam.reading.document import Document

FEWEST_SENTENCES = 5  # two windows of three that share one


def detect(document: Document, options: Options = DEFAULTS) -> Segmentation:
    if document.language != "en":
        return Segmentation("not-applicable", "Khan's method needs English tags and word lists.")
    found = sentences(document)
    if len(found) < FEWEST_SENTENCES:
        return Segmentation("too-short", f"Khan's method needs at least {FEWEST_SENTENCES} sentences.")
    tuned = Thresholds(**json.loads((files(__package__) / "thresholds.json").read_bytes()))
    cuts = dict(breaches(found, tuned))
    borders = tuple(Border(found[at].start, disagreed=disagreed) for at, disagreed in cuts.items())
    offsets = pairwise([document.body[0], *(border.offset for border in borders), document.body[1]])
    words = (sum(sentence.words for sentence in found[a:b]) for a, b in pairwise([0, *cuts, len(found)]))
    segments = tuple(Segment(a, b, hand, next(words)) for hand, (a, b) in enumerate(offsets))
    return Segmentation("breaches" if borders else "no-breach", borders=borders, segments=segments)


def breaches(found: Sequence[Sentence], thresholds: Thresholds) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The number of each sentence that opens a segment, with the features that disagreed there."""
    current, opened = Window(found[:3]), 0
    for shared in range(2, len(found) - 2, 2):
        following = Window(found[shared : shared + 3])
        scores = agreement(current, following, thresholds)
        if current.words < thresholds.words or sum(scores.values()) >= thresholds.merge:
            current.grow(found[shared + 1 : shared + 3])
            continue
        # The shared sentence joins the side whose other sentences it is more like.
        alone = Window([found[shared]])
        before, after = Window(found[opened:shared]), Window(found[shared + 1 : shared + 3])
        left, right = (sum(agreement(side, alone, thresholds).values()) for side in (before, after))
        current, opened = (after, shared + 1) if left >= right else (following, shared)
        yield opened, tuple(feature for feature, score in scores.items() if not score)
