"""The command that finds breaches."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import inkseam
from inkseam.choices import CHOICES
from inkseam.cli.base import (
    PATH,
    command,
    enforce,
    json_option,
    notify,
    read_corpus,
    say,
    strict_option,
    with_reading_options,
)
from inkseam.cli.terminal_output import json_line, percent

if TYPE_CHECKING:
    from inkseam.breaches.results import Segmentation
    from inkseam.reading.document import Document


@command
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
@click.option("--method", type=click.Choice(CHOICES["detector"]), default="default")
@click.option("--sensitivity", type=click.Choice(CHOICES["sensitivity"]), default="normal")
@click.option("--hands", metavar="N|several", help="Each text is known to have so many hands.")
@click.option("--weights", type=PATH, help="Use these trained weights in place of the shipped ones.")
@click.option("--pan", type=PATH, metavar="DIR", help="Also write NAME.truth files for PAN's evaluator.")
@strict_option
@with_reading_options
def segment(files: tuple[str, ...], as_json: bool, pan: Path | None, strict: bool, **options: Any) -> None:
    """Find the breaches in each file on its own, or in each text of a table, archive or mailbox."""
    from inkseam.cli.pan import write_truths
    from inkseam.reading.file_kinds import holds_several
    from inkseam.reading.files import Source
    from inkseam.runtime.workers import each
    from inkseam.settings import load_settings

    load_settings(hands=options["hands"])  # a bad number is refused before any file is read
    texts: list[tuple[str, Source | Document]] = []
    for file in files:
        if holds_several(Path(file)):
            within = f"{file}/" * (len(files) > 1)
            texts += [(within + one.path, one) for one in read_corpus(Path(file), strict).documents]
        else:
            texts.append((file, Source(Path(file), Path(file).name)))
    files, sources = zip(*texts, strict=True)
    found = each(partial(inkseam.segment, **options), sources, "Finding breaches", portable=True)
    for path, one in zip(files, found, strict=True):
        say(*[json_line(path, one)] if as_json else segmentation_lines(path, one))
    if pan:
        write_truths(pan, dict(zip(files, found, strict=True)))
    unread = [f"{p}: {one.reason}" for p, one in zip(files, found, strict=True) if one.status == "unreadable"]
    notify(*unread if as_json else ())
    if len(unread) == len(files):
        sys.exit(1)
    enforce(strict, len(unread))


def segmentation_lines(path: str, found: Segmentation) -> Iterator[str]:
    chance = "" if found.probability is None else f"probability of several hands {percent(found.probability)}"
    why = "; ".join(filter(None, [found.reason, chance, "the hands were given, not found" * found.given]))
    yield f"{path}: {found.status}" + (f" ({why})" if why else "")
    for border in found.borders:
        details = [] if border.probability is None else [f"probability {percent(border.probability)}"]
        if differences := [habit.label for habit in border.habits] or border.disagreed:
            details.append(f"differs in: {' | '.join(differences)}")
        if border.short_sides:
            details.append("too little text to tell another writer from another piece by the same one")
        yield f"  at character {border.offset:,}: {'; '.join(details)}"
    for seam in found.seams:
        yield f"  at character {seam.offset:,}: typographic seam ({seam.what}), no sign of another writer"
