"""The whole product: a folder of texts to a website."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inkseam.errors import InkseamError
from inkseam.output import check_destination, write_site
from inkseam.reading.listing import list_files
from inkseam.rendering.site import render
from inkseam.runtime.cache import NO_CACHE, Cache, digest_of, key_of, user_cache
from inkseam.runtime.serialisation import Records, pack
from inkseam.runtime.workers import each
from inkseam.settings import Settings, load_settings


@dataclass(frozen=True)
class Built:
    index: Path
    documents: int
    notices: tuple[str, ...]


def build_site(
    corpus: str | Path, site: str | Path = "site", *, strict: bool = False, cache: bool = True, **given: Any
) -> Built:
    """Analyse a folder or a single file, and write the site. Further keywords overrule `inkseam.toml`."""
    corpus, site = Path(corpus), Path(site)
    check_destination(site, corpus)
    settings = load_settings(corpus, **given)
    store = user_cache(corpus, site) if cache else NO_CACHE

    key = _key(corpus, site, settings)
    packed = store.get(key)
    if packed is None:
        packed = pack(_analyse(corpus, site, settings, store))
        if key != _key(corpus, site, settings):
            raise InkseamError(f"{corpus} changed while it was being read; build again")
        store.put(key, packed)
        store.prune()
    records = Records(packed)

    outcome = records["outcome"]
    if strict and outcome["skipped"]:
        raise InkseamError(f"--strict allows no file to be left out: {'; '.join(outcome['skipped'])}")
    write_site(render(records, corpus if corpus.is_dir() else None), site, key)
    return Built(site / "index.html", outcome["documents"], tuple(outcome["notices"]))


def _analyse(source: Path, site: Path, settings: Settings, store: Cache) -> dict[str, Any]:
    # A rebuild from the cache needs none of these, nor numpy beneath them.
    from inkseam.analysis import analyse
    from inkseam.reading.corpus import read_corpus
    from inkseam.report.records import report

    corpus = read_corpus(source, exclude=[site])
    analysis = analyse(corpus.usable(), settings, store)
    outcome = {
        "documents": len(corpus.documents),
        "notices": [f"{notice.message} {notice.advice}" for notice in analysis.notices],
        "skipped": [f"{file.path}: {file.reason}" for file in corpus.skipped],
    }
    return {**report(analysis, settings), "outcome": outcome}


def _key(corpus: Path, site: Path, settings: Settings) -> str:
    """Everything that the records depend on. Notes, templates and review marks only enter the pages."""
    listing = list_files(corpus, exclude=[site])
    digests = each(digest_of, list(listing.files.values()))
    return key_of(settings, list(listing.files), digests, listing.unread)
