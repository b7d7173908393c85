"""What attribution says about questioned texts, and about its own reliability."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["named", "none-of-these", "undecided", "too-short", "unreadable"]


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float | None = None
    likelihood_ratio: float | None = None  # against the other candidates and an unknown writer
    support: str = ""  # that ratio on the verbal scale
    score: float | None = None  # Delta and the committee give this in place of the three above


@dataclass(frozen=True)
class Clue:
    """A word or habit that speaks for the first candidate (a positive weight) or against."""

    label: str
    weight: float
    rate: float  # per 1,000 words of the questioned text
    rates: dict[str, float]  # the same for the leading candidates


@dataclass(frozen=True)
class Vote:
    """How one variable of the committee, or Delta, ranks the candidates."""

    voter: str  # a feature family, "committee" or "delta"
    ranking: tuple[Candidate, ...]
    sections: dict[str, int]  # Juola's count: the text's sections by nearest author


@dataclass(frozen=True)
class Finding:
    """What one method makes of one stretch of text."""

    status: Status
    sentence: str
    ranking: tuple[Candidate, ...]

    @property
    def author(self) -> str | None:
        return self.ranking[0].author if self.status == "named" else None


@dataclass(frozen=True)
class Passage:
    """The verdict on part of a text: a rolling window, or all that one hand wrote."""

    start: int
    end: int
    status: Status
    author: str | None
    ranking: tuple[Candidate, ...]
    hand: int | None = None


@dataclass(frozen=True)
class Verdict:
    path: str
    status: Status
    author: str | None
    sentence: str  # the verdict in plain words
    ranking: tuple[Candidate, ...] = ()
    clues: tuple[Clue, ...] = ()
    votes: tuple[Vote, ...] = ()
    rolling: tuple[Passage, ...] = ()
    hands: tuple[Passage, ...] = ()


@dataclass(frozen=True)
class Accuracy:
    """How held-out passages of one length fared."""

    words: int
    trials: int
    top1: float
    named_right: float
    named_wrong: float
    absent_named: float | None  # with the true author held out as well


@dataclass(frozen=True)
class Misfit:
    """A known text that looks like somebody else's."""

    path: str
    author: str
    looks_like: str
    probability: float


@dataclass(frozen=True)
class Validation:
    method: str  # in plain words: what was held out, or what was used instead and why
    authors: tuple[str, ...] = ()
    by_length: tuple[Accuracy, ...] = ()
    confusion: tuple[tuple[int, ...], ...] = ()  # true author x first-ranked author
    misfits: tuple[Misfit, ...] = ()
    left_out: tuple[str, ...] = ()  # paths of known texts that are also filed under another author


@dataclass(frozen=True)
class Attribution:
    verdicts: tuple[Verdict, ...]  # one for each questioned document, in the corpus's order
    validations: dict[str, Validation]  # by language
