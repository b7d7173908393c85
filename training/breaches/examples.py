"""Training documents with known borders, made from the library by a seeded generator."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
from numpy.random import Generator

from inkseam.breaches.semi_crf.lexicon import Lexicon
from inkseam.breaches.semi_crf.passages import Passages, cut
from inkseam.reading.files import from_text
from inkseam.text.arrays import Indices, Keys
from training.breaches.kinds import Kind, Text
from training.breaches.pan import Problem

FORMS = {"one": 0.36, "join": 0.12, "splice": 0.38, "volume": 0.14}
SHORTEST, JOINED, LONGEST = 400, 4_000, 200_000  # tokens; a shorter join cannot be told from a splice
_MARKS = re.compile(r"[^\w\s]")


@dataclass(frozen=True, eq=False)
class Subject:
    """Another work, whose uncommon words replace an example's own.

    Real collaborators share their names and subject, and writers who were merely spliced do not.
    """

    text: str
    common: Keys  # these forms stay
    share: float  # of the other words that are replaced; names always are


@dataclass(frozen=True, eq=False)
class Example:
    kind: str
    form: str  # one work; a join of one writer's works; a splice; a volume of long parts; or labelled
    fold: int  # the model of this number does not learn from it
    language: str
    lexicon: Lexicon | None
    parts: Sequence[Sequence[str]]  # of paragraphs
    hands: Sequence[int] = ()  # of each part; empty where it is only known that neighbours differ
    gaps: tuple[str, str] = ("", "")  # between paragraphs, and between parts
    bare: bool = False  # whether it loses its punctuation and capitals
    subject: Subject | None = None

    def read(self) -> tuple[Passages, Indices]:
        """The passages, and the token at which each part but the first begins."""
        parts = [self.gaps[0].join(part) + self.gaps[1] for part in self.parts]
        if self.bare:
            parts = [_MARKS.sub("", part).lower() for part in parts]
        text = "".join(parts)
        if self.subject:
            passages = _on_one_subject(text, self.language, self.subject)
        else:
            passages = cut(from_text(text, language=self.language))
        return passages, np.searchsorted(passages.tokens.starts, list(accumulate(map(len, parts[:-1]))))


def _on_one_subject(text: str, language: str, subject: Subject) -> Passages:
    """The text's uncommon words give way, in order, to the subject's."""
    both = f"{text}\n\n{subject.text}"
    document = from_text(both, language=language)
    whole = cut(document)
    tokens, forms = whole.tokens, whole.tokens.vocabulary
    size = int(np.searchsorted(tokens.starts, len(text)))
    drawn = (forms.keys % np.uint64(1_000) < 1_000 * subject.share) | whole.is_name
    places = np.flatnonzero((forms.is_word & (forms.columns(subject.common) < 0) & drawn)[tokens.ids])
    own, lent = places[places < size], places[places >= size]
    own, lent = own[: len(lent)], lent[: len(own)]
    ids, capitals = tokens.ids.copy(), whole.capitals[:size].copy()
    ids[own] = ids[lent]
    capitals[own] = whole.is_name[ids[own]] | (capitals[own] & np.isin(own, whole.sentences))
    return replace(
        cut(replace(document, text=text, tokens=replace(tokens, ids=ids)[:size])), capitals=capitals
    )


class _Writer:
    """Hands out an author's text, and never the same paragraph twice."""

    def __init__(self, works: Sequence[Text], tokens: float, rng: Generator) -> None:
        order = sorted(rng.permutation(len(works)).tolist(), key=lambda number: works[number].size < tokens)
        self.works, self.rng = [works[number] for number in order], rng
        self.spare = max(0, self.works[0].size - tokens)
        self.at = 0

    def write(self, tokens: float, anew: bool = False) -> list[str]:
        """From further on in the same work or, `anew`, from another. A work that ends runs into the next."""
        if anew and len(self.works) > 1:
            self.works, self.at = self.works[1:], 0
            self.spare = max(0, self.works[0].size - tokens)
        skipped = self.spare * self.rng.random() ** (3 if self.at else 1)
        self.spare -= skipped
        paragraphs: list[str] = []
        while self.works:
            before = self.works[0].before
            first = max(self.at, int(np.searchsorted(before, before[self.at] + skipped, "right")) - 1)
            self.at = min(int(np.searchsorted(before, before[first] + tokens)), len(before) - 1)
            paragraphs += self.works[0].paragraphs[first : self.at]
            tokens, skipped = tokens - (before[self.at] - before[first]), 0
            if tokens < 100 and paragraphs:
                break
            self.works, self.at, self.spare = self.works[1:], 0, 0
        return paragraphs


