"""What a detector is. `inkseam.methods` lists the detectors."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from inkseam.breaches.results import Segmentation
from inkseam.reading.document import Document


@dataclass(frozen=True)
class Options:
    """What the user asked for. A detector ignores whatever it has no use for."""

    sensitivity: str = "normal"
    weights: Path | None = None  # in place of the shipped ones
    hands: int | str | None = None  # how many the user knows of, or "several"


DEFAULTS = Options()


class Detector(Protocol):
    def __call__(self, document: Document, options: Options = DEFAULTS) -> Segmentation: ...
