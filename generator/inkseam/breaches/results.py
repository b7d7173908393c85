"""What a detector says about one document. Offsets count code points of the document's text."""

from dataclasses import dataclass
from typing import Literal

from inkseam.shown import Shown

Status = Literal["breaches", "no-breach", "undecided", "too-short", "not-applicable", "unreadable"]


@dataclass(frozen=True)
class Habit:
    """Something that the two sides of a border do at different rates."""

    kind: str  # "word" or "mark" (then `label` is a normalised form), or "measure"
    label: str
    before: float
    after: float
    unit: str = "per 1,000 words"


@dataclass(frozen=True)
class Border:
    offset: int  # the new segment's first character
    probability: float | None = None  # Khan's method gives none
    earliest: int | None = None  # the range in which the border may lie
    latest: int | None = None
    short_sides: bool = False  # too little text to tell another writer from another piece by the same one
    habits: tuple[Habit, ...] = ()
    disagreed: tuple[str, ...] = ()  # Khan's method: the features on which the two windows differ


@dataclass(frozen=True)
class Segment:
    start: int
    end: int
    hand: int  # 0 for hand A, in order of appearance
    words: int


@dataclass(frozen=True)
class Seam:
    """A change of typography, which is no evidence of another writer."""

    offset: int
    what: str  # "quotation marks", "line wrapping", ...
    before: str
    after: str


@dataclass(frozen=True)
class Segmentation(Shown):
    status: Status
    reason: str = ""  # why there is no answer, where there is none
    probability: float | None = None  # that more than one hand wrote the document; None if that was given
    borders: tuple[Border, ...] = ()
    segments: tuple[Segment, ...] = ()  # they tile the body
    candidates: tuple[Border, ...] = ()  # weaker borders, below the threshold
    curve: tuple[tuple[int, float], ...] = ()  # (offset, evidence from 0 to 1), a few hundred points at most
    seams: tuple[Seam, ...] = ()
    given: bool = False  # the user said how many hands there are, so the mixture was not found
