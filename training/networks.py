"""Gradient descent for small networks, in plain numpy."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.random import Generator

from inkseam.features.network import Network, probability
from inkseam.text.arrays import Floats

MEMBERS = 3  # models from different random starts, whose scores are averaged


def descend(
    parameters: Sequence[Floats],
    gradients: Callable[[], Sequence[Floats]],
    steps: int,
    rates: Sequence[float],
    decay: float,
) -> None:
    """Adam with weight decay, in place, at rates that fall to zero."""
    means, squares = ([np.zeros_like(p) for p in parameters] for _ in range(2))
    for step in range(1, steps + 1):
        pace = min(1, step / 20) * (1 - step / (steps + 1))
        for p, g, mean, square, rate in zip(parameters, gradients(), means, squares, rates, strict=True):
            mean += 0.1 * (g - mean)
            square += 0.01 * (g * g - square)
            p -= rate * pace * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8) + decay * p)


def random_network(features: int, units: int, rng: Generator) -> Network:
    return Network(
        rng.normal(0, 0.5 / np.sqrt(features), (features + 1, units)), rng.normal(0, 0.1, units + 1)
    )


def network_gradients(network: Network, features: Floats, errors: Floats) -> list[Floats]:
    """Of the sum of `errors` times the network's outputs."""
    hidden = network.hidden(features)
    back = np.outer(errors, network.outer[:-1]) * (hidden > 0)
    return [np.vstack([features.T @ back, back.sum(0)]), np.append(errors @ hidden, errors.sum())]


def fit_network(
    features: Floats,
    targets: Floats,
    weights: Floats,
    rng: Generator,
    *,
    units: int,
    steps: int,
    noise: float,
    names: Iterable[str] = (),
) -> Network:
    """Several networks trained on the log loss, and averaged into one wide one.

    The `noise` on the standardised features keeps them from learning single writers by heart.
    """
    mean, deviation = features.mean(0), features.std(0) + 1e-3
    scaled, cumulative = (features - mean) / deviation, np.cumsum(weights) / weights.sum()

    def member() -> Network:
        network = random_network(features.shape[1], units, rng)

        def gradients() -> list[Floats]:
            rows = np.searchsorted(cumulative[:-1], rng.random(256))
            batch = scaled[rows] + (rng.random((len(rows), len(mean)), np.float32) - 0.5) * (noise * 12**0.5)
            return network_gradients(network, batch, probability(network(batch)) - targets[rows])

        descend([network.inner, network.outer], gradients, steps, [0.006, 0.006], 0.1)
        return network

    network = averaged([member() for _ in range(MEMBERS)])
    slopes = network.inner[:-1] / deviation[:, None]
    return Network(np.vstack([slopes, network.inner[-1] - mean @ slopes]), network.outer, tuple(names))


def averaged(networks: Sequence[Network]) -> Network:
    outer = np.array([network.outer for network in networks]) / len(networks)
    return Network(
        np.hstack([network.inner for network in networks]),
        np.append(outer[:, :-1], outer[:, -1].sum()),
        networks[0].names,
    )
