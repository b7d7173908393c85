"""Where to draw the nodes of a network."""

from collections.abc import Mapping

import numpy as np

from inkseam.text.arrays import Floats

STEPS = 150
GRAVITY = 0.6  # holds unconnected islands on the page


def spring_layout(start: Floats, edges: Mapping[tuple[int, int], int]) -> Floats:
    """Points (nodes x 2) after all nodes have pushed each other away and edges have pulled them together."""
    pull = np.zeros((len(start), len(start)))
    for (a, b), weight in edges.items():
        pull[a, b] = pull[b, a] = weight / 24
    # Complex numbers stand for points. A spiral parts those that start in one place.
    nodes = np.arange(len(start))
    points = (start @ [1, 1j]) / (np.abs(start).max() or 1) * np.sqrt(len(start)) + np.exp(2.4j * nodes) / 10
    for stride in np.linspace(0.5, 0.01, STEPS):
        gaps = points[:, None] - points
        lengths = np.maximum(np.abs(gaps), 0.01)
        force = (gaps * (1 / lengths**2 - pull * lengths)).sum(1) - GRAVITY * points
        points += force * stride / np.maximum(np.abs(force), 1)
    return np.column_stack([points.real, points.imag])