def _between(low: float, high: float, rng: Generator) -> float:
    return float(np.exp(rng.uniform(np.log(min(low, high)), np.log(high))))


def _hands(form: str, tokens: float, writers: int, rng: Generator) -> list[int]:
    """The writer of each part. Often some come back, or two take turns."""
    if form in ("one", "join"):
        return [0] * (1 if form == "one" else int(rng.choice([2, 2, 3, 4])))
    many = tokens > 8_000 and rng.random() < 0.35
    count = int(
        rng.integers(2, 1 + max(2, min(32, int(tokens / 1_000)) if many else min(5, 1 + int(tokens / 300))))
    )
    pool = min(writers, 12, int(rng.choice([2, 2, 3, 4])) if rng.random() < 0.45 else count)
    hands = [0]
    for part in range(1, count):
        hands.append(part if part < pool else int(hands[-1] + rng.integers(1, pool)) % pool)
    return hands


def from_kind(kind: Kind, authors: Sequence[str], lexicon: Lexicon | None, rng: Generator) -> Example | None:
    """A document by some of `authors`. Lengths are drawn alike for one hand and for several."""
    form = str(rng.choice(list(FORMS), p=list(FORMS.values())))
    shelves = [kind.authors[authors[number]] for number in rng.permutation(len(authors)).tolist()]
    work = shelves[0][int(rng.integers(len(shelves[0])))]
    if form in ("one", "splice"):
        tokens = (
            work.size
            if rng.random() < (0.3 if work.size < 30_000 else 0.12)
            else _between(SHORTEST * 2, work.size, rng)
        )
    else:
        tokens = min(sum(text.size for text in shelves[0]), LONGEST)
        if tokens < JOINED or len(shelves[0]) < 2:
            return None
        tokens = _between(JOINED, tokens, rng)
    hands = _hands(form, tokens, len(shelves), rng)
    shares = rng.uniform(1, 8 if rng.random() < 0.2 else 3, len(hands))
    shares *= tokens / shares.sum()
    needs = np.bincount(hands, shares)
    if form == "splice":  # from single works, where the kind has them long enough
        shelves.sort(key=lambda own: max(text.size for text in own) < needs.max())
    writers = [
        _Writer([work] if form == "one" else own, need, rng)
        for own, need in zip(shelves, needs, strict=False)
    ]
    anew = form == "join" or rng.random() < 0.25
    parts = [
        writers[h].write(share, anew and h in hands[:at])
        for at, (h, share) in enumerate(zip(hands, shares, strict=True))
    ]
    if not all(parts):
        return None
    gaps = [("\n\n", "\n\n"), ("\n\n", " "), (" ", " ")][rng.choice(3, p=[0.8, 0.12, 0.08])]
    bare = rng.random() < 0.04
    subject = (
        _subject(kind, tokens, rng)
        if not bare and rng.random() < (0.25 if tokens > 3_000 else 0.08)
        else None
    )
    return Example(kind.name, form, kind.fold, kind.language, lexicon, parts, hands, gaps, bare, subject)


def _subject(kind: Kind, tokens: float, rng: Generator) -> Subject | None:
    works = [text for own in kind.authors.values() for text in own if text.size >= tokens]
    if not works:
        return None
    paragraphs = _Writer([works[rng.integers(len(works))]], 1.3 * tokens, rng).write(1.3 * tokens)
    common = kind.forms[: int(_between(500, 5_000, rng))]
    return Subject("\n\n".join(paragraphs), common, rng.uniform(0.4, 1.2))


def from_problem(
    kind: str, problem: Problem, fold: int, lexicon: Lexicon | None, variants: int, rng: Generator
) -> Iterator[Example]:
    """A labelled English document, and variants of it: runs of its parts, some in reverse order."""
    parts = [problem.text[a:b] for a, b in pairwise([0, *problem.borders, len(problem.text)])]
    yield Example(kind, "labelled", fold, "en", lexicon, [[part] for part in parts])
    for _ in range(variants):
        first = rng.integers(len(parts))
        run = parts[first : rng.integers(first, len(parts)) + 1] if rng.random() < 0.7 else parts
        run = [part if part[-1].isspace() else f"{part} " for part in run[:: rng.choice([1, -1])]]
        if sum(part.count(" ") for part in run) >= 300:
            known = lexicon if rng.random() < 0.8 else None
            yield Example(kind, "variant", fold, "en", known, [[part] for part in run])
