"""Every default analysis of a corpus."""

from dataclasses import dataclass
from functools import partial

from inkseam.attribution.results import Attribution
from inkseam.attribution.verdicts import attribute
from inkseam.breaches.detector import detect
from inkseam.breaches.results import Segmentation
from inkseam.features.table import Table
from inkseam.reading import health
from inkseam.reading.document import Corpus, Document, Notice
from inkseam.settings import Settings
from inkseam.similarity.comparison import Comparison, compare
from inkseam.similarity.views import Views, views
from inkseam.similarity.zeta import slice_table
from inkseam.workers import each


@dataclass(frozen=True, eq=False)
class Similarity:
    """The documents of one language, compared."""

    comparison: Comparison
    views: Views | None
    slices: Table  # for Zeta
    slice_words: int


@dataclass(frozen=True, eq=False)
class Analysis:
    corpus: Corpus
    notices: tuple[Notice, ...]
    similarity: dict[str, Similarity]  # by language, the commonest first
    segmentations: dict[str, Segmentation]  # by path
    khan: dict[str, Segmentation]  # empty unless the settings ask for it
    attribution: Attribution


def analyse(corpus: Corpus, settings: Settings) -> Analysis:
    documents, paths = corpus.documents, [document.path for document in corpus.documents]
    found = each(
        partial(detect, sensitivity=settings.sensitivity), documents, "Finding breaches", portable=True
    )
    segmentations = dict(zip(paths, found, strict=True))
    hands = {path: [(s.start, s.end, s.hand) for s in one.segments] for path, one in segmentations.items()}
    return Analysis(
        corpus,
        health.check(corpus),
        {language: _similarity(group, settings) for language, group in corpus.by_language().items()},
        segmentations,
        dict(zip(paths, _khan(documents), strict=True)) if settings.khan else {},
        attribute(documents, settings.attribution, hands, settings),
    )


def _similarity(documents: tuple[Document, ...], settings: Settings) -> Similarity:
    comparison = compare(documents, settings)
    slices = slice_table([document.tokens for document in documents], settings)
    return Similarity(comparison, views(comparison, settings), *slices)


def _khan(documents: tuple[Document, ...]) -> list[Segmentation]:
    from inkseam.breaches.khan.windows import segment

    return each(segment, documents, "Segmenting by Khan's method", portable=True)
