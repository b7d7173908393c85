"""The blind detector's findings on the documents of a corpus, which attribution builds on."""

from collections.abc import Sequence
from functools import partial

from threadpoolctl import threadpool_limits

from inkseam.breaches.protocol import options_for
from inkseam.breaches.results import Segmentation
from inkseam.methods import DETECTORS
from inkseam.reading.document import Document
from inkseam.runtime.cache import NO_CACHE, Cache, content_key, key_of
from inkseam.runtime.workers import each
from inkseam.settings import Settings


def segmentations(
    documents: Sequence[Document], method: str, settings: Settings, cache: Cache = NO_CACHE
) -> dict[str, Segmentation]:
    """By path."""
    work = partial(_detect, method, settings)
    with threadpool_limits(1):  # the documents are shared among the cores instead
        found = cache.results(
            [key_of(method, options_for(d, settings), content_key(d)) for d in documents],
            Segmentation,
            lambda missing: each(work, [documents[at] for at in missing], "Finding breaches", portable=True),
        )
    return {document.path: one for document, one in zip(documents, found, strict=True)}


def _detect(method: str, settings: Settings, document: Document) -> Segmentation:
    return DETECTORS[method].load()(document, options_for(document, settings))
