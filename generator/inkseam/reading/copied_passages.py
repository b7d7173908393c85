"""Passages that stand in several texts. They show who read whom, and would pass for a shared style.

| A passage stands in | It counts for |
|---|---|
| Texts by one author | The longest of them alone |
| Texts by several authors | None, since nobody knows whose it is |
| A known and a questioned or reference text | The known text, which thus never depends on the others |
| A few questioned texts alone | Each, as it links none of them to a candidate. In many, it is boilerplate |
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from inkseam.reading.copies import Overlap, overlaps_in
from inkseam.reading.document import Document
from inkseam.reading.runs import FENCE, Runs, runs_of
from inkseam.text.arrays import Codes, Indices, firsts
from inkseam.text.tokens import Tokens

LEAST_WORDS = 50
LEAST_MATCH = 10  # words; a passage may be pieced together from matches of this length
GAP = 8  # words that may be new between two of them
MOST_VERSIONS = 12  # what stands in more questioned texts is boilerplate
KNOWN, REFERENCE, QUESTIONED = range(3)


@dataclass(frozen=True)
class Copied:
    """A span of a text that is no evidence of its writer's style."""

    start: int
    end: int
    words: int
    source: str  # the path of a text that also has it


@dataclass(frozen=True)
class Copies:
    overlaps: tuple[Overlap, ...]  # by place among the documents, which the reference texts follow
    passages: Mapping[str, tuple[Copied, ...]]  # by path, for the texts that have any

    def without(self, document: Document) -> Document:
        """The document with no token in a copied passage. Offsets stay true, and a mere copy has no words."""
        if not (passages := self.passages.get(document.path)):
            return document
        edges = np.array([(passage.start, passage.end) for passage in passages]).ravel()
        outside = edges.searchsorted(document.tokens.starts, "right") % 2 == 0
        return replace(document, tokens=document.tokens[outside])


def find_copies(documents: Sequence[Document], reference: Sequence[Document] = ()) -> Copies:
    """The texts that overlap, and the passages to keep out of each. Time grows in step with the words."""
    texts = [*documents, *reference]
    runs = runs_of([text.tokens for text in texts])
    roles = [QUESTIONED if text.author is None else KNOWN for text in documents]
    roles += [REFERENCE] * len(reference)

    # A text's writer is numbered as their first text. The questioned texts are no rivals of each other.
    numbers: dict[tuple[int, str], int] = {}
    writers = np.array(
        [numbers.setdefault((roles[n], text.author or ""), n) for n, text in enumerate(texts)], int
    )

    passages = {}
    for number, found in groupby(_passages(runs, *_seeds(runs, np.array(roles), writers)), lambda p: p[0]):
        edges = _word_edges(texts[number].tokens)
        passages[texts[number].path] = tuple(
            Copied(int(edges[0][first]), int(edges[1][last - 1]), last - first, texts[source].path)
            for _, first, last, source in found
        )
    return Copies(tuple(overlaps_in(runs)), passages)


def _word_edges(tokens: Tokens) -> tuple[Indices, Indices]:
    """Where each word starts, and where it ends together with the marks that follow it."""
    places = np.flatnonzero(tokens.is_word)
    return tokens.starts[places], tokens.ends[np.append(places[1:], len(tokens)) - 1]


def _seeds(runs: Runs, roles: Indices, writers: Indices) -> tuple[Indices, Indices]:
    """The runs that their text may not keep, in order, and for each the same run in one other text."""
    bits = np.uint64(len(runs.keys).bit_length())
    packed = runs.keys >> bits << bits | np.arange(len(runs.keys), dtype=np.uint64)
    packed.sort()
    new = firsts(packed >> bits)
    repeated = ~(new & np.roll(new, -1))
    if not repeated.any():
        return np.zeros(0, int), np.zeros(0, int)
    own, new = (packed[repeated] & ((np.uint64(1) << bits) - np.uint64(1))).view(np.int64), new[repeated]
    heads, group, text = np.flatnonzero(new), np.cumsum(new) - 1, runs.holders[own]
    holders = np.add.reduceat(new | firsts(text), heads, dtype=int)[group]

    # Each run goes to the holder with the best claim, unless a rival of equal standing has it too.
    claim = np.argsort(np.lexsort((runs.starts - runs.ends, roles)))[text] * len(own) + np.arange(len(own))
    keeper = np.minimum.reduceat(claim, heads)[group] % len(own)
    role, writer = roles[text], writers[text]
    repeats, nobody = text != text[keeper], np.iinfo(np.int64).max
    foreign = (writer != writer[keeper]) | (repeats & (role == QUESTIONED) & (holders > MOST_VERSIONS))
    rival = np.minimum.reduceat(np.where(foreign & (role == role[keeper]), claim, nobody), heads)[group]
    contested = rival < nobody
    other = np.where(contested & ~foreign, rival % len(own), keeper)
    lost = np.flatnonzero(foreign | contested | (repeats & (role != QUESTIONED)))
    lost = lost[np.argsort(own[lost])]
    return own[lost], own[other[lost]]


def _passages(runs: Runs, own: Indices, other: Indices) -> Iterator[tuple[int, int, int, int]]:
    """Each passage's text, its first word, the word after its last, and the text of its longest match."""
    here, there = runs.places[own], runs.places[other]
    apart = firsts(here // GAP) | firsts(here - there)  # seeds close together would find the same match
    here, there, text, source = (
        here[apart],
        there[apart],
        runs.holders[own[apart]],
        runs.holders[other[apart]],
    )
    starts = here - _reach(runs.words, here - 1, there - 1, -1)
    ends = here + _reach(runs.words, here, there, 1)
    order = np.flatnonzero(ends - starts >= LEAST_MATCH)
    if not len(order := order[np.argsort(starts[order], kind="stable")]):
        return
    starts, ends, text, source = starts[order], ends[order], text[order], source[order]

    reached = np.maximum.accumulate(ends)
    before = np.append(0, reached[:-1])
    heads = np.flatnonzero(firsts(text) | (starts > before + GAP))
    matched = np.add.reduceat(reached - np.maximum(starts, before), heads)
    bounds = np.column_stack([heads, np.append(heads[1:], len(starts))])
    for first, last in bounds[matched >= LEAST_WORDS].tolist():
        origin, longest = runs.starts[text[first]], first + (ends[first:last] - starts[first:last]).argmax()
        yield int(text[first]), int(starts[first] - origin), int(reached[last - 1] - origin), source[longest]


def _reach(words: Codes, here: Indices, there: Indices, step: int) -> Indices:
    """How far the words agree from each pair of places, up to `LEAST_WORDS`, passing over a changed one."""
    reach, going = np.zeros(len(here), int), np.arange(len(here))
    for gone in range(LEAST_WORDS):
        same = words[here[going] + step * gone] == words[there[going] + step * gone]
        reach[going[same]] = gone + 1
        going = going[gone + 1 - reach[going] < FENCE]
    return reach
