"""The figures behind the front page's sentences, and the validation that says how far to trust them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from inkseam.attribution.results import Claim, Validation
from inkseam.reading.document import Skipped
from inkseam.report.languages import Language
from inkseam.report.links import Links, Record
from inkseam.report.plain import chart, plain

MOST_VERDICTS = 12  # listed on the front page
MOST_BREACHED = 6
MOST_NAMED = 3
DOUBTFUL_FIRST = ("inconsistent", "undecided", "too-short", "unreadable", "consistent")


def attributions(summaries: list[Record], skipped: Sequence[Skipped]) -> Record:
    questioned = [document for document in summaries if document["verdict"]]
    verdicts = [document["verdict"] for document in questioned]
    named = [verdict for verdict in verdicts if verdict["status"] == "named"]
    shares = [verdict["probability"] for verdict in named if verdict["probability"]]
    authors = Counter(verdict["author"] for verdict in named).most_common()
    return {
        "count": len(questioned),
        "unread": sum(file.questioned for file in skipped),
        "statuses": dict(Counter(verdict["status"] for verdict in verdicts)),
        "named": authors if len(authors) <= MOST_NAMED else [],
        "named_authors": len(authors),
        "cautioned": sum(bool(verdict["cautions"]) for verdict in verdicts),
        "sureness": [min(shares), max(shares)] if shares else None,
        "listed": questioned
        if len(questioned) <= MOST_VERDICTS
        else sorted(questioned, key=_doubt)[:MOST_VERDICTS],
    }


def _doubt(document: Record) -> float:
    verdict = document["verdict"]
    return 1 - (verdict["probability"] or 0) if verdict["author"] else 2


def breaches(summaries: list[Record], documents: Mapping[str, Record]) -> Record:
    breached = [document for document in summaries if document["change"]["places"]]
    listed = sorted(breached, key=lambda document: -document["change"]["strength"])[:MOST_BREACHED]
    statuses = Counter(document["change"]["status"] for document in summaries)
    given = Counter(d["change"]["status"] for d in summaries if d["change"]["basis"] == "given")
    by_text = bool(listed) and listed[0]["change"]["basis"] != "candidates"
    return {
        "count": len(breached),
        "given": given["breaches"],
        "clean": statuses["no-breach"] - given["no-breach"],
        "undecided": statuses["undecided"],
        "unjudged": len(summaries) - len(breached) - statuses["no-breach"] - statuses["undecided"],
        "listed": listed,
        "first": summaries[0],
        "chart": documents[listed[0]["path"]]["charts"].get("evidence" if by_text else "rolling")
        if listed
        else None,
    }


def claims(found: Sequence[Claim], links: Links, documents: Mapping[str, Record]) -> Record:
    """Every claim, the doubtful ones first. A file that could not be read has no document."""

    def linked(claim: Claim) -> Record:
        document = documents.get(claim.path)
        return {
            **plain(claim),
            "claimed_url": links.authors.get(claim.claimed, {}).get("url"),
            "document": document
            and {key: document[key] for key in ("title", "slug", "url", "case_url", "words")},
        }

    ordered = sorted(found, key=lambda claim: (DOUBTFUL_FIRST.index(claim.status), claim.probability))
    return {"listed": list(map(linked, ordered)), "statuses": dict(Counter(c.status for c in ordered))}


def likeness(language: Language, profiles: Mapping[str, Record]) -> Record:
    """How often a text's nearest known text has the same author, and the closest pairs."""
    works = [work for profile in profiles.values() for work in profile["works"]]
    tested = [work for work in works if work["distance"] is not None and work["nearest"]]
    authors = [
        (language.links.authors[name], p["nearest"][0]) for name, p in profiles.items() if p["nearest"]
    ]
    row = int(language.neighbours.distances[:, 0].argmin()) if len(language.documents) > 1 else None
    return {
        "tested": len(tested) if len(profiles) > 1 else 0,
        "at_home": sum(not work["strays"] for work in tested),
        "closest_authors": min(authors, key=lambda pair: pair[1]["distance"]) if len(authors) > 2 else None,
        "closest_documents": None if row is None else [language.link(row), language.nearest(row)[0]],
    }


def validation_record(language: Language, validation: Validation) -> Record:
    record, charts = plain(validation), []
    alone = len(language.authors) == 1  # who then always comes first, and is never named in another's place
    if len(validation.by_length) > 1 and not alone:
        charts.append(chart("accuracy", language.suffix, lengths=record["by_length"]))
    if len(validation.confusion) > 1:
        charts.append(
            chart("confusion", language.suffix, authors=record["authors"], counts=record["confusion"])
        )
    misfits = [{**language.links.documents[misfit["path"]], **misfit} for misfit in record["misfits"]]
    return {**record, "alone": alone, "misfits": misfits, "charts": charts}
