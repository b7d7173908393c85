"""How alike the passages of one document are, two by two."""

from collections.abc import Iterable

import numpy as np

from inkseam.text.arrays import Floats, Indices

NEAR, STRETCH = 4, 1.5  # in passages: those too near to count as a return, and the width of a stretch


def likeness(channels: Iterable[Floats], sizes: Indices) -> Floats:
    """(channels, passages, passages): inner products of different passages, with mean 0 and deviation 1."""
    products = np.stack([vectors @ vectors.T for vectors in channels])
    mass, diagonal = (sizes / sizes.mean()).astype(np.float32), np.arange(len(sizes))
    norms = products[:, diagonal, diagonal]
    # An odd passage, such as a list, is scaled down so that it cannot outvote the others.
    scales = (1 + norms / (mass * norms.mean(1, keepdims=True) + 1e-9)) ** -0.5
    products *= scales[:, :, None]
    products *= scales[:, None, :]
    pairs = np.outer(mass, mass)
    products[:, diagonal, diagonal] = pairs[diagonal, diagonal] = 0
    products -= products.sum((1, 2), keepdims=True) / pairs.sum() * pairs
    products /= np.sqrt(np.einsum("cij,cij->c", products, products) / pairs.sum() + 1e-6)[:, None, None]
    return products


def returns(alike: Floats) -> Floats:
    """(passages, passages): how like each passage is to each distant stretch of the document.

    Two passages by a hand that comes back resemble the same distant stretches. So their rows agree, on the
    evidence of all that the hand wrote and not of their own few words alone.
    """
    apart = lags(len(alike))
    return (alike * (apart > NEAR)) @ np.exp(-0.5 * np.minimum(apart / STRETCH, 8) ** 2, dtype=np.float32)


def lags(count: int) -> Indices:
    return np.abs(np.subtract.outer(np.arange(count), np.arange(count)))
