"""Sentences, found from the tokens with array operations.

A sentence ends at a stop and the quotation marks and brackets that close after it, unless the stop
belongs to an abbreviation or an initial, or the next word is in lower case.
"""

import numpy as np

from inkseam.text.arrays import Indices, Mask, code_points, distinct
from inkseam.text.tokens import Tokens
from inkseam.text.vocabulary import keys_of

# Model-written; English first, then German, French, Hungarian, Polish, Spanish and Italian.
ABBREVIATIONS = keys_of(
    "mr mrs ms dr st jr sr prof rev capt col gen lt sgt messrs vs vol inc corp co ltd viz cf "  # noqa: SIM905
    "hr fr nr bzw vgl ca mme mlle mm pl ún np tzw ks sra srta sig".split()
)
_FULL_STOP = keys_of(".")
_UNSPACED_STOPS = keys_of("。؟।")
_STOPS = keys_of(".!?…。؟।")
_CLOSERS = keys_of('")]')
_LOWER = np.array([chr(code).islower() for code in range(0x2200)])  # false for all later scripts
_UPPER = np.array([chr(code).isupper() for code in range(0x2200)])


def capitalised(text: str, tokens: Tokens) -> Mask:
    """Which tokens begin with a capital letter."""
    return _UPPER.take(code_points(text).take(tokens.starts), mode="clip")


def sentence_starts(text: str, tokens: Tokens) -> Indices:
    """The numbers of the tokens that follow the end of a sentence.

    Paragraph starts are not added: a heading has no full stop.
    """
    vocabulary, ids = tokens.vocabulary, tokens.ids
    if len(ids) < 2:
        return np.zeros(0, int)
    starts, ends, codes = tokens.starts, tokens.ends, code_points(text)
    is_stop, is_closer, is_full_stop, is_unspaced, is_abbreviation = (
        vocabulary.columns(keys) >= 0
        for keys in (_STOPS, _CLOSERS, _FULL_STOP, _UNSPACED_STOPS, ABBREVIATIONS)
    )

    stops = np.flatnonzero(is_stop.take(ids[:-1]))
    before = np.maximum(stops - 1, 0)
    initial = (ends[before] - starts[before] == 1) & (codes[starts[before]] != ord("I"))
    initial &= _UPPER.take(codes[starts[before]], mode="clip") | is_full_stop[ids[before - 1]]
    shortened = (is_abbreviation[ids[before]] | initial) & (ends[before] == starts[stops])
    stops = stops[~(shortened & is_full_stop[ids[stops]])]

    # Step over up to three closing marks, then look past an opening one for the next word's case.
    opens, end = stops + 1, len(ids) - 1
    for _ in range(3):
        spaced = (codes[starts[opens]] == ord("»")) & (
            codes.take(ends[opens], mode="clip") <= 32
        )  # as in French
        attached = (ends[opens - 1] == starts[opens]) & (codes[starts[opens]] != ord("「"))
        opens = opens + (is_closer[ids[opens]] & (attached | spaced))
        stops, opens = stops[opens <= end], opens[opens <= end]
    word = np.minimum(opens + ~vocabulary.is_word[ids[opens]], end)
    apart = (ends[opens - 1] < starts[opens]) | is_unspaced[ids[stops]] | (codes[starts[stops]] > 0xFF00)
    opens = distinct(opens[apart & ~_LOWER.take(codes[starts[word]], mode="clip")])

    # The stop of a list's "2." ends no sentence, and the dots of ". . ." begin none.
    numbered = is_full_stop[ids[opens]] & (codes[starts[opens] - 1] > ord(" "))
    after_number = np.roll(numbered, 1) & (np.roll(opens, 1) + 1 == opens)
    return opens[(numbered | ~is_stop[ids[opens]]) & ~after_number]
