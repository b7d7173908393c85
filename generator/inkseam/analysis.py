"""Every default analysis of a corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from threadpoolctl import threadpool_limits

from inkseam.attribution.results import Attribution
from inkseam.attribution.verdicts import attribute
from inkseam.breaches.protocol import Options
from inkseam.breaches.results import Segmentation
from inkseam.features.table import Table
from inkseam.methods import DETECTORS
from inkseam.reading import health
from inkseam.reading.document import Corpus, Document, Notice
from inkseam.runtime.cache import NO_CACHE, Cache, key_of
from inkseam.runtime.workers import each, meanwhile
from inkseam.settings import Settings
from inkseam.similarity.comparison import Comparison, compare
from inkseam.similarity.views import Views, views
from inkseam.similarity.zeta import slice_table

CROWDED = 50_000_000  # tokens from which the analyses take turns, to spare memory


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


def analyse(corpus: Corpus, settings: Settings, cache: Cache = NO_CACHE) -> Analysis:
    documents = corpus.documents
    segment = partial(_segmentations, method=settings.detector, settings=settings, cache=cache)
    with threadpool_limits(1):  # sums split among a varying number of threads round differently
        # Attribution needs only the questioned texts' hands, and then runs beside everything else.
        questioned = segment([document for document in documents if document.author is None])
        hands = {path: [(s.start, s.end, s.hand) for s in one.segments] for path, one in questioned.items()}
        attribution: Callable[[], Attribution] = partial(
            attribute, documents, settings.attribution, hands, settings
        )
        if sum(len(document.tokens) for document in documents) < CROWDED:
            attribution = meanwhile(attribution)
        return Analysis(
            corpus,
            health.check(corpus),
            {language: _similarity(group, settings) for language, group in corpus.by_language().items()},
            questioned | segment([document for document in documents if document.author is not None]),
            segment(documents, method="khan") if settings.khan else {},
            attribution(),
        )


def _similarity(documents: tuple[Document, ...], settings: Settings) -> Similarity:
    comparison = compare(documents, settings)
    slices = slice_table([document.tokens for document in documents], settings)
    return Similarity(comparison, views(comparison, settings), *slices)


def _segmentations(
    documents: Sequence[Document], method: str, settings: Settings, cache: Cache
) -> dict[str, Segmentation]:
    options = Options(settings.sensitivity)
    work = partial(DETECTORS[method].load(), options=options)
    found = cache.results(
        [key_of(method, options, d.sha256, d.format, d.language) for d in documents],
        Segmentation,
        lambda missing: each(work, [documents[at] for at in missing], "Finding breaches", portable=True),
    )
    return {document.path: one for document, one in zip(documents, found, strict=True)}
