"""Labelled documents as PAN's style change tasks give them: NAME.txt, and NAME.truth with the borders."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from inkseam.errors import InkseamError
from training.breaches.kinds import FOLDS

SHARED = 60  # characters from which a sentence in two documents is the same text, and no commonplace


@dataclass(frozen=True)
class Problem:
    """A text, and the offsets at which its writer changes."""

    name: str
    text: str
    borders: tuple[int, ...]
    authors: tuple[str, ...] = ()  # of each part, where they are known


def problems(folder: Path) -> list[Problem]:
    found = []
    for file in sorted(folder.glob("*.truth")):
        truth, text = msgspec.json.decode(file.read_bytes()), file.with_suffix(".txt").read_bytes().decode()
        found.append(Problem(file.stem, text, tuple(truth["borders"]), tuple(truth.get("authors", ()))))
    if not found:
        raise InkseamError(f"{folder} holds no NAME.txt with a NAME.truth; check the path")
    return found


def folds(problems: Sequence[Problem]) -> list[int]:
    """A fold for each, as even as can be while documents that share a sentence stay together."""
    first_seen: dict[str, int] = {}
    links = [(0, 0)] + [
        (number, first_seen.setdefault(sentence, number))
        for number, problem in enumerate(problems)
        for sentence in re.split(r"(?<=[.?!])\s+", problem.text.strip())
        if len(sentence) >= SHARED
    ]
    graph = coo_array((np.ones(len(links)), np.transpose(links)), (len(problems),) * 2)
    groups = connected_components(graph, directed=False)[1]
    sizes, filled, fold_of = np.bincount(groups), np.zeros(FOLDS), {}
    for group in np.argsort(-sizes, kind="stable"):
        fold_of[group] = int(filled.argmin())
        filled[fold_of[group]] += sizes[group]
    return [fold_of[group] for group in groups]
