"""The whole product: a folder of texts to a website."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from inkseam.cache import Cache, key_of, user_cache
from inkseam.errors import InkseamError
from inkseam.output import check_destination, write_site
from inkseam.rendering.site import render
from inkseam.settings import Settings, load_settings
from inkseam.stored import Records, pack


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
    store = user_cache(corpus, site) if cache else Cache(None)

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
    analysis = analyse(corpus, settings)
    outcome = {
        "documents": len(corpus.documents),
        "notices": [f"{notice.message} {notice.advice}" for notice in analysis.notices],
        "skipped": [f"{file.path}: {file.reason}" for file in corpus.skipped],
    }
    return {**report(analysis, settings), "outcome": outcome}


def _key(corpus: Path, site: Path, settings: Settings) -> str:
    files = (
        sorted(f for f in corpus.rglob("*.*") if f.suffix != ".md" and site not in f.parents)
        if corpus.is_dir()
        else [corpus]
    )
    return key_of(
        asdict(settings), [(f.name, hashlib.sha256(f.read_bytes()).digest()) for f in files if f.is_file()]
    )
