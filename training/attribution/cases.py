"""What the model measures of passages whose writers are known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from inkseam.attribution.discriminant.borders import Sides, find_borders
from inkseam.attribution.discriminant.chunks import chunks_of
from inkseam.attribution.discriminant.feature_selection import FeatureSet
from inkseam.attribution.discriminant.folds import folds_of
from inkseam.attribution.discriminant.model import Measures, Model, fit, prepare
from inkseam.attribution.discriminant.training_set import training_set
from inkseam.reading.document import Document
from inkseam.runtime.workers import running_on
from inkseam.text.arrays import Floats, Indices, Mask
from inkseam.text.tokens import tokenise
from training.attribution.corpora import Writer, corpora, read_kinds, stretch
from training.library import Library

SHORTEST, LONGEST = 130, 20_000  # tokens
CORPORA = 48  # of each kind
TEXTS = 4  # searched for borders in each corpus
NEAR = 450  # tokens between a true border and a proposal that counts as right


@dataclass(frozen=True, eq=False)
class Round:
    """One round of the search for a text's borders."""

    sides: Sides
    right: Mask  # for each border


@dataclass(frozen=True, eq=False)
class Case:
    kinds: tuple[str, ...]  # the first is the corpus's own
    measures: Measures
    truth: Indices  # each passage's writer; -1 for a stranger
    alike: Mask  # (passages, writers): whether they are of one kind
    candidates: int  # the first writers; the rest are reference
    rounds: list[Round]


def cases_of(library: Library, count: int, rng: Generator) -> list[Case]:
    """From about `count` corpora of each kind."""
    kinds = read_kinds(library)
    with running_on(workers=1):
        return [case_of(writers, rng) for kind in kinds for writers in corpora(kinds, kind, count, rng)]


def case_of(writers: Sequence[Writer], rng: Generator) -> Case:
    known = [writer for writer in writers if writer.known]
    features, _, samples = prepare(training_set([text for writer in known for text in writer.known]))
    model, kinds = fit(samples, folds_of(samples)), np.array([writer.kind for writer in writers])
    candidates = sum(bool(writer.unseen) for writer in known)
    own, rivals = (np.flatnonzero((kinds[:candidates] == kinds[0]) == alike) for alike in (True, False))
    strangers = np.arange(len(known), len(writers))
    asked = np.r_[np.resize(own, min(30, 4 + 3 * len(own))), np.resize(strangers, 12), rivals[:3]]
    lengths = SHORTEST * (LONGEST / SHORTEST) ** rng.beta(2, 2, len(asked))
    passages = [
        stretch(_any(writers[n].unseen, rng).tokens, size, rng)
        for n, size in zip(asked.tolist(), lengths, strict=True)
    ]

    rounds = []
    for _ in range(TEXTS if len(known) > 1 else 0):
        hands = [writers[n] for n in [*rng.permutation(own)[:4], *rng.permutation(strangers)[:2]]]
        rounds += _rounds(*_text(hands, rng), features, model, candidates)
    return Case(
        tuple(dict.fromkeys(kinds.tolist())),
        model.measure(chunks_of(passages, features).whole()),
        np.where(asked < len(known), asked, -1),
        kinds[asked, None] == kinds[: len(known)],
        candidates,
        rounds,
    )


def _any(works: Sequence[Document], rng: Generator) -> Document:
    return works[int(rng.integers(len(works)))]


def _text(hands: Sequence[Writer], rng: Generator) -> tuple[Document, Indices]:
    """A text by one writer, perhaps from two works, or by several; and the tokens at which they change."""
    hands = [hands[number] for number in rng.permutation(len(hands)).tolist()]
    if rng.random() < 0.55:
        turns = [(0, work) for work in hands[0].unseen[: 1 + (rng.random() < 0.3)]]
        lengths = np.full(len(turns), 900 * 35 ** rng.random() / len(turns))
    else:
        order = np.arange(rng.integers(2, 6)) % min(len(hands), int(rng.integers(2, 5)))
        turns = [(hand, hands[hand].unseen[0]) for hand in order.tolist()]
        lengths = 600 * 12 ** rng.random() * rng.uniform(0.7, 2, len(turns))
    stretches = [stretch(work.tokens, size, rng) for (_, work), size in zip(turns, lengths, strict=True)]
    parts = [
        work.text[s.starts[0] : s.ends[-1]] + "\n\n" for (_, work), s in zip(turns, stretches, strict=True)
    ]
    work, text = turns[0][1], "".join(parts)
    tokens = tokenise(text, work.language)
    tokens = tokens[tokens.is_word] if work.tokens.is_word.all() else tokens
    starts = np.searchsorted(tokens.starts, np.cumsum(list(map(len, parts)))[:-1])
    return replace(work, text=text, tokens=tokens), starts[np.diff([hand for hand, _ in turns]) != 0]


def _rounds(
    text: Document, truth: Indices, features: FeatureSet, model: Model, candidates: int
) -> list[Round]:
    """The search with a judge who knows the answer, and drops the faintest false borders first."""
    rounds = []

    def judge(sides: Sides, places: Indices) -> Floats:
        right, gaps = np.zeros(len(places), bool), np.abs(places - truth[:, None])
        right[gaps.argmin(1)[gaps.min(1) <= NEAR]] = True
        rounds.append(Round(sides, right))
        return np.where(right, 1, -1 / np.exp(sides.steps()))

    find_borders(text, features, model, candidates, judge)
    return rounds
