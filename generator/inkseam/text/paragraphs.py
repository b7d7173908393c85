"""Paragraphs, however the lines were wrapped or spaced."""

import numpy as np

from inkseam.text.arrays import Indices, code_points
from inkseam.text.tokens import Tokens
from inkseam.text.vocabulary import keys_of

WIDEST_WRAP = 160  # a longer line was not wrapped by anyone
CLOSING_MARKS = keys_of('.!?…":—)。؟।')


def paragraph_starts(text: str, tokens: Tokens) -> Indices:
    """The numbers of the tokens that open a paragraph, the first token included."""
    codes = code_points(text)
    breaks = np.flatnonzero(codes == (10 if "\n" in text else 13))
    opens, first_break, gaps = np.unique(
        np.searchsorted(tokens.starts, breaks.astype(np.int32)), return_index=True, return_counts=True
    )
    inner = (opens > 0) & (opens < len(tokens))
    opens, first_break, gaps = opens[inner], first_break[inner], gaps[inner]
    line_ends = tokens.ends[opens - 1]
    widths = line_ends - np.append(-1, breaks)[first_break] - 1
    closed = np.isin(tokens.vocabulary.keys[tokens.ids[opens - 1]], CLOSING_MARKS)

    # Lines of middling width that stop in mid-sentence show how the text was wrapped, if it was.
    wraps = ~closed & (widths > 30) & (widths <= WIDEST_WRAP)
    if wraps.sum() > 0.25 * len(opens):
        spaced = gaps > np.median(gaps[wraps])
        room_left = widths + 1 + tokens.ends[opens] - tokens.starts[opens] < np.quantile(widths[wraps], 0.5)
        shown_by_gaps = spaced.sum() >= 0.5 * (closed & room_left).sum() and spaced.any()
        opens = opens[spaced | (widths > WIDEST_WRAP) | (closed & room_left & ~shown_by_gaps)]
    return np.append(0, opens) if len(tokens) else opens
