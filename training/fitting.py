"""Gradient descent for the chain and the networks, in plain numpy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from inkseam.breaches.semi_crf.chain import Chain, Lattice, path_sums, spans
from inkseam.text.arrays import Floats, Indices
from training.networks import MEMBERS, averaged, descend, network_gradients, random_network


@dataclass(frozen=True, eq=False)
class Labelled:
    lattice: Lattice
    edges: Indices  # the true segmentation, with the first and last edge


def chain_gradients(chain: Chain, example: Labelled) -> list[Floats]:
    """Of the negative log likelihood: each feature's expected sum, less its sum in the true segmentation."""
    lattice = example.lattice
    lattice = replace(lattice, cohesion=lattice.cohesion.astype(float), edges=lattice.edges.astype(float))
    scales, lengths = bases = lattice.bases()
    scores = chain.scores(lattice, bases)
    before, after = path_sums(scores)
    excess = np.exp(before[:, None] + scores + after - after[0])
    excess[example.edges[:-1], example.edges[1:]] -= 1
    by_span = excess[spans(len(scores))]
    return [
        np.multiply.outer((scales * by_span) @ lattice.cohesion.T, lattice.context),
        np.outer(lengths @ by_span, lattice.context),
        *network_gradients(chain.edge, lattice.edges, excess[1:-1].sum(1)),
    ]


def random_chain(lattice: Lattice, rng: Generator) -> Chain:
    (scales, lengths), context = lattice.bases(), len(lattice.context)
    edge = random_network(lattice.edges.shape[1], 32, rng)
    edge.outer[-1] = -4
    return Chain(
        np.zeros((len(scales), len(lattice.cohesion), context)),
        np.zeros((len(lengths), context)),
        edge,
        lattice.channels,
    )


def fit_chain(examples: Sequence[Labelled], weights: Floats, rng: Generator, steps: int) -> Chain:
    shares = weights / weights.sum()

    def member() -> Chain:
        chain = random_chain(examples[0].lattice, rng)

        def gradients() -> list[Floats]:
            each = [chain_gradients(chain, examples[n]) for n in rng.choice(len(examples), 10, p=shares)]
            return [np.sum(parts, axis=0) for parts in zip(*each, strict=True)]

        parameters = [chain.cohesion, chain.lengths, chain.edge.inner, chain.edge.outer]
        descend(parameters, gradients, steps, [0.004, 0.02, 0.008, 0.008], 0.15)
        return chain

    chains = [member() for _ in range(MEMBERS)]
    return Chain(
        np.mean([chain.cohesion for chain in chains], axis=0),
        np.mean([chain.lengths for chain in chains], axis=0),
        averaged([chain.edge for chain in chains]),
        chains[0].channels,
    )
