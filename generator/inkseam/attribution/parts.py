"""Who wrote which part: the method's borders and the blind detector's, as one account of a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from inkseam.attribution.protocol import Attributor
from inkseam.attribution.results import Finding, Part, Share
from inkseam.breaches.habits import habits_across
from inkseam.breaches.results import Border, Segment, Segmentation
from inkseam.reading.document import Document
from inkseam.text.tokens import Tokens

MIXED = {"low": 6, "normal": 3, "high": 1}  # by sensitivity: the odds from which a text is divided
NEAR = 400  # tokens; borders nearer than this are one
A_SLIP = 1 / 40  # and so are those within this share of a text, if the blind detector is sure of its own
FAINT = "the style shifts, but too faintly to divide the text among writers"


@dataclass(frozen=True)
class Division:
    parts: tuple[Part, ...]
    segmentation: Segmentation  # its segments are the parts


def between(tokens: Tokens, start: int, end: int) -> Tokens:
    return tokens[slice(*np.searchsorted(tokens.starts, [start, end]))]


def divide(
    method: Attributor, document: Document, whole: Finding, blind: Segmentation, sensitivity: str
) -> Division:
    """`whole` is the method's finding on all of the text. A probable border forbids one name for it."""
    guided = () if blind.given and not blind.borders else method.borders(document)
    mixed = (whole.author and guided) or _odds_of_mixture(blind, guided) >= MIXED[sensitivity]
    borders = _merged(document.tokens, blind, guided) if mixed else []
    found: dict[tuple[int, int], Finding] = {document.body: whole}
    overruled: list[Border] = []
    while True:
        spans = list(pairwise([document.body[0], *(border.offset for border in borders), document.body[1]]))
        for span in set(spans) - found.keys():
            found[span] = method.find(between(document.tokens, *span))
        same = [_one_candidate(found[left], found[right]) for left, right in pairwise(spans)]
        if blind.given or not any(chance > 0.5 for chance in same):
            break
        weighed = list(zip(borders, same, strict=True))
        borders = [border for border, chance in weighed if chance <= 0.5]
        overruled += [_doubted(border, chance) for border, chance in weighed if chance > 0.5]

    parts = []
    for span in spans:
        tokens, finding = between(document.tokens, *span), found[span]
        clues = method.clues(tokens, finding) if finding.author and borders else ()
        parts.append(Part(*span, finding.author, _probability(finding), tokens.word_count, clues))
    return Division(tuple(parts), _segmentation(document, blind, borders, overruled, parts))


def shares_of(parts: Sequence[Part]) -> tuple[Share, ...]:
    total, words = sum(part.words for part in parts), dict.fromkeys((part.author for part in parts), 0)
    for part in parts:
        words[part.author] += part.words
    return tuple(
        Share(name, round(words[name] / total, 3)) for name in sorted(words, key=lambda n: -words[n])
    )


def _odds_of_mixture(blind: Segmentation, guided: Sequence[Border]) -> float:
    """The two read different evidence, so their odds multiply. The blind one, often wrong, counts half."""
    if blind.borders and blind.probability is None:  # given, or found by a method without probabilities
        return np.inf
    chances = np.array(
        [blind.probability or 0.5, max((one.probability or 0.5 for one in guided), default=0.5)]
    )
    return float(((chances / (1 - chances)) ** [0.5, 1]).prod())


def _merged(tokens: Tokens, blind: Segmentation, guided: Sequence[Border]) -> list[Border]:
    """Where both find a border, the blind detector places it, as it reads the very sentences."""

    def near(first: Border, second: Border) -> bool:
        reach = max(NEAR, A_SLIP * len(tokens)) if first in blind.borders else NEAR
        return bool(np.ptp(np.searchsorted(tokens.starts, [first.offset, second.offset])) < reach)

    borders = {border.offset: border for border in blind.borders}
    for border in guided:
        seen = [one for one in (*blind.borders, *blind.candidates) if near(one, border)]
        best = max(seen, key=lambda one: one.probability or 0, default=border)
        borders[best.offset] = replace(best, probability=max(best.probability or 0, border.probability or 0))
    kept = list(borders.values())
    if blind.given and len(kept) > (most := max(len(blind.borders), len(guided))):
        kept = sorted(kept, key=lambda one: -(one.probability or 0))[:most]  # the rest only made up the count
    offsets = sorted(border.offset for border in kept)
    words = np.searchsorted(tokens.starts[tokens.is_word], offsets).tolist()
    inner = dict(zip(words, offsets, strict=True))  # a border within a copied passage may part no words
    return [borders[offset] for before, offset in inner.items() if 0 < before < tokens.word_count]


def _one_candidate(left: Finding, right: Finding) -> float:
    """The probability that one and the same candidate wrote both."""
    if left.author and left.author == right.author:  # as sure as the surer side, for they are one text
        return max(left.ranking[0].probability or 1, right.ranking[0].probability or 1)
    chances = {candidate.author: candidate.probability or 0 for candidate in left.ranking}
    return sum(chances[candidate.author] * (candidate.probability or 0) for candidate in right.ranking)


def _doubted(border: Border, same: float) -> Border:
    return replace(border, probability=round(min(border.probability or 1, 1 - same), 3))


def _probability(finding: Finding) -> float | None:
    chances = [candidate.probability for candidate in finding.ranking if candidate.probability is not None]
    if not chances:
        return None
    return chances[0] if finding.author else round(max(0, 1 - sum(chances)), 4)


def _segmentation(
    document: Document,
    blind: Segmentation,
    borders: Sequence[Border],
    overruled: Sequence[Border],
    parts: Sequence[Part],
) -> Segmentation:
    if not borders and not blind.borders:
        return blind
    whole = (Segment(*document.body, 0, parts[0].words),)
    if not borders and not overruled:
        weaker = tuple(sorted((*blind.candidates, *blind.borders), key=lambda border: border.offset))
        return replace(blind, status="undecided", reason=FAINT, borders=(), segments=whole, candidates=weaker)
    # Parts share a hand if they have one author or, without any, if the blind detector says so.
    writers: list[object] = []
    for part in parts:
        middle = (part.start + part.end) // 2
        writer = part.author or next((s.hand for s in blind.segments if s.start <= middle < s.end), 0)
        writers.append(object() if writers and writers[-1] == writer else writer)
    hands = list(dict.fromkeys(writers))
    kept = {border.offset for border in borders}
    chances = (
        [blind.probability, *(b.probability for b in borders)]
        if borders
        else [b.probability for b in overruled]
    )
    return replace(
        blind,
        status="breaches" if borders else "no-breach",
        reason="" if borders else "the style shifts, but every stretch points to the same candidate",
        probability=max(filter(None, chances), default=None),
        borders=tuple(
            replace(border, habits=border.habits or habits_across(document, left.start, left.end, right.end))
            for border, (left, right) in zip(borders, pairwise(parts), strict=True)
        ),
        segments=tuple(
            Segment(p.start, p.end, hands.index(w), p.words) for p, w in zip(parts, writers, strict=True)
        ),
        candidates=tuple(
            sorted(
                (b for b in (*blind.candidates, *overruled) if b.offset not in kept), key=lambda b: b.offset
            )
        ),
    )
