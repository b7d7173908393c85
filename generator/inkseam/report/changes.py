"""Whether a text's writer changes: the one answer that every page gives."""

from collections.abc import Sequence

from inkseam.attribution.results import Part
from inkseam.breaches.results import Segmentation
from inkseam.report.links import Record


def change_record(found: Segmentation, parts: Sequence[Part]) -> Record:
    """Parts rest on the candidates' known texts as well as the text itself, so they have the last word.

    Where no part has an author, the candidates have added nothing to what the text alone shows.
    """
    if len(parts) > 1 and (any(part.author for part in parts) or not found.borders):
        same = [border.offset for border in found.borders] == [part.start for part in parts[1:]]
        return {
            "status": "breaches",
            "basis": "given" if found.given else "candidates",
            "places": len(parts) - 1,
            "hands": len({part.author for part in parts}),
            "writers": list(dict.fromkeys(part.author for part in parts)),
            "probability": found.probability if same else None,
            "short_sides": False,
            "reason": "",
        }
    return {
        "status": found.status,
        "basis": "given" if found.given else "text",
        "places": len(found.borders),
        "hands": len({segment.hand for segment in found.segments}) or 1,
        "writers": [],
        "probability": None if found.status == "undecided" else found.probability,
        "short_sides": bool(found.borders) and all(border.short_sides for border in found.borders),
        "reason": found.reason,
    }


def strength(change: Record) -> float:
    """For putting the likeliest changes first: those that were found, then those that were given."""
    if change["basis"] == "given":
        return float(change["places"] > 0)
    return float((change["places"] > 0) + (change["probability"] or bool(change["places"])))
