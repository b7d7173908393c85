"""Gradient descent for the chain, in plain numpy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from inkseam.breaches.semi_crf.chain import Chain, Lattice, path_sums, spans
from inkseam.text.arrays import Floats, Indices
from training.networks import averaged, descend, network_gradients, random_network

BATCH = 8


@dataclass(frozen=True, eq=False)
class Labelled:
    lattice: Lattice
    edges: Indices  # the true segmentation, with the first and last edge


def chain_gradients(chain: Chain, example: Labelled) -> list[Floats]:
    """Of the negative log likelihood: each feature's expected sum, less its sum in the true segmentation."""
    lattice = example.lattice
    lattice = replace(
        lattice, cohesion=lattice.cohesion.astype(np.float32), edges=lattice.edges.astype(float)
    )
    scales, lengths = bases = lattice.bases()
    scores = chain.scores(lattice, bases)
    before, after = path_sums(scores)
    excess = np.exp(before[:, None] + scores + after - after[0])
    excess[example.edges[:-1], example.edges[1:]] -= 1
    by_span = excess[spans(len(scores))]
    return [
        np.multiply.outer((scales * by_span).astype(np.float32) @ lattice.cohesion.T, lattice.context),
        np.outer(lengths @ by_span, lattice.context),
        *network_gradients(chain.edge, lattice.edges, excess[1:-1].sum(1)),
    ]


def random_chain(lattice: Lattice, rng: Generator) -> Chain:
    (scales, lengths), context = lattice.bases(), len(lattice.context)
    edge = replace(random_network(lattice.edges.shape[1], 32, rng), names=lattice.names)
    edge.outer[-1] = -4
    return Chain(
        np.zeros((len(scales), len(lattice.cohesion), context)),
        np.zeros((len(lengths), context)),
        edge,
    )


def fit_chain(examples: Sequence[Labelled], weights: Floats, rng: Generator, steps: int) -> Chain:
    chain = random_chain(examples[0].lattice, rng)
    batches = iter(rng.choice(len(examples), (steps, BATCH), p=weights / weights.sum()))

    def gradients() -> list[Floats]:
        each = [chain_gradients(chain, examples[number]) for number in next(batches).tolist()]
        return [np.sum(parts, axis=0) for parts in zip(*each, strict=True)]

    parameters = [chain.cohesion, chain.lengths, chain.edge.inner, chain.edge.outer]
    descend(parameters, gradients, steps, [0.004, 0.02, 0.008, 0.008], 0.15)
    return chain


def mean_chain(chains: Sequence[Chain]) -> Chain:
    return Chain(
        np.mean([chain.cohesion for chain in chains], axis=0),
        np.mean([chain.lengths for chain in chains], axis=0),
        averaged([chain.edge for chain in chains]),
    )
