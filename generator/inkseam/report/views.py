"""Trees, maps and the network as charts, and the tables behind them as stylo and Gephi read them."""

from collections import Counter

import numpy as np

from inkseam.report.languages import Language
from inkseam.report.links import Record
from inkseam.report.plain import chart, rounded
from inkseam.similarity.layout import spring_layout
from inkseam.similarity.projections import Projection
from inkseam.similarity.trees import Tree
from inkseam.similarity.views import Row, Views


def view_charts(language: Language, views: Views) -> list[Record]:
    metadata = {document.path: dict(document.metadata) for document in language.documents}
    rows = [
        {
            "title": row.label,
            "author": row.author,
            "url": (language.links.documents[row.path] if row.path else language.links.authors[row.label])[
                "url"
            ],
            "metadata": metadata[row.path] if row.path else {},
        }
        for row in views.rows
    ]
    suffix, note, sizes = language.suffix, views.note, views.list_sizes
    consensus_note = f"{len(sizes)} trees, from the {sizes[0]:,} to the {sizes[-1]:,} commonest features."
    places, edges = spring_layout(views.mds.points, views.edges), [[*e, w] for e, w in views.edges.items()]
    return [
        chart("dendrogram", suffix, "", note, rows=rows, forks=_forks(views.dendrogram)),
        chart("consensus", suffix, "", f"{consensus_note} {note}", rows=rows, forks=_forks(views.consensus)),
        chart("pca", suffix, "", note, rows=rows, **_plane(views.pca)),
        chart("loadings", suffix, **_loadings(language, views)),
        chart("mds", suffix, "", note, rows=rows, **_plane(views.mds)),
        chart("network", suffix, "", note, rows=rows, points=rounded(places, 2), edges=edges),
    ]


def _forks(tree: Tree) -> list[Record]:
    """Each fork after its branches. Leaves have their rows' numbers, and the forks those that follow."""
    numbers: dict[tuple[int, ...], int] = {(leaf,): leaf for leaf in tree.leaves}
    forks = []
    for fork in reversed(tree.walk()):
        if fork.branches:
            numbers[fork.leaves] = len(numbers)
            branches = [numbers[branch.leaves] for branch in fork.branches]
            forks.append({"branches": branches, "height": round(fork.height, 6), "support": fork.support})
    return forks


def _plane(projection: Projection) -> Record:
    return {"points": rounded(projection.points, 6), "explained": rounded(projection.explained)}


def _loadings(language: Language, views: Views) -> Record:
    assert views.pca.loadings is not None
    labels = language.screen.labels(views.table.features, language.settings.features)
    # Each axis has its share of the strongest features, however weak the second is.
    places = np.argsort(np.argsort(-np.abs(views.pca.loadings), axis=0, kind="stable"), axis=0)
    order = [column for column in np.argsort(places.min(1), kind="stable").tolist() if labels[column]]
    return {
        "labels": [labels[column] for column in order],
        "points": rounded(views.pca.loadings[order]),
        "explained": rounded(views.pca.explained),
        "family": language.settings.features,
        "suffix": language.suffix,
    }


def view_tables(language: Language, views: Views) -> Record:
    names = _stylo_names(views.rows)
    labels = language.screen.labels(views.table.features, language.settings.features)
    shown = [column for column, label in enumerate(labels) if label]
    return {
        "names": names,
        "authors": [row.author for row in views.rows],
        "features": [labels[column] for column in shown],
        "percentages": views.table.percentages.T[shown].tolist(),
        "edges": [[names[a], names[b], weight] for (a, b), weight in views.edges.items()],
        "dendrogram": views.dendrogram.newick(names),
        "consensus": views.consensus.newick(names),
    }


def _stylo_names(rows: tuple[Row, ...]) -> list[str]:
    """`Author_Title`, since stylo takes what precedes the first underscore for the class; no two alike."""
    names, seen = [], Counter[str]()
    for row in rows:
        author = (row.author or "unknown").replace("_", "-")
        name = " ".join(f"{author}_{row.label if row.path else 'all'}".split())
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return names
