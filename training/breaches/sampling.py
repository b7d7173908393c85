"""Which examples are drawn, and with which lexicon."""

from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from numpy.random import Generator

from inkseam.breaches.semi_crf.lexicon import Lexicon
from training.breaches import pan
from training.breaches.examples import Example, from_kind, from_problem
from training.breaches.kinds import FOLDS, Kind
from training.breaches.lexicons import Statistics

ENOUGH = 4_000_000  # tokens of a language from which it gets a lexicon
LABELLED = 0.12  # examples from each labelled set, to one from the library


class Sampler:
    """No example's writers are in its lexicon, as a user's will not be. For some, nor is their kind."""

    def __init__(
        self, kinds: Sequence[Kind], sets: Mapping[str, Sequence[pan.Problem]], rng: Generator
    ) -> None:
        self.kinds, self.rng = kinds, rng
        self.sets = {name: list(zip(found, pan.folds(found), strict=True)) for name, found in sets.items()}
        languages = {kind.language: [k for k in kinds if k.language == kind.language] for kind in kinds}
        self.statistics = {
            language: Statistics(own)
            for language, own in languages.items()
            if sum(k.size for k in own) >= ENOUGH
        }
        self.lexicons = [self._lexicons(fold=fold) for fold in range(FOLDS + 1)]  # the last leaves out none
        self.halves = [self._lexicons(half=half) for half in range(2)]

    def _lexicons(self, fold: int = -1, half: int = -1) -> dict[str, Lexicon]:
        def keep(kind: Kind, author: str) -> bool:
            return kind.fold != fold and _half(author) != half

        made = {language: counts.lexicon(keep, self.rng) for language, counts in self.statistics.items()}
        return {language: lexicon for language, lexicon in made.items() if lexicon}

    def examples(self, count: int) -> Iterator[Example]:
        """About so many from the library, more from its larger kinds, and some from each labelled set."""
        shares = [kind.size**0.25 * (1.5 if kind.language in self.statistics else 1) for kind in self.kinds]
        for kind, share in zip(self.kinds, shares, strict=True):
            yield from filter(None, (self._example(kind) for _ in range(round(count * share / sum(shares)))))
        for name, problems in self.sets.items():
            wanted = int(LABELLED * count) + 1
            for number in self.rng.permutation(len(problems))[:wanted]:
                lexicon, variants = self.lexicons[FOLDS].get("en"), wanted // len(problems)
                problem, fold = problems[number]
                yield from from_problem(name, problem, fold, lexicon, variants, self.rng)

    def _example(self, kind: Kind) -> Example | None:
        authors, lexicon, draw = list(kind.authors), None, self.rng.random()
        if kind.language in self.statistics and draw < 0.5:
            half = int(self.rng.integers(2))
            authors, lexicon = [a for a in authors if _half(a) == half], self.halves[half].get(kind.language)
        elif draw < 0.75:
            lexicon = self.lexicons[kind.fold].get(kind.language)
        return from_kind(kind, authors, lexicon, self.rng) if len(authors) > 1 else None


def _half(author: str) -> int:
    return crc32(author.encode()) % 2
