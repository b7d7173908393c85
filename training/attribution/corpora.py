"""Corpora drawn at random from a library, as users bring them: few suspects, and any texts to hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from inkseam.features.table import frequency_table
from inkseam.reading.copied_passages import find_copies
from inkseam.reading.document import Document
from inkseam.reading.files import from_text
from inkseam.settings import Selection
from inkseam.text.tokens import Tokens
from training.library import Library

Writers = Sequence[Sequence[Document]]  # of one kind, each with their works
CHARACTERS = 450_000  # read of a work
# How often each sort of corpus is drawn. The last takes other kinds in the same language.
SORTS = {"alone": 5, "few": 5, "reference": 2, "many": 3, "lumped": 1, "unlike": 12}
MOST_TOKENS = 800_000
A_CIRCLE, A_NEIGHBOUR = 0.35, 0.15  # the shares of corpora whose writers, or only strangers, are the nearest
UNPUNCTUATED = 0.06  # the share of corpora that lose their marks, as transcripts and old texts have


@dataclass(frozen=True, eq=False)
class Writer:
    kind: str
    known: list[Document]  # none for a stranger
    unseen: Sequence[Document]  # works that may be questioned


def read_kinds(library: Library) -> dict[str, Writers]:
    """The works, without the passages that they share."""
    kinds: dict[str, Writers] = {}
    for kind, authors in library.items():
        works = [work for own in authors.values() for work in own]
        language = from_text("\n".join(work.text()[:1000] for work in works[:: len(works) // 8 + 1])).language
        texts = [
            from_text(w.text()[:CHARACTERS], f"{w.author}/{w.file.name}", w.author, language) for w in works
        ]
        by_author: dict[str | None, list[Document]] = {}
        for text in map(find_copies(texts).without, texts):
            if len(text.tokens) > 200:
                by_author.setdefault(text.author, []).append(text)
        kinds[kind] = list(by_author.values())
    return kinds


def corpora(kinds: Mapping[str, Writers], kind: str, count: int, rng: Generator) -> Iterator[list[Writer]]:
    """About `count` corpora. In each, those with known texts come first, in the order of their names."""
    language = kinds[kind][0][0].language
    others = [name for name in kinds if name != kind and kinds[name][0][0].language == language]
    for sort, share in SORTS.items():
        for _ in range(round(count * share / 16) if others or sort != "unlike" else 0):
            drawn = _corpus(kinds, kind, sort, others, rng)
            if rng.random() < UNPUNCTUATED:
                drawn = [Writer(w.kind, _words_of(w.known), _words_of(w.unseen[:3])) for w in drawn]
            yield [
                replace(writer, known=[replace(text, author=f"{number:03}") for text in writer.known])
                for number, writer in enumerate(sorted(drawn, key=lambda writer: not writer.known))
            ]


def _corpus(
    kinds: Mapping[str, Writers], kind: str, sort: str, others: Sequence[str], rng: Generator
) -> list[Writer]:
    def shuffled(items: Sequence) -> list:
        return [items[number] for number in rng.permutation(len(items)).tolist()]

    def amount() -> tuple[int, int]:
        """How many works are known of a writer, and how many tokens of them all."""
        return int(rng.choice([1, 2, 3, 6, 40], p=[0.2] * 5)), int(2_500 * 48 ** rng.random() ** 0.7)

    def candidate(kind: str, works: Sequence[Document], most: int) -> Writer:
        unseen, *rest = shuffled(works)
        count, tokens = usual if rng.random() < 0.7 else amount()
        count = max(1, min(count, len(rest), min(tokens, most) // 500))
        known = [replace(w, tokens=stretch(w.tokens, min(tokens, most) / count, rng)) for w in rest[:count]]
        return Writer(kind, known, [unseen, *rest[count : count + 1]])

    # Real suspects are seldom random: they belong to one circle, or a stranger writes much like them.
    usual, pool, closeness = amount(), shuffled(kinds[kind]), rng.random()
    if closeness < A_CIRCLE:
        pool = _around(pool)
        size = int(rng.choice([6, 10, 16]))
        pool = shuffled(pool[:size]) + pool[size:]
    prolific = [works for works in pool if len(works) > 1][: len(pool) - 2]
    sizes = {"alone": [1], "few": [2, 2, 3, 4], "many": [5, 7, 10, 15, 20, 30], "lumped": [1, 1, 2]}
    chosen = prolific[: rng.choice(sizes.get(sort, [1, 1, 1, 2, 3]))]
    writers = [candidate(kind, works, MOST_TOKENS // len(chosen)) for works in chosen]
    rest = [works for works in pool if not any(works is own for own in chosen)]
    if closeness > 1 - A_NEIGHBOUR:
        rest = _around([chosen[0], *rest])[1:]
    strangers = max(2, min(8, len(rest) // 3))
    writers += [Writer(kind, [], works) for works in rest[:strangers]]

    if sort in ("reference", "lumped"):
        size = int(rng.choice([1_500, 3_500, 7_000, 7_000]))
        texts = [max(works, key=lambda work: len(work.tokens)) for works in rest[strangers:]]
        texts = [replace(t, tokens=stretch(t.tokens, size, rng)) for t in texts[: rng.choice([3, 8, 20, 20])]]
        groups = [texts] if sort == "lumped" and texts else [[text] for text in texts]
        writers += [Writer(kind, group, []) for group in groups]
    if sort == "unlike":
        some = shuffled(others)[: rng.integers(1, 4)]
        rivals = [(name, works) for name in some for works in shuffled(kinds[name])[:5] if len(works) > 1]
        (name, works), *rivals = shuffled(rivals)
        writers += [Writer(name, [], works)] if rng.random() < 0.5 else []
        writers += [candidate(name, works, 30_000) for name, works in rivals[: rng.choice([1, 2, 5, 5, 7])]]
    return writers


def _around(writers: Writers) -> list[Sequence[Document]]:
    """The writers by their Delta distance from the first, on one work each."""
    rates = frequency_table([works[0].tokens for works in writers], Selection(top=150)).percentages
    distances = (np.abs(rates - rates[0]) / (rates.std(0) + 1e-9)).mean(1)
    return [writers[number] for number in np.argsort(distances, kind="stable")]


def _words_of(texts: Sequence[Document]) -> list[Document]:
    return [replace(text, tokens=text.tokens[text.tokens.is_word]) for text in texts]


def stretch(tokens: Tokens, length: float, rng: Generator) -> Tokens:
    start = int(rng.integers(max(1, len(tokens) - int(length))))
    return tokens[start : start + int(length)]
