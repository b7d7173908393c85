"""The dendrogram, and the consensus of dendrograms over word lists of several sizes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.similarity.measures import among
from inkseam.text.arrays import Floats

CONSENSUS_STEPS = 10


@dataclass(frozen=True)
class Tree:
    """A leaf, which is a row of the matrix, or a fork."""

    leaves: tuple[int, ...]  # in drawing order
    height: float = 0.0
    branches: tuple[Tree, ...] = ()
    support: float | None = None  # in a consensus, the share of dendrograms that have this fork

    def walk(self) -> list[Tree]:
        """This tree and all those within it, each before its branches."""
        trees = [self]
        for tree in trees:
            trees.extend(tree.branches)
        return trees

    def newick(self, labels: Sequence[str]) -> str:
        """The tree in the format that R's ape, FigTree and iTOL read."""
        written: dict[tuple[int, ...], str] = {}
        for tree in reversed(self.walk()):
            parts = ",".join(f"{written[b.leaves]}:{tree.height - b.height:.6g}" for b in tree.branches)
            support = "" if tree.support is None else f"{tree.support:.2f}"
            label = labels[tree.leaves[0]].replace("'", "''")
            written[tree.leaves] = f"({parts}){support}" if parts else f"'{label}'"
        return written[self.leaves] + ";"


def dendrogram(distances: Floats) -> Tree:
    """Ward's clustering as stylo does it (R's `ward.D`): on the roots of distances, with heights squared."""
    from scipy.cluster.hierarchy import linkage

    trees = [Tree((leaf,)) for leaf in range(len(distances))]
    if len(trees) > 1:
        for a, b, height, _ in linkage(np.sqrt(distances[np.triu_indices(len(trees), 1)]), "ward").tolist():
            left, right = trees[int(a)], trees[int(b)]
            trees.append(Tree(left.leaves + right.leaves, height**2, (left, right)))
    return trees[-1]


def list_sizes(features: int) -> tuple[int, ...]:
    """Evenly spaced sizes up to the whole list: 100, 200, ... for 1,000 words."""
    return tuple(sorted({-(-features * step // CONSENSUS_STEPS) for step in range(1, CONSENSUS_STEPS + 1)}))


def consensus(percentages: Floats, measure: str) -> Tree:
    """The forks found in over half of the dendrograms. A fork's height counts the levels below it."""
    sizes = list_sizes(percentages.shape[1])
    found = Counter(
        frozenset(tree.leaves)
        for size in sizes
        for tree in dendrogram(among(percentages[:, :size], measure)).walk()
        if tree.branches
    )
    top = {leaf: Tree((leaf,)) for leaf in range(len(percentages))}  # the largest tree so far above each leaf
    for group in sorted((group for group in found if 2 * found[group] > len(sizes)), key=len):
        branches = tuple({top[leaf].leaves: top[leaf] for leaf in sorted(group)}.values())
        leaves = tuple(leaf for branch in branches for leaf in branch.leaves)
        fork = Tree(leaves, 1 + max(b.height for b in branches), branches, found[group] / len(sizes))
        top.update(dict.fromkeys(group, fork))
    return top[0]
