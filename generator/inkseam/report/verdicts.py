"""A verdict and a text's parts, with every figure that more than one page shows worked out once."""

from collections.abc import Sequence
from dataclasses import replace

from inkseam.attribution.results import Candidate, Part, Passage, Verdict, Vote
from inkseam.methods import ATTRIBUTORS
from inkseam.report.links import Record
from inkseam.report.places import Places
from inkseam.report.plain import plain

MOST_CANDIDATES = 50  # kept in a verdict's ranking
MOST_RUNNERS = 5  # kept for a vote or a passage
MOST_SHOWN = 8  # in the table of candidates
COLOURS = 7  # for authors; the one after them is for a writer who is no candidate


def verdict_record(verdict: Verdict) -> Record:
    trimmed = replace(
        _leading(verdict, MOST_CANDIDATES),
        votes=tuple(_beside(vote, verdict) for vote in verdict.votes),
        rolling=tuple(_leading(window, MOST_RUNNERS) for window in verdict.rolling),
        hands=tuple(_leading(hand, MOST_RUNNERS) for hand in verdict.hands),
        sections=tuple(_leading(section, MOST_RUNNERS) for section in verdict.sections),
    )
    record = plain(trimmed)
    return {
        **record,
        **outcome(verdict),
        "votes": [{**vote, "method": _title(vote["voter"])} for vote in record["votes"]],
        "none_of_these": _nobody(verdict.ranking),
        "in_parts": list(dict.fromkeys(part.author for part in verdict.parts if part.author)),
    }


def outcome(result: Verdict | Passage) -> Record:
    """What a table says of a result. The probability is that of the verdict, or of the nearest candidate."""
    first = None if result.status == "mixed" else _clear_first(result)
    nobody = result.status == "none-of-these"
    return {
        "status": result.status,
        "author": result.author,
        "first": plain(first),
        "probability": _nobody(result.ranking) if nobody else first and first.probability,
    }


def part_records(parts: Sequence[Part], places: Places) -> list[Record]:
    """A text in one hand has none."""
    if len(parts) < 2:
        return []
    authors = list(dict.fromkeys(part.author for part in parts if part.author))
    return [
        {
            **plain(part),
            "word": places.word(part.start),
            "opening": places.opening(part.start),
            "colour": authors.index(part.author) % COLOURS if part.author else COLOURS,
        }
        for part in parts
    ]


def _title(voter: str) -> str | None:
    return ATTRIBUTORS[voter].title if voter in ATTRIBUTORS else None


def _nobody(ranking: Sequence[Candidate]) -> float | None:
    shares = [candidate.probability for candidate in ranking if candidate.probability is not None]
    return max(0.0, round(1 - float(sum(shares)), 6)) if shares else None


def _clear_first(result: Verdict | Passage) -> Candidate | None:
    """The leading candidate; in a tie, nobody leads."""
    standings = [(candidate.probability, candidate.score) for candidate in result.ranking[:2]]
    return (
        result.ranking[0] if standings and (result.author or len(set(standings)) == len(standings)) else None
    )


def _beside(vote: Vote, verdict: Verdict) -> Vote:
    """A vote's own leaders, and its scores for the verdict's."""
    kept = {one.author for one in (*vote.ranking[:MOST_RUNNERS], *verdict.ranking[:MOST_SHOWN])}
    return replace(vote, ranking=tuple(one for one in vote.ranking if one.author in kept))


def _leading[Ranked: (Verdict, Passage)](result: Ranked, size: int) -> Ranked:
    return replace(result, ranking=result.ranking[:size])
