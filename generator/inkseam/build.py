"""The whole product: a corpus to a website."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from inkseam.errors import InkseamError
from inkseam.output import check_destination, withheld_from, write_site
from inkseam.reading.listing import list_files
from inkseam.rendering.audit import audit
from inkseam.rendering.owner import home_of
from inkseam.rendering.site import render
from inkseam.report.disclosure.consent import consent
from inkseam.report.disclosure.labels import Labels
from inkseam.report.disclosure.statement import statement
from inkseam.runtime.cache import NO_CACHE, Cache, digest_of, key_of, user_cache
from inkseam.runtime.serialisation import Records, pack
from inkseam.runtime.workers import each
from inkseam.settings import Settings, load_settings, stated_settings


@dataclass(frozen=True)
class Built:
    index: Path
    documents: int
    notices: tuple[str, ...]
    summary: tuple[str, ...]  # where the authors came from, and what a site without texts still shows


def build_site(
    corpus: str | Path, site: str | Path = "site", *, strict: bool = False, cache: bool = True, **given: Any
) -> Built:
    """Analyse a corpus or a single text, and write the site. Further keywords overrule `inkseam.toml`."""
    if not isinstance(corpus, str | PathLike):
        raise InkseamError(
            "a site is built from a path; save the texts as a folder or a table, and give that"
        )
    corpus, site = Path(corpus), Path(site)
    check_destination(site, corpus)
    agreed = consent(load_settings(corpus, **given), given, stated_settings(corpus), withheld_from(site))
    settings, labels = agreed.settings, Labels(corpus)
    store = user_cache(corpus, site) if cache else NO_CACHE

    inputs = _inputs(corpus, site)
    packed = store.get(key := key_of(inputs, settings, labels.rows))
    if packed is None:
        packed = pack(_analyse(corpus, site, settings, labels, store))
        if inputs != _inputs(corpus, site):
            raise InkseamError(f"{corpus} changed while it was being read; build again")
        store.put(key := key_of(inputs, settings, labels.rows), packed)  # the labels may have grown
        store.prune()
    records = Records(packed)

    outcome = records["outcome"]
    home = home_of(corpus) if corpus.is_dir() or outcome["documents"] > 1 else None
    files = list(render(records, home))
    own = audit(home, records["contents"], files, site)
    if strict and (faults := outcome["skipped"] + own.broken):
        raise InkseamError(f"--strict allows no file to be left out and no broken link: {'; '.join(faults)}")
    write_site(files, site, key, agreed.withheld)

    notices = (*outcome["notices"], *own.notices, *agreed.notices)
    remains = [] if settings.text else statement(outcome["names"], settings, labels, own.counts)
    return Built(site / "index.html", outcome["documents"], notices, (outcome["origin"], *remains))


def _analyse(source: Path, site: Path, settings: Settings, labels: Labels, store: Cache) -> dict[str, Any]:
    # A rebuild from the cache needs none of these, nor numpy beneath them.
    from inkseam.analysis import analyse
    from inkseam.reading import accounts, health
    from inkseam.reading.corpus import read_corpus
    from inkseam.report.disclosure.records import public_report
    from inkseam.report.disclosure.restriction import restricted
    from inkseam.report.disclosure.statement import remaining_names
    from inkseam.report.records import report

    corpus = read_corpus(source, exclude=[site], reading=settings).usable()
    if settings.text:
        analysis = analyse(corpus, settings, store)
        notices, records = analysis.notices, report(analysis, settings)
    else:
        analysis = analyse(restricted(corpus, settings, labels), settings, store)
        notices = health.check(corpus)  # the owner's own, with the real names
        records = public_report(analysis, settings, notices)
    outcome = {
        "documents": len(corpus.documents),
        "notices": [f"{notice.message} {notice.advice}" for notice in notices],
        "skipped": accounts.lost(corpus),
        "origin": corpus.origin,
        "names": list(remaining_names(analysis.corpus, labels)),
    }
    return {**records, "outcome": outcome}


def _inputs(corpus: Path, site: Path) -> object:
    """Every file that the records depend on. Notes, templates and review marks only enter the pages."""
    listing = list_files(corpus, exclude=[site])
    return list(listing.files), each(digest_of, list(listing.files.values())), listing.unread
