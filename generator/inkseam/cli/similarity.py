"""The command that compares texts."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import inkseam
from inkseam.choices import CHOICES, RANGES
from inkseam.cli.base import (
    PATH,
    command,
    corpus_argument,
    notify,
    read_corpus,
    strict_option,
)
from inkseam.spreadsheets import csv_line

if TYPE_CHECKING:
    from inkseam.api.similarity import Matrix


@command
@corpus_argument
@click.option("--features", type=click.Choice(CHOICES["features"]), help="Default: words.")
@click.option("--top", type=click.IntRange(*RANGES["top"]), help="The commonest features. Default: 1000.")
@click.option("--measure", type=click.Choice(CHOICES["measure"]), help="Default: cosine-delta.")
@click.option("--by", type=click.Choice(["document", "author"]), default="document")
@click.option("--language", metavar="CODE", help="Default: the commonest.")
@click.option(
    "--ngram", type=click.IntRange(*RANGES["ngram"]), help="Another size for pairs, 4-grams, endings."
)
@click.option(
    "--culling", type=click.FloatRange(*RANGES["culling"]), help="Keep features in this % of texts."
)
@click.option("--drop-pronouns", flag_value=True, default=None, help="Leave personal pronouns out.")
@click.option("--drop-words", type=PATH, help="Leave out the words in this file.")
@click.option("--word-list", type=PATH, help="Use only the words in this file.")
@click.option("--sampling", type=click.Choice(CHOICES["sampling"]), help="Compare samples of the texts.")
@click.option("--sample-words", type=click.IntRange(*RANGES["sample_words"]), help="Default: 10000.")
@strict_option
def distances(corpus: Path, strict: bool, **options: Any) -> None:
    """Print the distances between documents or authors as CSV."""

    read = read_corpus(corpus, strict)
    matrix = inkseam.distances(read, **options)
    if len(languages := read.by_language()) > 1:
        notify(f"The texts are in {', '.join(languages)}. This covers {matrix.language}; see --language.")
    sys.stdout.buffer.writelines(matrix_csv(matrix))
    sys.stdout.buffer.flush()


def matrix_csv(matrix: Matrix) -> Iterator[bytes]:
    from msgspec.json import encode  # ten times as quick with floats as `csv`

    yield csv_line(["", *matrix.columns]).encode(errors="backslashreplace") + b"\n"
    for label, row in zip(matrix.rows, matrix.values, strict=True):
        numbers = encode(row.tolist())[1:-1]
        yield b"%b,%b\n" % (csv_line([label]).encode(errors="backslashreplace"), numbers)
