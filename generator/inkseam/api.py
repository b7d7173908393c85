"""One function for each question. Keywords named `settings` are those of `inkseam.toml`, and overrule it.

A `source` is a folder, a single file, a corpus from `read`, or a mapping such as
`{"Austen/Emma": text, "unknown/Sanditon": text}`, whose names are read as paths would be.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inkseam.errors import InkseamError
from inkseam.reading import files
from inkseam.reading.authors import authors_of
from inkseam.reading.corpus import read_corpus
from inkseam.reading.document import Corpus, Document, Notice, Skipped
from inkseam.reading.files import from_text, read_source
from inkseam.reading.language import code_of
from inkseam.settings import Settings, load_settings
from inkseam.similarity.comparison import Comparison, compare, sampled
from inkseam.similarity.measures import among
from inkseam.text.arrays import Floats

if TYPE_CHECKING:
    from inkseam.attribution.results import Attribution
    from inkseam.breaches.results import Segmentation
    from inkseam.similarity.views import Views
    from inkseam.similarity.zeta import Marker

Source = str | PathLike[str] | Mapping[str, str] | Corpus
MOST_MATRIX_ROWS = 15_000


@dataclass(frozen=True, eq=False)
class Matrix:
    """Labelled numbers: `pandas.DataFrame(m.values, m.rows, m.columns)` makes a data frame of them."""

    values: Floats
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    language: str


def read(source: Source) -> Corpus:
    """Read and tokenise once, to ask several questions of the same texts."""
    if isinstance(source, Corpus):
        return source
    if isinstance(source, Mapping):
        names, _ = authors_of(dict.fromkeys(source), {})
        return Corpus(tuple(from_text(source[name], name, names[name]) for name in sorted(source)))
    return replace(read_corpus(Path(source)), folder=Path(source))


def settings_for(source: Source, given: Mapping[str, Any]) -> Settings:
    folder = (
        source.folder if isinstance(source, Corpus) else None if isinstance(source, Mapping) else Path(source)
    )
    return load_settings(folder, **given)


def check(source: Source) -> tuple[Notice, ...]:
    """What was skipped, and what would mislead an analysis."""
    from inkseam.reading import health

    return health.check(read(source))


def frequencies(source: Source, *, language: str | None = None, **settings: Any) -> Matrix:
    """Documents, or their samples, by their commonest features, in percent."""
    return _frequencies(source, language, settings_for(source, settings))


def distances(
    source: Source, *, by: str = "document", language: str | None = None, **settings: Any
) -> Matrix:
    """The distance between every two documents or, with `by="author"`, pooled authors."""
    chosen = settings_for(source, settings)
    if by == "author":
        comparison = _compared(source, language, chosen)
        if not (authors := tuple(comparison.groups())):
            raise InkseamError("no text has an author; put each author's texts in a folder of that name")
        values = comparison.between_authors(chosen.features, chosen.measure)
        return Matrix(values, authors, authors, comparison.documents[0].language)
    if by != "document":
        raise InkseamError(f"'by' must be 'document' or 'author', not {by!r}")
    table = _frequencies(source, language, chosen)
    if len(table.rows) > MOST_MATRIX_ROWS:
        raise InkseamError(
            f"a matrix holds at most {MOST_MATRIX_ROWS:,} texts, not {len(table.rows):,}; "
            "compare by author, or build the site, which keeps each text's nearest neighbours"
        )
    return Matrix(among(table.values, chosen.measure), table.rows, table.rows, table.language)


def views(source: Source, *, language: str | None = None, **settings: Any) -> Views:
    """The dendrogram, consensus tree, PCA, MDS and nearest-neighbour network."""
    from inkseam.similarity import views

    chosen = settings_for(source, settings)
    if found := views.views(_compared(source, language, chosen), chosen):
        return found
    raise InkseamError(f"trees and maps need at least {views.FEWEST_ROWS} texts in one language")


def zeta(
    source: Source,
    first: str | int,
    second: str | int | None = None,
    *,
    column: str = "author",
    language: str | None = None,
    **settings: Any,
) -> tuple[Marker, ...]:
    """Words from the most typical of `first` to the most typical of `second`, or of all other groups."""
    from inkseam.similarity.zeta import contrast, slice_table

    chosen, documents = settings_for(source, settings), _in_language(source, language)
    groups, first = Comparison(documents, {}).groups(column.lower()), str(first)
    others = [str(second)] if second else [name for name in groups if name != first]
    if not others or not {first, *others} <= groups.keys():
        raise InkseamError(
            f"Zeta needs two of the groups under '{column}': {', '.join(groups) or 'it has none'}"
        )
    slices, _ = slice_table([document.tokens for document in documents], chosen)
    return contrast(slices, groups[first], [row for name in others for row in groups[name]])


def attribute(source: Source, method: str | None = None, **settings: Any) -> Attribution:
    """A verdict on each questioned text, also on those that could not be read, and the validation."""
    from inkseam.attribution import verdicts
    from inkseam.attribution.results import Attribution, Verdict

    chosen, corpus = settings_for(source, {"attribution": method, **settings}), read(source)
    found = verdicts.attribute(corpus.documents, chosen.attribution, selection=chosen)
    unread = [
        Verdict(file.path, "too-short" if file.too_short else "unreadable", None, file.reason)
        for file in corpus.skipped
        if file.questioned
    ]
    return Attribution(tuple(sorted([*found.verdicts, *unread], key=lambda v: v.path)), found.validations)


def segment(
    file: str | PathLike[str] | files.Source | Document | None = None,
    *,
    text: str | None = None,
    method: str = "default",
    sensitivity: str = "normal",
    weights: str | PathLike[str] | None = None,
) -> Segmentation:
    """The breaches in one file, in one document of a corpus, or in `text`."""
    from inkseam.breaches.results import Segmentation

    if (file is None) == (text is None) or method not in ("default", "khan"):
        raise InkseamError("segment takes either a file or text=..., and the method 'default' or 'khan'")
    if isinstance(file, str | PathLike):
        file = files.Source(Path(file), Path(file).name)
    document = read_source(file) if isinstance(file, files.Source) else file or from_text(text or "")
    if isinstance(document, Skipped):
        return Segmentation("too-short" if document.too_short else "unreadable", document.reason)
    if method == "khan":
        from inkseam.breaches.khan import windows

        return windows.segment(document)
    from inkseam.breaches.detector import detect

    return detect(
        document, load_settings(sensitivity=sensitivity).sensitivity, Path(weights) if weights else None
    )


def _in_language(source: Source, language: str | None) -> tuple[Document, ...]:
    groups = read(source).usable().by_language()
    code = (code_of(language) or language.lower()) if language else next(iter(groups))
    if code not in groups:
        raise InkseamError(f"no text is in '{language}'; the corpus has {', '.join(groups)}")
    return groups[code]


def _compared(source: Source, language: str | None, settings: Settings) -> Comparison:
    return compare(_in_language(source, language), settings, [settings.features])


def _frequencies(source: Source, language: str | None, settings: Settings) -> Matrix:
    documents = _in_language(source, language)
    table, origins = sampled(documents, settings)
    rows = (documents[row].path + (f"#{n}" if settings.sampling != "none" else "") for row, n in origins)
    return Matrix(table.percentages, tuple(rows), table.features, documents[0].language)
