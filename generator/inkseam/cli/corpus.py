"""The commands that say how a corpus is read."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

import inkseam
from inkseam.cli.base import (
    command,
    corpus_argument,
    enforce,
    json_option,
    notify,
    reading_options,
    say,
    strict_option,
)

if TYPE_CHECKING:
    from inkseam.reading.document import Corpus, Notice


@command
@corpus_argument
@json_option
@strict_option
def check(corpus: Path, as_json: bool, strict: bool) -> None:
    """Say how each file was read, and what would mislead an analysis."""
    from inkseam.reading.accounts import lost

    read = inkseam.read(corpus, **reading_options()).usable()
    notices = inkseam.check(read)
    if as_json:
        say(*check_json(read, notices))
        notify(*unread_lines(read), read.origin)
    else:
        say(*check_table(read), *unread_lines(read), read.origin)
    notify(*(f"{notice.message} {notice.advice}" for notice in notices))
    enforce(strict, len(lost(read)))


@command
@corpus_argument
@click.argument("path", required=False)
def text(corpus: Path, path: str | None) -> None:
    """Print a file, or the text PATH of a corpus, exactly as it is analysed."""
    from inkseam.api import sources

    analysed = sources.text_of(corpus, path, **reading_options())
    if sys.stdout.isatty():
        say(*analysed.expandtabs().splitlines())
    else:
        click.echo(analysed.encode(errors="backslashreplace"), nl=not analysed.endswith("\n"))


def check_json(corpus: Corpus, notices: Iterable[Notice]) -> Iterator[str]:
    from msgspec.json import encode

    about = defaultdict(list)
    for notice in notices:
        sentence = f"{notice.message} {notice.advice}"
        for path in notice.paths:
            about[path].append(sentence)
    shown = ("path", "author", "title", "language", "format", "encoding", "left_out", "set_aside", "metadata")
    for documents, role in ((corpus.documents, {}), (corpus.reference, {"author": "reference"})):
        for document in documents:
            record = {key: getattr(document, key) for key in shown} | role
            record |= {"words": document.tokens.word_count, "notices": about[document.path]}
            yield encode(record).decode()


def check_table(corpus: Corpus) -> Iterator[str]:
    from inkseam.reading.accounts import amounts

    rows = [("File", "Author", "Format", "Encoding", "Language", "Words", "Set aside")]
    for documents, role in ((corpus.documents, ""), (corpus.reference, "(reference)")):
        for d in documents:
            read_as = (d.format, d.encoding or "", d.language, f"{d.tokens.word_count:,}")
            rows.append((d.path, role or d.author or "(questioned)", *read_as, "; ".join(amounts(d))))
    widths = [min(50, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths, strict=False)).rstrip()


def unread_lines(corpus: Corpus) -> Iterator[str]:
    for file in corpus.skipped:
        yield f"Left out: {file.path}: {file.reason.rpartition('; ')[0] or file.reason}"
    for file in corpus.passed_over:
        yield f"No text: {file.path}: {file.reason}"
