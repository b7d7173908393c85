"""Every default analysis of a corpus."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from threadpoolctl import threadpool_limits

from inkseam.attribution.detection import segmentations
from inkseam.attribution.results import Attribution
from inkseam.attribution.verdicts import attribute
from inkseam.breaches.results import Segmentation
from inkseam.features.table import Table
from inkseam.reading import health
from inkseam.reading.copied_passages import find_copies
from inkseam.reading.document import Corpus, Document, Notice
from inkseam.runtime.cache import NO_CACHE, Cache
from inkseam.runtime.workers import meanwhile
from inkseam.settings import Settings
from inkseam.similarity.comparison import Comparison, compare
from inkseam.similarity.views import Views, views
from inkseam.similarity.zeta import slice_table

CROWDED = 50_000_000  # tokens from which the analyses take turns, to spare memory
Attributed = tuple[tuple[Notice, ...], Attribution, dict[str, Segmentation]]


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
    segment = partial(segmentations, method=settings.detector, settings=settings, cache=cache)
    with threadpool_limits(1):  # sums split among a varying number of threads round differently
        # Attribution needs only the questioned texts' borders, and then runs beside everything else.
        questioned = segment([document for document in documents if document.author is None])
        attributing: Callable[[], Attributed] = partial(_attributed, corpus, settings, questioned)
        if sum(len(document.tokens) for document in documents) < CROWDED:
            attributing = meanwhile(attributing)
        similarity = {code: _similarity(group, settings) for code, group in corpus.by_language().items()}
        known = segment([document for document in documents if document.author is not None])
        khan = segment(documents, method="khan") if settings.khan else {}
        notices, attribution, divided = attributing()
    return Analysis(corpus, notices, similarity, questioned | known | divided, khan, attribution)


def _attributed(corpus: Corpus, settings: Settings, questioned: dict[str, Segmentation]) -> Attributed:
    copies = find_copies(corpus.documents, corpus.reference)
    return health.check(corpus, copies), *attribute(corpus, settings, questioned, copies, in_detail=True)


def _similarity(documents: tuple[Document, ...], settings: Settings) -> Similarity:
    comparison = compare(documents, settings)
    slices = slice_table([document.tokens for document in documents], settings)
    return Similarity(comparison, views(comparison, settings), *slices)
