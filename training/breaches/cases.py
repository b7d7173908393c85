"""Examples as the chain and the classifiers see them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from inkseam.breaches.semi_crf import evidence
from inkseam.breaches.semi_crf.candidates import Candidates, propose
from inkseam.breaches.semi_crf.chain import Chain, lattice
from inkseam.breaches.semi_crf.channels import Channels, describe
from inkseam.breaches.semi_crf.contrast import contrast
from inkseam.breaches.semi_crf.detector import FEWEST_PASSAGES
from inkseam.breaches.semi_crf.passages import Passages
from inkseam.breaches.semi_crf.placing import place
from inkseam.features.network import Features, table
from inkseam.text.arrays import Floats, Indices
from training.breaches.chain import Labelled
from training.breaches.examples import Example

MOST_PAIRS = 8  # of an example's parts


@dataclass(frozen=True, eq=False)
class Rows:
    """Features, kept compactly."""

    names: tuple[str, ...]
    values: Floats  # (cases, features)

    @staticmethod
    def of(features: Features) -> Rows:
        return Rows(_shared(tuple(features)), table(features).astype(np.float32))

    def __add__(self, more: Rows) -> Rows:
        return Rows(_shared(self.names + more.names), np.hstack([self.values, more.values]))


@cache
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    return names


@dataclass(frozen=True, eq=False)
class Case:
    kind: str
    form: str
    fold: int
    tokens: int
    one_subject: bool
    several: bool  # whether the hand changes
    candidates: Candidates
    right: Floats  # 1 for each candidate that is a change of hand
    contrasts: Rows  # of each candidate's sides
    settings: Rows
    overview: Rows
    pairs: Floats  # contrasts of its true parts, two by two
    different: Floats  # 1 for each pair by different writers


def _read(examples: Iterable[Example]) -> Iterator[tuple[Example, Passages, Channels, Indices, Indices]]:
    """Each usable example, with its parts' first tokens and the edges nearest to those."""
    for example in examples:
        passages, starts = example.read()
        if len(passages) >= FEWEST_PASSAGES:
            nearest = np.abs(passages.edges[:, None] - starts).argmin(0)
            edges = np.array([0, *nearest, len(passages)])
            yield example, passages, describe(passages, example.lexicon), starts, edges


def labelled(examples: Iterable[Example]) -> Iterator[tuple[Example, Labelled]]:
    for example, _, channels, _, edges in _read(examples):
        full = lattice(channels)
        small = replace(full, cohesion=full.cohesion.astype(np.float16), edges=full.edges.astype(np.float16))
        yield example, Labelled(replace(small, names=_shared(full.names)), np.unique(edges))


def make_cases(examples: Iterable[Example], chains: Sequence[Chain], rng: Generator) -> Iterator[Case]:
    """Each through the chain that has not learned from its fold."""
    for example, passages, channels, starts, edges in _read(examples):
        candidates = propose(*chains[example.fold].changes(lattice(channels)))
        truth, tokens = starts[:0] if example.form == "join" else starts, len(passages.tokens)
        parts, hands = np.column_stack([edges[:-1], edges[1:]]), np.array(example.hands)
        filled = np.flatnonzero(np.diff(edges)[: len(hands)])
        first, second = filled[rng.permutation(np.transpose(np.triu_indices(len(filled), 1)))[:MOST_PAIRS].T]
        before, after = candidates.stretches
        both = Rows.of(
            contrast(channels, np.vstack([before, parts[first]]), np.vstack([after, parts[second]]))
        )
        yield Case(
            example.kind,
            example.form,
            example.fold,
            tokens,
            example.subject is not None,
            len(truth) > 0,
            candidates,
            _matched(passages, candidates, truth),
            Rows(both.names, both.values[: len(before)]),
            Rows.of(evidence.setting(channels, candidates)),
            Rows.of(evidence.overview(channels)),
            both.values[len(before) :],
            1.0 * (hands[first] != hands[second]),
        )


def _matched(passages: Passages, candidates: Candidates, truth: Indices) -> Floats:
    """Each true border goes to the strongest free candidate within a 40th of the text: 50 to 600 tokens."""
    right, tokens = np.zeros(len(candidates.edges)), len(passages.tokens)
    reach = np.clip(tokens / 40, min(50, tokens / 16), 600)
    if len(truth):
        spans = zip(candidates.ranges, candidates.sides, strict=True)
        places = np.array([place(passages, candidates.chances, *span)[0] for span in spans])
        for border in truth:
            if (free := (np.abs(places - border) <= reach) & (right == 0)).any():
                right[np.argmax(free * (candidates.masses + 1e-6))] = 1
    return right
