"""Tune the thresholds of Khan's method, and report them cross-validated by document.

Usage: python -m training.khan FOLDER, where FOLDER holds the training set of the PAN 2017 style breach
detection task (Tschuggnall et al. 2017) as NAME.txt and NAME.truth.
"""

import sys
from itertools import product
from pathlib import Path

import msgspec
import numpy as np

from inkseam.breaches import khan
from inkseam.breaches.khan.agreement import Thresholds
from inkseam.breaches.khan.sentences import sentences
from inkseam.breaches.khan.windows import Tuning, breaches
from inkseam.reading.files import from_text
from training.scores import WindowScores, window_scores

MERGES, GAPS, WORDS = (2.85, 3.35, 3.85, 4.35, 4.85), (0.35, 0.7), (0, 100, 200, 300)
GRID = [Thresholds(*point) for point in product(MERGES, GAPS, GAPS, WORDS)]
FOLDS = 5
SEED = 0  # deals the documents to the folds; the shipped thresholds are tuned on all
SOURCE = "PAN 2017 style breach detection, training set (Tschuggnall et al. 2017)"
MOST_WINDOWDIFF = 0.52  # WinF alone would reward cutting everywhere


def scores_over_grid(file: Path) -> list[WindowScores]:
    text = file.read_bytes().decode()
    truth = msgspec.json.decode(file.with_suffix(".truth").read_bytes())["borders"]
    found = sentences(from_text(text, language="en"))
    return [window_scores(text, truth, [found.starts[at] for at, _ in breaches(found, t)]) for t in GRID]


def best(scores: np.ndarray) -> int:
    """The point with the best WinF within the WindowDiff limit; `scores` is documents x grid x figures."""
    windowdiff, *_, winf = scores.mean(0).T
    return int(np.argmax(winf - (windowdiff > MOST_WINDOWDIFF)))


def cross_validated(scores: np.ndarray) -> dict[str, float]:
    folds = np.random.default_rng(SEED).permutation(len(scores)) % FOLDS
    held_out = np.concatenate([scores[folds == k, best(scores[folds != k])] for k in range(FOLDS)])
    return dict(zip(WindowScores._fields, held_out.mean(0).round(3).tolist(), strict=True))


def main(folder: Path) -> None:
    scores = np.array([scores_over_grid(file) for file in sorted(folder.glob("*.txt"))])
    print("Cross-validated:", cross_validated(scores))
    print("Without a least window:", cross_validated(scores[:, [not point.words for point in GRID]]))
    print("Shipped:", tuned := GRID[best(scores)])
    tuning = Tuning(tuned, [f"{SOURCE}: {len(scores)} documents"], SEED, "python -m training.khan FOLDER")
    written = msgspec.json.format(msgspec.json.encode(tuning))
    Path(khan.__file__).with_name("thresholds.json").write_bytes(written + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
