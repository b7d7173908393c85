"""Training documents with known borders, joined from the sources by a seeded generator."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.random import Generator

from inkseam.breaches.semi_crf.lexicon import Lexicon
from inkseam.breaches.semi_crf.passages import Passages, cut
from inkseam.text.arrays import Indices
from inkseam.text.tokens import tokenise
from training.sources import Problem, Work


@dataclass(frozen=True, eq=False)
class Example:
    kind: str  # the source, and how the text was made
    fold: int  # the model of this number does not learn from it
    language: str
    lexicon: Lexicon | None
    parts: Sequence[str]  # each with the white space that follows it
    hands: Sequence[int] = ()  # of each part; empty where it is only known that neighbours differ
    one_cast: bool = False

    @property
    def is_join(self) -> bool:
        """Whether this is several works by one writer."""
        return len(self.parts) > 1 and len(set(self.hands)) == 1

    def read(self) -> tuple[Passages, Indices]:
        """The passages, and the token at which each part but the first begins."""
        text = "".join(self.parts)
        passages = cut(text, tokenise(text, self.language))
        starts = np.searchsorted(passages.tokens.starts, list(accumulate(map(len, self.parts[:-1]))))
        return _recast(passages, starts) if self.one_cast else passages, starts


def _recast(passages: Passages, starts: Indices) -> Passages:
    """Give every part the first part's names, rank for rank, as in a novel written in turns."""
    tokens = passages.tokens
    parts = np.split(tokens.ids, starts)
    counts = np.array([np.bincount(part, minlength=len(tokens.vocabulary)) for part in parts])
    own = passages.is_name & ((counts > 0).sum(0) <= (len(parts) + 1) // 2)
    casts = [np.argsort(-row * own, kind="stable")[: np.count_nonzero(row * own)] for row in counts]
    renamed = []
    for part, cast in zip(parts, casts, strict=True):
        forms, shared = np.arange(len(own), dtype=np.int32), min(len(cast), len(casts[0]), 40)
        forms[cast[:shared]] = casts[0][:shared]
        renamed.append(forms[part])
    return replace(passages, tokens=replace(tokens, ids=np.concatenate(renamed))[:])


@cache
def _words_before(work: Work) -> Indices:
    return np.cumsum([0, *(paragraph.count(" ") + 1 for paragraph in work.body)])


def _excerpt(work: Work, words: float, rng: Generator) -> list[str]:
    before = _words_before(work)
    first = rng.integers(max(1, int(np.searchsorted(before, before[-1] - words))))
    if words > before[-1]:
        return work.paragraphs  # with its title page and contents, as users bring it
    return work.body[first : np.searchsorted(before, before[first] + words)]


def _joined(parts: Sequence[Sequence[str]], rng: Generator, run_on: float) -> list[str]:
    """Parts as text. Some documents lose the paragraph breaks between parts, and some lose all."""
    between = " " if rng.random() < 0.25 else "\n\n"
    within = "\n\n"
    if rng.random() < run_on:
        between = within = " "
    return [within.join(part) + between for part in parts]


def _hands(most: int, writers: int, rng: Generator) -> list[int]:
    """The writer of each of two to `most` parts. Sometimes two take turns."""
    count = int(rng.integers(2, most + 1))
    pool = min(writers, 2 if rng.random() < 0.3 else count)
    return [part % pool for part in range(count)]


def _by_author(works: Sequence[Work]) -> list[list[Work]]:
    shelves = defaultdict(list)
    for work in works:
        shelves[work.author].append(work)
    return list(shelves.values())


def from_novels(
    works: Sequence[Work], fold: int, lexicon: Lexicon, count: int, rng: Generator
) -> Iterator[Example]:
    """Stretches of one novel, joins of one writer's novels, and splices, of 500 to 250,000 words."""
    shelves = _by_author(works)
    prolific = [shelf for shelf in shelves if len(shelf) > 1]
    for _ in range(count):
        kind = rng.choice(["one", "join", "splice"], p=[0.33, 0.17, 0.5] if prolific else [0.4, 0, 0.6])
        if kind == "join":
            shortest, longest = (3_500, 20_000) if rng.random() < 0.85 else (20_000, 150_000)
        else:
            shortest, longest = (1_000, 6_000) if rng.random() < 0.35 else (500, 250_000)
        words = np.exp(rng.uniform(np.log(shortest), np.log(longest)))
        if kind == "one":
            hands, chosen = [0], [works[int(rng.integers(len(works)))]]
        elif kind == "join":
            shelf = prolific[rng.integers(len(prolific))]
            order = rng.permutation(len(shelf))[: 3 if words > 10_000 and rng.random() < 0.2 else 2]
            hands, chosen = [0] * len(order), [shelf[number] for number in order]
        else:
            most = 14 if words > 30_000 and rng.random() < 0.4 else min(5, 1 + int(words / 250))
            hands, order = _hands(most, len(shelves), rng), rng.permutation(len(shelves))
            chosen = [shelves[order[hand]][rng.integers(len(shelves[order[hand]]))] for hand in hands]
        shares = rng.uniform(1, 1.5 if kind == "join" else 8 if rng.random() < 0.2 else 3, len(hands))
        parts = [_excerpt(w, n, rng) for w, n in zip(chosen, words * shares / shares.sum(), strict=True)]
        one_cast = kind != "one" and words > 8_000 and rng.random() < (0.35 if kind == "splice" else 0.2)
        known = lexicon if rng.random() < 0.55 else None
        yield Example(
            f"novel {kind}", fold, works[0].language, known, _joined(parts, rng, 0.05), hands, one_cast
        )


def from_pieces(
    kind: str, works: Sequence[Work], fold: int, lexicons: Mapping[str, Lexicon], count: int, rng: Generator
) -> Iterator[Example]:
    """Whole articles or stories, and splices of parts of them."""
    shelves, language = _by_author(works), works[0].language
    for _ in range(count):
        order = rng.permutation(len(shelves))
        hands = [0] if rng.random() < 0.55 else _hands(5, len(shelves), rng)
        chosen = [shelves[order[hand]][rng.integers(len(shelves[order[hand]]))] for hand in hands]
        words = np.exp(rng.uniform(np.log(400), np.log(5_000))) * rng.dirichlet(np.full(len(hands), 4))
        parts = [_excerpt(work, size, rng) for work, size in zip(chosen, words, strict=True)]
        known = lexicons.get(language) if rng.random() < 0.75 else None
        yield Example(kind, fold, language, known, _joined(parts, rng, 0.25), hands)


def from_problem(
    kind: str, problem: Problem, fold: int, lexicon: Lexicon, variants: int, rng: Generator
) -> Iterator[Example]:
    """A labelled English document, and variants of it: runs of its parts, some in reverse order."""
    parts = [problem.text[a:b] for a, b in pairwise([0, *problem.borders, len(problem.text)])]
    yield Example(kind, fold, "en", lexicon, parts)
    for _ in range(variants):
        first = rng.integers(len(parts))
        run = parts[first : rng.integers(first, len(parts)) + 1] if rng.random() < 0.7 else parts
        run = run[:: rng.choice([1, -1])]
        if sum(part.count(" ") for part in run) >= 300:
            known = lexicon if rng.random() < 0.7 else None
            yield Example(
                f"{kind} variant", fold, "en", known, [p if p[-1].isspace() else p + " " for p in run]
            )
