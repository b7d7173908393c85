"""The commands that give verdicts."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

import inkseam
from inkseam.choices import CHOICES
from inkseam.cli.base import (
    command,
    corpus_argument,
    json_option,
    notify,
    read_corpus,
    say,
    strict_option,
)
from inkseam.cli.terminal_output import json_line, percent
from inkseam.errors import InkseamError

if TYPE_CHECKING:
    from inkseam.attribution.results import Candidate, Verdict

CANDIDATES_SHOWN = 3


@command
@corpus_argument
@json_option
@click.option("--method", type=click.Choice(CHOICES["attribution"]))
@strict_option
def attribute(corpus: Path, as_json: bool, method: str | None, strict: bool) -> None:
    """Give a verdict on each questioned text."""

    found = inkseam.attribute(read_corpus(corpus, strict), method)
    doubles = (path for validation in found.validations.values() for path in validation.left_out)
    notify(*(f"{path} is left out: its text is also filed under another author" for path in doubles))
    if not found.verdicts:
        raise InkseamError("no text is questioned; put those whose author you seek in a folder named unknown")
    for verdict in found.verdicts:
        say(*[json_line(verdict.path, verdict)] if as_json else verdict_lines(verdict))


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
        f"{c.author} {c.score:.3g}" if c.probability is None else f"{c.author} {percent(c.probability)}"
        for c in candidates[:CANDIDATES_SHOWN]
    )
