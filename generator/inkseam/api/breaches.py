"""Where the hand changes."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from inkseam.breaches.protocol import options_for, refusal
from inkseam.errors import InkseamError
from inkseam.methods import DETECTORS
from inkseam.reading import files
from inkseam.reading.document import Document, Skipped
from inkseam.reading.files import from_text, read_source
from inkseam.settings import load_settings

if TYPE_CHECKING:
    from inkseam.breaches.results import Segmentation


def segment(
    file: str | PathLike[str] | files.Source | Document | None = None,
    *,
    text: str | None = None,
    method: str = "default",
    sensitivity: str = "normal",
    hands: int | str | None = None,
    weights: str | PathLike[str] | None = None,
) -> Segmentation:
    """The breaches in one file, in one document of a corpus, or in `text`.

    `hands` is how many the text is known to have, or "several". It overrides a document's metadata.
    """
    from inkseam.breaches.results import Segmentation

    if (file is None) == (text is None) or not isinstance(
        file, str | PathLike | files.Source | Document | None
    ):
        raise InkseamError("segment takes either a file, or one of a corpus's documents, or text=...")
    chosen = load_settings(detector=method, sensitivity=sensitivity, hands=hands)
    if isinstance(file, str | PathLike):
        file = files.Source(Path(file), Path(file).name)
    document = read_source(file) if isinstance(file, files.Source) else file or from_text(text or "")
    if isinstance(document, Skipped):
        return Segmentation("too-short" if document.too_short else "unreadable", document.reason)
    options = options_for(document, chosen)
    options = replace(
        options, hands=chosen.hands or options.hands, weights=Path(weights) if weights else None
    )
    if reason := refusal(options.hands, document.tokens.word_count):
        raise InkseamError(f"{document.path}: {reason}")
    return DETECTORS[method].load()(document, options)
