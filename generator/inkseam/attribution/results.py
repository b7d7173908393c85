"""What attribution says about questioned texts, and about its own reliability."""

from dataclasses import dataclass, field
from typing import Literal

from inkseam.shown import Shown

FEWEST_WORDS = 100  # of a questioned text
FEWEST_KNOWN = 1_000  # words, for a candidate to be named

Status = Literal["named", "mixed", "none-of-these", "undecided", "too-short", "unreadable"]
ClaimStatus = Literal["consistent", "inconsistent", "undecided", "too-short", "unreadable"]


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
    editorial: bool = False  # punctuation or spelling, which an editor may have set


@dataclass(frozen=True)
class Vote:
    """How one variable of the committee, or Delta, ranks the candidates."""

    voter: str  # a feature family, "committee", "delta" or "impostors"
    ranking: tuple[Candidate, ...]
    sections: dict[str, int]  # Juola's count: the text's sections by nearest author


@dataclass(frozen=True)
class Finding:
    """What one method makes of one stretch of text."""

    status: Status
    sentence: str
    ranking: tuple[Candidate, ...]
    cautions: tuple[str, ...] = ()  # sentences: unlike rivals, evidence that rests on an edition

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
class Part:
    """A stretch in one hand. A text's parts cover it in order, and neighbours have different writers."""

    start: int
    end: int
    author: str | None  # None for a writer who is no candidate, or who cannot be told
    probability: float | None  # that the part is this author's or, with None, no candidate's
    words: int = 0
    clues: tuple[Clue, ...] = ()


@dataclass(frozen=True)
class Share:
    author: str | None
    share: float  # of the text's words


@dataclass(frozen=True)
class Verdict(Shown):
    path: str
    status: Status
    author: str | None
    sentence: str  # the verdict in plain words
    ranking: tuple[Candidate, ...] = ()
    clues: tuple[Clue, ...] = ()
    votes: tuple[Vote, ...] = ()
    rolling: tuple[Passage, ...] = ()
    hands: tuple[Passage, ...] = ()
    parts: tuple[Part, ...] = ()
    shares: tuple[Share, ...] = ()  # of a mixed text, the largest first
    sections: tuple[Passage, ...] = ()  # one for each of `sections_of(document)`
    cautions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Claim:
    """Whether a text is in keeping with the author that it is said to have."""

    path: str
    claimed: str
    status: ClaimStatus
    probability: float  # at even prior odds; 0.5 where nothing can be said
    likelihood_ratio: float
    sentence: str
    support: str = ""  # the ratio on the verbal scale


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
    left_out: tuple[str, ...] = ()  # paths of known texts that only repeat others
    population: str = ""  # in plain words: who stands for other writers, and what more of them would bring
    reference_writers: int = 0


@dataclass(frozen=True)
class Attribution(Shown):
    verdicts: tuple[Verdict, ...]  # one for each questioned document, in the corpus's order
    validations: dict[str, Validation]  # by language
    claims: tuple[Claim, ...] = ()  # one for each questioned document with a claimed author
    second_hands: dict[str, tuple[Part, ...]] = field(default_factory=dict)  # known texts that look mixed
