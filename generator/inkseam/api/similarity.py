"""Whose writing is alike."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from inkseam.api.sources import Source, read, settings_for
from inkseam.errors import InkseamError
from inkseam.reading.document import Document
from inkseam.reading.language import code_of
from inkseam.settings import Settings
from inkseam.similarity.comparison import Comparison, compare, sampled
from inkseam.similarity.measures import among
from inkseam.text.arrays import Floats

if TYPE_CHECKING:
    from inkseam.similarity.views import Views
    from inkseam.similarity.zeta import Marker

MOST_MATRIX_ROWS = 15_000


@dataclass(frozen=True, eq=False)
class Matrix:
    """Labelled numbers: `pandas.DataFrame(m.values, m.rows, m.columns)` makes a data frame of them."""

    values: Floats
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    language: str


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
