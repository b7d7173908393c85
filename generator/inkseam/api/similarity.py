"""Whose writing is alike."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from inkseam.api.sources import Source, opened
from inkseam.errors import InkseamError
from inkseam.reading.document import Corpus, Document
from inkseam.reading.language import code_of
from inkseam.settings import Settings
from inkseam.shown import Rows, Shown
from inkseam.similarity.comparison import Comparison, compare, sampled
from inkseam.similarity.measures import among
from inkseam.text.arrays import Floats

if TYPE_CHECKING:
    from inkseam.similarity.views import Views
    from inkseam.similarity.zeta import Marker

MOST_MATRIX_ROWS = 15_000


@dataclass(frozen=True, eq=False)
class Matrix(Shown):
    """Labelled numbers."""

    values: Floats
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    language: str


def frequencies(source: Source, *, language: str | None = None, **settings: Any) -> Matrix:
    """Documents, or their samples, by their commonest features, in percent."""
    return _frequencies(*opened(source, settings), language)


def distances(
    source: Source, *, by: str = "document", language: str | None = None, **settings: Any
) -> Matrix:
    """The distance between every two documents or, with `by="author"`, pooled authors."""
    corpus, chosen = opened(source, settings)
    if by == "author":
        comparison = _compared(corpus, chosen, language)
        if not (authors := tuple(comparison.groups())):
            raise InkseamError("no text has an author; put each author's texts in a folder of that name")
        values = comparison.between_authors(chosen.features, chosen.measure)
        return Matrix(values, authors, authors, comparison.documents[0].language)
    if by != "document":
        raise InkseamError(f"'by' must be 'document' or 'author', not {by!r}")
    table = _frequencies(corpus, chosen, language)
    if len(table.rows) > MOST_MATRIX_ROWS:
        raise InkseamError(
            f"a matrix holds at most {MOST_MATRIX_ROWS:,} texts, not {len(table.rows):,}; "
            "compare by author, or build the site, which keeps each text's nearest neighbours"
        )
    return Matrix(among(table.values, chosen.measure), table.rows, table.rows, table.language)


def views(source: Source, *, language: str | None = None, **settings: Any) -> Views:
    """The dendrogram, consensus tree, PCA, MDS and nearest-neighbour network."""
    from inkseam.similarity import views

    corpus, chosen = opened(source, settings)
    if found := views.views(_compared(corpus, chosen, language), chosen):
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
) -> Rows[Marker]:
    """Words from the most typical of `first` to the most typical of `second`, or of all other groups."""
    from inkseam.similarity.zeta import Marker, contrast, slice_table

    corpus, chosen = opened(source, settings)
    documents = _in_language(corpus, language)
    groups, first = Comparison(documents, {}).groups(column.lower()), str(first)
    others = [str(second)] if second else [name for name in groups if name != first]
    if not others or not {first, *others} <= groups.keys():
        raise InkseamError(
            f"Zeta needs two of the groups under '{column}': {', '.join(groups) or 'it has none'}"
        )
    slices, _ = slice_table([document.tokens for document in documents], chosen)
    return Rows.of(Marker, contrast(slices, groups[first], [row for name in others for row in groups[name]]))


def _in_language(corpus: Corpus, language: str | None) -> tuple[Document, ...]:
    groups = corpus.usable().by_language()
    code = (code_of(language) or language.lower()) if language else next(iter(groups))
    if code not in groups:
        raise InkseamError(f"no text is in '{language}'; the corpus has {', '.join(groups)}")
    return groups[code]


def _compared(corpus: Corpus, settings: Settings, language: str | None) -> Comparison:
    return compare(_in_language(corpus, language), settings, [settings.features])


def _frequencies(corpus: Corpus, settings: Settings, language: str | None) -> Matrix:
    documents = _in_language(corpus, language)
    table, origins = sampled(documents, settings)
    rows = (documents[row].path + (f"#{n}" if settings.sampling != "none" else "") for row, n in origins)
    return Matrix(table.percentages, tuple(rows), table.features, documents[0].language)
