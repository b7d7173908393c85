"""The views that stylo's users expect, all of the same rows."""

from dataclasses import dataclass

import numpy as np

from inkseam.features.table import Table
from inkseam.settings import Settings
from inkseam.shown import Shown
from inkseam.similarity.comparison import Comparison, sampled
from inkseam.similarity.measures import among
from inkseam.similarity.neighbours import EDGE_WEIGHTS, edges, nearest
from inkseam.similarity.projections import Projection, mds, pca
from inkseam.similarity.trees import Tree, consensus, dendrogram, list_sizes

FEWEST_ROWS = 3
MOST_ROWS = 300  # past this a tree cannot be read


@dataclass(frozen=True)
class Row:
    """A leaf, point or node: a document, a sample of one, or an author's texts pooled."""

    label: str
    author: str | None
    path: str | None  # None for pooled texts


@dataclass(frozen=True, eq=False)
class Views(Shown):
    rows: tuple[Row, ...]
    note: str  # in plain words, where the rows are not simply the documents
    table: Table
    dendrogram: Tree
    consensus: Tree
    list_sizes: tuple[int, ...]  # of the dendrograms behind the consensus
    pca: Projection
    mds: Projection
    edges: dict[tuple[int, int], int]  # pairs of rows, and their weight


def views(comparison: Comparison, settings: Settings) -> Views | None:
    """None where there are fewer than `FEWEST_ROWS` texts to arrange."""
    rows, table, note = _rows(comparison, settings)
    if len(rows) < FEWEST_ROWS:
        return None
    if len(rows) > MOST_ROWS:
        note = f"{note} A seeded random sample of {MOST_ROWS} out of {len(rows):,} is shown.".strip()
        kept = np.sort(np.random.default_rng(0).choice(len(rows), MOST_ROWS, replace=False)).tolist()
        rows, table = [rows[row] for row in kept], table.pooled([row] for row in kept)
    percentages, measure = table.percentages, settings.measure
    distances = among(percentages, measure)
    return Views(
        tuple(rows),
        note,
        table,
        dendrogram(distances),
        consensus(percentages, measure),
        list_sizes(len(table.keys)),
        pca(percentages),
        mds(distances),
        edges(nearest(percentages, measure, len(EDGE_WEIGHTS))),
    )


def _rows(comparison: Comparison, settings: Settings) -> tuple[list[Row], Table, str]:
    documents, table = comparison.documents, comparison.tables[settings.features]
    whole = [Row(document.title, document.author, document.path) for document in documents]
    if settings.sampling != "none":
        table, origins = sampled(documents, settings)
        rows = [Row(f"{whole[row].label} #{n}", whole[row].author, whole[row].path) for row, n in origins]
        how = "consecutive" if settings.sampling == "slices" else "randomly drawn"
        return rows, table, f"Texts are compared in samples of {settings.sample_words:,} {how} words."
    authors = comparison.groups()
    if len(documents) > MOST_ROWS and len(authors) >= FEWEST_ROWS:
        note = f"With over {MOST_ROWS} documents, each author's known texts are pooled."
        return [Row(author, author, None) for author in authors], table.pooled(authors.values()), note
    return whole, table, ""
