"""Results as the lines that the commands print."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from inkseam.spreadsheets import csv_line

if TYPE_CHECKING:
    from inkseam.api import Matrix
    from inkseam.attribution.results import Candidate, Verdict
    from inkseam.breaches.results import Segmentation
    from inkseam.reading.document import Corpus, Notice

CANDIDATES_SHOWN = 3


def matrix_csv(matrix: Matrix) -> Iterator[str]:
    from msgspec.json import encode  # ten times as quick with floats as `csv`

    yield csv_line(["", *matrix.columns])
    for label, row in zip(matrix.rows, matrix.values, strict=True):
        yield f"{csv_line([label])},{encode(row.tolist())[1:-1].decode()}"


def json_line(path: str, result: Verdict | Segmentation) -> str:
    """A result without its empty optional figures. Scripts read `borders` as bare offsets."""
    record = {"path": path, **vars(result)}
    if "borders" in record:
        record |= {"borders": [border.offset for border in record["borders"]], "breaches": record["borders"]}
    return json.dumps(record, default=lambda part: {k: v for k, v in vars(part).items() if v is not None})


def check_json(corpus: Corpus, notices: Iterable[Notice]) -> Iterator[str]:
    about = defaultdict(list)
    for notice in notices:
        for path in notice.paths:
            about[path].append(f"{notice.message} {notice.advice}")
    for document in corpus.documents:
        shown = ("path", "author", "title", "language", "format", "encoding", "left_out")
        record = {key: getattr(document, key) for key in shown}
        yield json.dumps(record | {"words": document.tokens.word_count, "notices": about[document.path]})


def check_table(corpus: Corpus) -> Iterator[str]:
    rows = [("File", "Author", "Format", "Encoding", "Language", "Words", "Left out")]
    for d in corpus.documents:
        read_as = (d.format, d.encoding or "", d.language, f"{d.tokens.word_count:,}")
        rows.append((d.path, d.author or "(questioned)", *read_as, "; ".join(d.left_out)))
    widths = [min(50, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    yield f"{verdict.path}: {verdict.sentence}"
    if verdict.ranking:
        yield f"  {_ranking(verdict.ranking)}"
    if verdict.ranking and verdict.ranking[0].probability is None:
        for vote in verdict.votes:
            sections = ", ".join(f"{author} {count}" for author, count in vote.sections.items())
            yield f"  {vote.voter}: {_ranking(vote.ranking)}" + (
                f" (sections: {sections})" if sections else ""
            )


def _ranking(candidates: tuple[Candidate, ...]) -> str:
    return ", ".join(
        f"{c.author} {c.score:.3g}" if c.probability is None else f"{c.author} {_percent(c.probability)}"
        for c in candidates[:CANDIDATES_SHOWN]
    )


def segmentation_lines(path: str, found: Segmentation) -> Iterator[str]:
    chance = (
        "" if found.probability is None else f"probability of several hands {_percent(found.probability)}"
    )
    yield f"{path}: {found.status}" + (f" ({why})" if (why := found.reason or chance) else "")
    for border in found.borders:
        details = [] if border.probability is None else [f"probability {_percent(border.probability)}"]
        if differences := [habit.label for habit in border.habits] or border.disagreed:
            details.append(f"differs in: {' | '.join(differences)}")
        if border.short_sides:
            details.append("too little text to tell another writer from another piece by the same one")
        yield f"  at character {border.offset:,}: {'; '.join(details)}"
    for seam in found.seams:
        yield f"  at character {seam.offset:,}: typographic seam ({seam.what}), no sign of another writer"


def _percent(probability: float) -> str:
    return "over 99%" if probability > 0.99 else "under 1%" if probability < 0.01 else f"{probability:.0%}"
