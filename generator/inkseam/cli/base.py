"""What all commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import inkseam
from inkseam.errors import InkseamError

if TYPE_CHECKING:
    from inkseam.reading.document import Corpus

PATH = click.Path(path_type=Path, readable=False)
PATIENCE = 1.0  # seconds before a step shows its progress
corpus_argument = click.argument("corpus", type=PATH)
output_option = click.option("-o", "--output", "site", type=PATH, default="site", help="Default: site")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
strict_option = click.option("--strict", is_flag=True, help="Fail if a file has to be left out.")
no_text_option = click.option(
    "--no-text", "text", flag_value=False, default=None, help="Publish no running text and no rare word."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="inkseam")
def commands() -> None:
    """Whose writing is alike, who wrote a disputed text, and where the hand changes."""


def command(function: Callable[..., None]) -> click.Command:
    """Register a command that can use workers, and whose user never sees a traceback for a mistake."""

    @wraps(function)
    def run(workers: int | None, scheduler: str | None, **options: Any) -> None:
        try:
            with inkseam.running_on(workers, scheduler, _progress if sys.stderr.isatty() else None):
                function(**options)
        except BrokenPipeError:
            raise
        except (InkseamError, OSError) as error:
            raise click.ClickException(_printable(str(error))) from error

    registered = commands.command()(run)
    registered.params += [
        click.Option(["--workers"], type=click.IntRange(1), help="Cores to use. Default: all."),
        click.Option(["--scheduler"], metavar="ADDRESS", help="Work on documents in this Dask cluster."),
    ]
    return registered


def read_corpus(folder: Path, strict: bool) -> "Corpus":
    corpus = inkseam.read(folder).usable()
    notify(*(f"{file.path} is left out: {file.reason}" for file in corpus.skipped))
    notify(*(f"{notice.message} {notice.advice}" for notice in corpus.notices))
    enforce(strict, len(corpus.skipped))
    return corpus


def enforce(strict: bool, skipped: int) -> None:
    if strict and skipped:
        raise InkseamError(f"--strict allows no file to be left out, and {skipped} had to be")


def say(*lines: str) -> None:
    for line in lines:
        click.echo(_printable(line))


def notify(*lines: str) -> None:
    for line in lines:
        click.echo(_printable(line), err=True)


def _printable(line: str) -> str:
    """A name must not send commands to the terminal. The escapes are those of JSON."""
    return line.translate({code: f"\\u{code:04x}" for code in (*range(32), *range(127, 160))})


def _progress(results: Iterator[Any], total: int, doing: str) -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(results, doing, total, leave=False, delay=PATIENCE)


def reading_options() -> dict[str, str]:
    """How the running command was told to read its corpus."""
    return click.get_current_context().meta.setdefault("reading", {})
