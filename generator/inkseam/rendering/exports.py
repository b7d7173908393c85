"""Files for other programs: stylo, Gephi, tree viewers, and anything that reads JSON."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Raw, json

from inkseam.spreadsheets import csv_line

RESULTS_VERSION = 1
VIEWS = ("dendrogram", "consensus", "pca", "loadings", "mds", "network")
Tables = Mapping[str, Any]


def frequencies(tables: Tables) -> str:
    """As R's `write.table` has it: no corner cell, names in quotes, spaces between."""
    rows = ([feature, *row] for feature, row in zip(tables["features"], tables["percentages"], strict=True))
    out = io.StringIO()
    dialect: dict[str, Any] = {
        "delimiter": " ",
        "doublequote": False,
        "escapechar": "\\",
        "lineterminator": "\n",
    }
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, **dialect).writerows([tables["names"], *rows])
    return out.getvalue()


def word_list(tables: Tables) -> str:
    return "\n".join(["# The features of the frequency table, the commonest first.", *tables["features"], ""])


def edges(tables: Tables) -> str:
    return _csv(
        [("Source", "Target", "Weight", "Type"), *((*edge, "undirected") for edge in tables["edges"])]
    )


def nodes(tables: Tables) -> str:
    return _csv(
        [("Id", "Label", "Author"), *zip(tables["names"], tables["names"], tables["authors"], strict=True)]
    )


def _csv(rows: Iterable[Sequence[Any]]) -> str:
    return "".join(f"{csv_line(row)}\n" for row in rows)


DOWNLOADS: dict[str, Callable[[Tables], str]] = {
    "table_with_frequencies{}.txt": frequencies,
    "wordlist{}.txt": word_list,
    "edges{}.csv": edges,
    "nodes{}.csv": nodes,
    "dendrogram{}.nwk": lambda tables: tables["dendrogram"] + "\n",
    "consensus{}.nwk": lambda tables: tables["consensus"] + "\n",
}


def results(records: Mapping[str, Any], marks: Iterable[Any]) -> bytes:
    """Every finding of the report as one JSON object."""
    methods = records["methods"]
    documents = [
        Raw(json.encode(_findings(document)))
        for name in records
        if name.startswith("documents/")
        for document in records[name].values()
    ]
    return json.encode(
        {
            "format": "inkseam-results",
            "version": RESULTS_VERSION,
            "settings": methods["settings"],
            "versions": methods["versions"],
            **records["health"],
            "documents": documents,
            "claims": records["claims"]["listed"],
            "authors": list(records["authors"].values()),
            "validations": {code: _findings(found) for code, found in records["validations"].items()},
            "views": {
                code: {kind: charts[kind]["data"] for kind in VIEWS if kind in charts}
                for code, charts in records["charts"].items()
            },
            "marks": list(marks),
        }
    )


def _findings(record: Mapping[str, Any]) -> dict[str, Any]:
    """Without what only restates them for the pages."""
    return {key: value for key, value in record.items() if key not in ("charts", "change")}
