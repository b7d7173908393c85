"""The count tables from which a browser draws heatmaps, explains pairs and contrasts groups.

Counts are far smaller than the matrices of six families and nine measures, and any subset of the texts can
be compared from them.
"""

import base64
import zlib

import numpy as np

from inkseam.features.table import Table
from inkseam.report.languages import Language
from inkseam.report.links import Record
from inkseam.similarity.profiles import norm

MOST_HEATMAP_ROWS = 120  # past this, a heatmap shows authors first, and then the rows nearest to a chosen one
ROWS_IN_A_FILE = 250
MOST_GROUPS = 100  # a metadata column with more values than this gets no Zeta


def heatmap_data(language: Language) -> dict[str, Record]:
    documents, suffix = language.documents, language.suffix
    known = [row for rows in language.authors.values() for row in rows]
    order = known + [row for row, document in enumerate(documents) if not document.author]
    data: dict[str, Record] = {
        f"texts{suffix}": {
            "documents": [{**language.link(row), "metadata": dict(documents[row].metadata)} for row in order],
            "authors": [language.links.authors[name] for name in language.authors],
            "columns": language.columns(),
            "features": language.settings.features,
            "measure": language.settings.measure,
            "rowsInAFile": ROWS_IN_A_FILE,
            "mostRows": MOST_HEATMAP_ROWS,
        }
    }
    for family, table in language.tables.items():
        mean, deviation = norm(table)
        data[f"{family}{suffix}"] = {
            "labels": language.screen.labels(table.features, family),
            "mean": mean.tolist(),
            "deviation": deviation.tolist(),
            "authors": _packed(table.pooled(language.authors.values())),
        }
        for number, first in enumerate(range(0, len(order), ROWS_IN_A_FILE)):
            data[f"{family}{suffix}-{number}"] = _packed(table, order[first : first + ROWS_IN_A_FILE])
    return data


def zeta_data(language: Language) -> Record | None:
    """In how many slices each group uses each word; None where there are no two groups to contrast."""
    slices, comparison = language.similarity.slices, language.similarity.comparison
    labels = language.screen.labels(slices.features)
    shown = [column for column, label in enumerate(labels) if label]
    columns = [
        {"name": column, "groups": list(groups), **_packed(slices.pooled(groups.values()), columns=shown)}
        for column in ("author", *language.columns())
        if len(groups := comparison.groups(column)) > 1 and (column == "author" or len(groups) <= MOST_GROUPS)
    ]
    return {"words": [labels[column] for column in shown], "columns": columns} if columns and shown else None


def _packed(table: Table, rows: list[int] | None = None, columns: list[int] | None = None) -> Record:
    """Counts as deflated integers of `width` bytes in base64, row after row."""
    counts = table.counts[rows or slice(None)][:, slice(None) if columns is None else columns]
    narrow = np.ascontiguousarray(counts, np.min_scalar_type(int(counts.max(initial=0))).newbyteorder("<"))
    deflater = zlib.compressobj(strategy=zlib.Z_RLE)  # counts repeat nothing but runs of 0
    return {
        "counts": base64.b64encode(deflater.compress(narrow.tobytes()) + deflater.flush()).decode(),
        "width": narrow.itemsize,
        "totals": table.totals[rows or slice(None)].tolist(),
    }
