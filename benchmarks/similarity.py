"""Agreement with R stylo, and clusters against authors. Usage: python -m benchmarks.similarity DATA"""

import csv
import sys
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

import inkseam
from inkseam.similarity.measures import MEASURES, among
from inkseam.similarity.neighbours import edges, nearest
from inkseam.similarity.trees import dendrogram
from training.scores import adjusted_rand


def _rows(file: Path, delimiter: str = ",") -> list[list[str]]:
    return list(csv.reader(file.read_text("utf-8").splitlines(), delimiter=delimiter))


def _numbers(file: Path, delimiter: str = ",") -> np.ndarray:
    return np.array([row[1:] for row in _rows(file, delimiter)[1:]], float)


def against_stylo(folder: Path) -> None:
    """`folder` holds a corpus, and what stylo 0.7.7 writes for it with its defaults on 100 words."""
    table = _numbers(folder / "table_with_frequencies.txt", " ").T
    theirs = {
        name: _numbers(folder / f"dist_{name.replace('cosine-delta', 'wurzburg')}.csv") for name in MEASURES
    }
    gap = max(np.abs(among(table, name) - matrix).max() for name, matrix in theirs.items())
    print(f"Largest gap to stylo over the nine measures: {gap:.1e}")

    ours = squareform(inkseam.distances(folder / "corpus", top=100, measure="delta").values)
    print(
        f"Mean gap of Delta from the raw texts: {np.abs(ours / squareform(theirs['delta']) - 1).mean():.1%}"
    )

    heights = sorted(tree.height for tree in dendrogram(among(table, "delta")).walk() if tree.branches)
    gap = np.abs(heights - _numbers(folder / "hclust_delta_wardD.csv")[:, 1]).max()
    print(f"Largest gap in the tree: {gap:.1e}")

    names = _rows(folder / "dist_delta.csv")[0][1:]
    network = {(a, b): int(weight) for a, b, weight, _ in _rows(folder / "ref_EDGES.csv")[1:] if a < b}
    same = network == {(names[a], names[b]): w for (a, b), w in edges(nearest(table, "delta", 3)).items()}
    print(f"The same network: {same}")


def clusters(folder: Path) -> None:
    corpus = inkseam.read(folder)
    authors = [document.author for document in corpus.documents]
    tree = linkage(np.sqrt(squareform(inkseam.distances(corpus).values)), "ward")
    found = fcluster(tree, len(set(authors)), "maxclust").tolist()
    print(f"{folder.name}: adjusted Rand index {adjusted_rand(authors, found):.3f}")


def main(data: Path) -> None:
    against_stylo(data / "stylo-reference")
    for name in ("novels-en", "novels-de"):
        clusters(data / "corpora" / name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
