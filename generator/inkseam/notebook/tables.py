"""The tables in each result, by name. The first is its main one."""

from collections.abc import Callable, Container, Sequence
from functools import partial, singledispatch
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from inkseam.api.similarity import Matrix
from inkseam.attribution.results import Accuracy, Attribution, Candidate, Claim, Clue, Misfit, Part, Verdict
from inkseam.breaches.results import Border, Habit, Seam, Segment, Segmentation
from inkseam.reading.document import Corpus, Document, Notice, Skipped
from inkseam.similarity.views import Row, Views

Columns = dict[str, Any]  # each a list, tuple or array
Tables = dict[str, Callable[[], Columns]]


@singledispatch
def tables(result: Any) -> Tables:
    """Any result but those below is a `Rows`."""
    return {f"{result.kind.__name__.lower()}s": partial(_columns, result.kind, result)}


@tables.register
def _of_matrix(matrix: Matrix) -> Tables:
    label = _free("Label", set(matrix.columns))
    return {"matrix": lambda: {label: matrix.rows, **dict(zip(matrix.columns, matrix.values.T, strict=True))}}


@tables.register
def _of_corpus(corpus: Corpus) -> Tables:
    def documents(texts: Sequence[Document]) -> Columns:
        own: Columns = {
            name: [getattr(text, name) for text in texts] for name in ("path", "author", "title", "language")
        }
        own["words"] = [text.tokens.word_count for text in texts]
        own["text"] = [text.text[slice(*text.body)] for text in texts]
        for name in dict.fromkeys(name for text in texts for name in text.metadata):
            own[_free(name, own)] = [text.metadata.get(name) for text in texts]
        return own

    return {
        "documents": partial(documents, corpus.documents),
        "reference": partial(documents, corpus.reference),
        "skipped": partial(_columns, Skipped, corpus.skipped),
        "notices": partial(_columns, Notice, corpus.notices),
    }


@tables.register
def _of_views(views: Views) -> Tables:
    planes = {"pca": views.pca.points, "mds": views.mds.points}
    return {
        "points": lambda: (
            _columns(Row, views.rows)
            | {
                f"{name}_{axis + 1}": plane[:, axis].tolist()
                for name, plane in planes.items()
                for axis in (0, 1)
            }
        ),
        "edges": lambda: {
            "first": [views.rows[first].label for first, _ in views.edges],
            "second": [views.rows[second].label for _, second in views.edges],
            "weight": list(views.edges.values()),
        },
    }


@tables.register
def _of_attribution(found: Attribution) -> Tables:
    def verdicts() -> Columns:
        named = [one.ranking[0] if one.author and one.ranking else Candidate("") for one in found.verdicts]
        columns = _columns(Verdict, found.verdicts)
        return {name: columns.pop(name) for name in ("path", "status", "author")} | {
            "probability": [candidate.probability for candidate in named],
            **columns,
        }

    def of_each(kind: type, name: str) -> Columns:
        return _within("path", kind, [(one.path, getattr(one, name)) for one in found.verdicts])

    def validated(kind: type, name: str) -> Columns:
        return _within("language", kind, [(at, getattr(one, name)) for at, one in found.validations.items()])

    return {
        "verdicts": verdicts,
        "ranking": partial(of_each, Candidate, "ranking"),
        "parts": partial(of_each, Part, "parts"),
        "clues": partial(of_each, Clue, "clues"),
        "claims": partial(_columns, Claim, found.claims),
        "accuracy": partial(validated, Accuracy, "by_length"),
        "misfits": partial(validated, Misfit, "misfits"),
    }


@tables.register
def _of_verdict(verdict: Verdict) -> Tables:
    return {
        "ranking": partial(_columns, Candidate, verdict.ranking),
        "parts": partial(_columns, Part, verdict.parts),
        "clues": partial(_columns, Clue, verdict.clues),
    }


@tables.register
def _of_segmentation(found: Segmentation) -> Tables:
    return {
        "segments": partial(_columns, Segment, found.segments),
        "borders": partial(_columns, Border, found.borders),
        "candidates": partial(_columns, Border, found.candidates),
        "habits": lambda: _within("offset", Habit, [(one.offset, one.habits) for one in found.borders]),
        "seams": partial(_columns, Seam, found.seams),
        "curve": lambda: {"offset": [at for at, _ in found.curve], "evidence": [y for _, y in found.curve]},
    }


def _columns(kind: type, rows: Sequence[Any]) -> Columns:
    """A column for each field of a dataclass that fits in a cell. Several strings are a line each."""
    columns: Columns = {}
    for name, hint in get_type_hints(kind).items():
        if _is_plain(hint):
            columns[name] = [getattr(row, name) for row in rows]
        elif hint == tuple[str, ...]:
            columns[name] = ["\n".join(getattr(row, name)) for row in rows]
    return columns


def _is_plain(hint: Any) -> bool:
    if isinstance(hint, UnionType):
        return all(map(_is_plain, get_args(hint)))
    return hint in (str, int, float, bool, NoneType) or get_origin(hint) is Literal


def _within(column: str, kind: type, groups: Sequence[tuple[Any, Sequence[Any]]]) -> Columns:
    """The rows of all the groups, after a column that names each one's group."""
    names = [name for name, rows in groups for _ in rows]
    return {column: names, **_columns(kind, [row for _, rows in groups for row in rows])}


def _free(name: str, taken: Container[str]) -> str:
    return _free(f"{name}_", taken) if name in taken else name
