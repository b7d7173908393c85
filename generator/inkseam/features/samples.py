"""Texts cut into samples of equal length, as stylo's normal and random sampling do."""

import numpy as np

from inkseam.text.tokens import Tokens


def samples(tokens: Tokens, sampling: str, words: int) -> list[Tokens]:
    """Consecutive `slices` without the remainder, or one `random` bag of words. A short text stays whole."""
    places = np.flatnonzero(tokens.is_word)
    if sampling == "none" or len(places) <= words:
        return [tokens]
    edges = np.append(places, len(tokens))
    if sampling == "slices":
        return [tokens[edges[at] : edges[at + words]] for at in range(0, len(places) - words + 1, words)]
    # A drawn word brings the marks that follow it.
    drawn = np.zeros(len(places) + 1, bool)
    drawn[1 + np.random.default_rng(0).choice(len(places), words, replace=False)] = True
    return [tokens[drawn[np.cumsum(tokens.is_word)]]]
