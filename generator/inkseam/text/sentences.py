"""Sentences, by nltk's Punkt. It reads 6 MB a second, so ask only for the passages that matter."""

from functools import cache
from typing import Any

import numpy as np

from inkseam.text.arrays import Indices
from inkseam.text.tokens import Tokens

# Model-written; English first, then German, French and Hungarian.
ABBREVIATIONS = (
    "mr mrs ms dr st jr sr prof rev capt col gen lt sgt messrs vs vol inc corp co ltd e.g i.e u.s u.k viz cf "
    "hr fr nr bzw vgl z.b d.h ca mme mlle mm pl ill ún"
)
PIECE = 20_000  # characters handed to Punkt at once; it gives up on very long strings
_PLAIN = str.maketrans({**dict.fromkeys("“”„«»‘’‚‹›", '"'), **dict.fromkeys("\r\n\u00a0_*", " ")})
_UNSPACED_STOPS = "。！？؟।"


@cache
def _punkt() -> Any:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(ABBREVIATIONS.split())
    return PunktSentenceTokenizer(parameters)


def sentence_starts(text: str, tokens: Tokens, first: int = 0, last: int | None = None) -> Indices:
    """The numbers of the tokens in `first:last` that follow the end of a sentence.

    Paragraph starts are not added: a heading has no full stop.
    """
    starts = tokens.starts[first:last]
    if len(starts) < 2:
        return np.zeros(0, int)
    offsets = []
    for at in range(int(starts[0]), int(starts[-1]), PIECE):
        piece = text[at : min(at + PIECE + 100, int(starts[-1]) + 20)].translate(_PLAIN)
        found = [start for start, _ in _punkt().span_tokenize(piece)][1:]
        found += [place + 1 for stop in _UNSPACED_STOPS if stop in piece for place in _places(piece, stop)]
        offsets += [at + start for start in found if not piece[start : start + 1].islower()]
    numbers = np.unique(np.searchsorted(starts, offsets))
    return first + numbers[(numbers > 0) & (numbers < len(starts))]


def _places(text: str, character: str) -> list[int]:
    return [place for place, found in enumerate(text) if found == character]
