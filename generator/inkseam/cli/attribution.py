"""The commands that give verdicts."""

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
@click.option("--hands", metavar="N|several", help="The questioned texts are known to be mixed.")
@strict_option
def attribute(corpus: Path, as_json: bool, method: str | None, hands: str | None, strict: bool) -> None:
    """Give a verdict on each questioned text."""
    found = inkseam.attribute(read_corpus(corpus, strict), method, hands=hands)
    doubles = (path for validation in found.validations.values() for path in validation.left_out)
    notify(*(f"{path} is left out: it only repeats other texts" for path in doubles))
    if not found.verdicts:
        raise InkseamError(
            "no text is questioned; put those whose author you seek in a folder named unknown, "
            "or in a table leave their author blank"
        )
    for verdict in found.verdicts:
        say(*[json_line(verdict.path, verdict)] if as_json else verdict_lines(verdict))


@command
@corpus_argument
@json_option
@click.option("--claimed", metavar="AUTHOR", help="For every questioned text. Default: the column 'claimed'.")
@strict_option
def verify(corpus: Path, as_json: bool, claimed: str | None, strict: bool) -> None:
    """Say whether each text is in keeping with its claimed author."""
    for claim in inkseam.verify(read_corpus(corpus, strict), claimed):
        say(json_line(claim.path, claim) if as_json else f"{claim.path}: {claim.status}. {claim.sentence}")


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    yield f"{verdict.path}: {verdict.sentence}"
    yield from (f"  Caution: {caution}" for caution in verdict.cautions)
    if verdict.status == "mixed":
        for part in verdict.parts:
            chance = f" ({percent(part.probability)})" if part.author and part.probability else ""
            yield f"  from character {part.start:,}, {part.words:,} words: {part.author or 'no name'}{chance}"
    elif verdict.ranking:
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
