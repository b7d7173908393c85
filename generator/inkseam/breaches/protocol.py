"""What a detector is. `inkseam.methods` lists the detectors."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from inkseam.breaches.results import Segmentation
from inkseam.reading.document import POOLED, Document
from inkseam.settings import Settings, hands_of

WORDS_A_HAND, MOST_HANDS = 100, 50


@dataclass(frozen=True)
class Options:
    """What the user asked for. A detector ignores whatever it has no use for."""

    sensitivity: str = "normal"
    weights: Path | None = None  # in place of the shipped ones
    hands: int | str | None = None  # how many the user knows of, or "several"


DEFAULTS = Options()


def options_for(document: Document, settings: Settings) -> Options:
    """The `hands` of a document's metadata, or else, for a questioned text, of the settings.

    Messages were pooled to get one verdict, and every one of them would pass for a new hand.
    """
    stated = document.metadata.get("hands")
    general = settings.hands if document.author is None else None
    general = general or (1 if document.format == POOLED else None)
    return Options(settings.sensitivity, hands=hands_of(stated) if stated else general)


def refusal(hands: int | str | None, words: int) -> str:
    """Why a text of so many words cannot be divided among so many hands, if it cannot."""
    if not isinstance(hands, int) or hands == 1:
        return ""
    if hands > MOST_HANDS:
        return f'{hands} hands are more than the {MOST_HANDS} that can be told apart; give "several" instead'
    if hands * WORDS_A_HAND > words:
        return (
            f"its {words:,} words cannot hold {hands} hands, at {WORDS_A_HAND} words each; give fewer hands"
        )
    return ""


class Detector(Protocol):
    def __call__(self, document: Document, options: Options = DEFAULTS) -> Segmentation: ...
