"""A result as Jupyter shows it: a sentence, a chart where one helps, and the head of its main table.

It is plain HTML and SVG, so that it needs no script or network and survives in a saved notebook.
"""

from functools import cache, singledispatch
from importlib.resources import files
from itertools import islice
from typing import Any

import jinja2

from inkseam.api.similarity import Matrix
from inkseam.attribution.results import Verdict
from inkseam.breaches.results import Segmentation
from inkseam.notebook.tables import tables
from inkseam.reading.document import Corpus
from inkseam.reading.wording import counted
from inkseam.rendering.wording import chance, sentence
from inkseam.similarity.views import Views

MOST_ROWS, MOST_COLUMNS = 30, 30
LONGEST_CELL, LONGEST_PLAIN = 400, 2000  # characters
OPENING = 80  # characters of a document's text


def html(result: Any) -> str:
    (name, build), *others = tables(result).items()
    columns = build()
    if isinstance(result, Corpus):
        columns["text"] = [_cut(text, OPENING) for text in columns["text"]]
    shown = dict(islice(columns.items(), MOST_COLUMNS + 1))
    return _template().render(
        name=name,
        others=[name for name, _ in others],
        header=list(shown),
        rows=[[*map(_cell, row)] for row in islice(zip(*shown.values(), strict=True), MOST_ROWS)],
        height=len(next(iter(columns.values()))),
        width=len(columns),
        **_extras(result),
    )


def plain(result: Any) -> str:
    if isinstance(result, Corpus):
        return f"<Corpus of {counted(len(result.documents), 'text')}>"
    return _cut(repr(result), LONGEST_PLAIN)


@cache
def _template() -> jinja2.Template:
    source = (files(__package__) / "result.html").read_text("utf-8")
    return jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)


def _cell(value: Any) -> Any:
    return _cut(value, LONGEST_CELL) if isinstance(value, str) else value


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"


@singledispatch
def _extras(result: Any) -> dict[str, Any]:
    """What `result.html` shows besides the table."""
    return {}


@_extras.register
def _of_corpus(corpus: Corpus) -> dict[str, Any]:
    left_out = [f"{counted(len(corpus.skipped), 'file')} could not be analysed."]
    return {"sentences": left_out if corpus.skipped else []}


@_extras.register
def _of_matrix(matrix: Matrix) -> dict[str, Any]:
    return {"darkest": float(matrix.values[:MOST_ROWS, :MOST_COLUMNS].max(initial=0))}


@_extras.register
def _of_verdict(verdict: Verdict) -> dict[str, Any]:
    return {"sentences": [verdict.sentence, *verdict.cautions]}


@_extras.register
def _of_segmentation(found: Segmentation) -> dict[str, Any]:
    said = [sentence(found.reason) or f"Changes of hand: {len(found.borders) or 'none found'}."]
    if found.given:
        said.append("The number of hands was given, not found.")
    elif found.probability is not None:
        said.append(f"The probability of more than one hand is {chance(found.probability)}.")
    return {"sentences": said, "segments": found.segments, "curve": found.curve}


@_extras.register
def _of_views(views: Views) -> dict[str, Any]:
    """The dendrogram: a line from each branch to its fork, in heights from 0 to 1 and in leaves."""
    root = views.dendrogram
    level: dict[tuple[int, ...], float] = {(leaf,): float(at) for at, leaf in enumerate(root.leaves)}
    elbows = []
    for fork in reversed(root.walk()):
        if fork.branches:
            level[fork.leaves] = sum(level[branch.leaves] for branch in fork.branches) / len(fork.branches)
        elbows += [
            (
                one.height / (root.height or 1),
                level[one.leaves],
                fork.height / (root.height or 1),
                level[fork.leaves],
            )
            for one in fork.branches
        ]
    leaves = [views.rows[leaf] for leaf in root.leaves]
    return {"sentences": [views.note] if views.note else [], "elbows": elbows, "leaves": leaves}
