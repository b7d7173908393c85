"""An analysis as named records: plain values, with no numpy and no HTML.

| Record | Holds |
|---|---|
| `site` | What every page shows: the title, the languages, the counts |
| `contents` | Which documents, authors and data files there are |
| `summaries` | Each document's row in the tables |
| `findings`, `validations`, `claims`, `authors`, `charts`, `health`, `methods` | What their pages show |
| `material` | By language, the texts that the case reports rest on |
| `documents/N`, `texts/N` | The findings on a batch of documents, and their texts |
| `data/NAME` | What scripts load on demand |
| `tables/LANGUAGE` | What the downloads for stylo and Gephi are made from |
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from inkseam.analysis import Analysis
from inkseam.report import findings
from inkseam.report.authors import profiles
from inkseam.report.counts import MOST_HEATMAP_ROWS, heatmap_data, zeta_data
from inkseam.report.documents import document_record, summary
from inkseam.report.health import health
from inkseam.report.languages import Language, languages
from inkseam.report.lexicon import lexicon_data
from inkseam.report.links import Record, links_for
from inkseam.report.material import material
from inkseam.report.methods import methods
from inkseam.report.plain import chart
from inkseam.report.reader import layout
from inkseam.report.views import view_charts, view_tables
from inkseam.runtime.workers import each, meanwhile
from inkseam.settings import Settings

BATCH_WORDS = 200_000
MOST_UNPACKED = 1000  # texts; a larger site is deflated, and so needs scripts to show them


def report(analysis: Analysis, settings: Settings) -> dict[str, Any]:
    links = links_for(analysis.corpus.documents)
    parts = list(languages(analysis, settings, links))
    loaded = meanwhile(lambda: {name: record for part in parts for name, record in _data(part).items()})
    people = {part.code: profiles(part) for part in parts}
    batches = list(_batches(analysis, parts))
    data = loaded()
    charts = {part.code: _charts(part, f"zeta{part.suffix}" in data) for part in parts}
    validations = {
        part.code: findings.validation_record(part, found)
        for part in parts
        if (found := analysis.attribution.validations.get(part.code))
    }
    by_path = {document["path"]: document for documents, _ in batches for document in documents}
    summaries = [summary(by_path[document.path]) for document in analysis.corpus.documents]
    data["catalogue"] = {
        "authors": [[author["name"], author["url"]] for author in links.authors.values()],
        "documents": [
            [d["title"], d["url"], d["author"], d["path"], d["text_sha256"][:16]] for d in summaries
        ],
    }
    return {
        "site": _site(analysis, settings, parts, summaries),
        "contents": {
            "documents": [
                {
                    "path": d["path"],
                    "slug": d["slug"],
                    "url": d["url"],
                    "case_url": d["case_url"],
                    "hash": d["text_sha256"],
                    "batch": number,
                }
                for number, (documents, _) in enumerate(batches)
                for d in documents
            ],
            "authors": list(links.authors.values()),
            "data": list(data),
        },
        "findings": {
            "attributions": findings.attributions(summaries, analysis.corpus.skipped),
            "breaches": findings.breaches(summaries, by_path),
            "likeness": {part.code: findings.likeness(part, people[part.code]) for part in parts},
        },
        "summaries": summaries,
        "validations": validations,
        "claims": findings.claims(analysis.attribution.claims, links, by_path),
        "material": {part.code: material(part, analysis.corpus.reference) for part in parts},
        "authors": {
            name: {**link, "profiles": [found[name] for found in people.values() if name in found]}
            for name, link in links.authors.items()
        },
        "charts": charts,
        "health": health(analysis),
        "methods": methods(settings, [part.screen for part in parts]),
        **{f"documents/{n}": {d["path"]: d for d in documents} for n, (documents, _) in enumerate(batches)},
        **{f"texts/{n}": texts for n, (_, texts) in enumerate(batches)},
        **{f"data/{name}": record for name, record in data.items()},
        **{f"tables/{p.code}": view_tables(p, views) for p in parts if (views := p.similarity.views)},
    }


def _site(analysis: Analysis, settings: Settings, parts: list[Language], summaries: list[Record]) -> Record:
    return {
        "title": settings.title,
        "byline": settings.byline,
        "text": settings.text,
        "features": settings.features,
        "measure": settings.measure,
        "documents": len(summaries),
        "words": sum(document["words"] for document in summaries),
        "authors": len(parts[0].links.authors),
        "questioned": sum(not document["author"] for document in summaries),
        "packed": len(summaries) > MOST_UNPACKED,
        "reference": len({document.author for document in analysis.corpus.reference}),
        "claims": len(analysis.attribution.claims),
        "notices": len(analysis.notices),
        "columns": list(dict.fromkeys(column for part in parts for column in part.columns())),
        "languages": [
            {
                **part.tag,
                "documents": len(part.documents),
                "authors": len(part.authors),
                "columns": part.columns(),
                "views": part.similarity.views is not None,
                "slice_words": part.similarity.slice_words,
            }
            for part in parts
        ],
    }


def _data(language: Language) -> dict[str, Record]:
    zeta = zeta_data(language)
    return (
        heatmap_data(language) | lexicon_data(language) | ({f"zeta{language.suffix}": zeta} if zeta else {})
    )


def _charts(language: Language, zeta: bool) -> dict[str, Record]:
    """A language's charts by kind. Those that draw on data files say only where to find them."""
    suffix, views = language.suffix, language.similarity.views
    charts = view_charts(language, views) if views else []
    for by, rows in {"author": language.authors, "document": language.documents}.items():
        if len(rows) > 1:
            crowded = f"Of {len(rows):,}, the {MOST_HEATMAP_ROWS} nearest to one are shown at a time."
            note = crowded if len(rows) > MOST_HEATMAP_ROWS else ""
            charts.append(chart(f"{by}-heatmap", suffix, "", note, by=by, suffix=suffix))
    if zeta:
        charts.append(chart("zeta", suffix, suffix=suffix))
    return {found["kind"]: found for found in charts}


def _batches(analysis: Analysis, parts: list[Language]) -> Iterator[tuple[list[Record], Record]]:
    """The records of a few documents at a time, and their texts by path."""
    verdicts = {verdict.path: verdict for verdict in analysis.attribution.verdicts}
    claims = {claim.path: claim for claim in analysis.attribution.claims}

    def described(language: Language, row: int) -> tuple[Record, Record]:
        document = language.documents[row]
        path = document.path
        return (
            document_record(analysis, language, row, verdicts.get(path), claims.get(path)),
            layout(document, analysis.segmentations[path], language.screen, analysis.khan.get(path)),
        )

    for language in parts:
        documents, texts, words = [], {}, 0
        for record, text in each(partial(described, language), range(len(language.documents))):
            documents.append(record)
            texts[record["path"]] = text
            words += record["words"]
            if words >= BATCH_WORDS or record["path"] == language.documents[-1].path:
                yield documents, texts
                documents, texts, words = [], {}, 0
