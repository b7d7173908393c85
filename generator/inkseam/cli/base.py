"""What all commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import inkseam
from inkseam.choices import CHOICES
from inkseam.errors import InkseamError

if TYPE_CHECKING:
    from inkseam.reading.document import Corpus

PATH = click.Path(path_type=Path, readable=False)
PATIENCE = 1.0  # seconds before a step shows its progress
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(32), *range(127, 160))}
COLUMN_OPTIONS = {
    "--text-column": "Of a table: the texts. Default: text.",
    "--author-column": "Of a table or the metadata: the authors. Default: author.",
    "--id-column": "Of a table: the texts' names. Default: id, or the row number.",
    "--pool": "Join the questioned texts that agree in this column.",
}
output_option = click.option("-o", "--output", "site", type=PATH, default="site", help="Default: site")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
strict_option = click.option("--strict", is_flag=True, help="Fail if a file has to be left out.")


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


def corpus_argument(function: Callable[..., None]) -> Callable[..., None]:
    return click.argument("corpus", type=PATH)(with_reading_options(function))


def with_reading_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add the options on how to read a corpus. The command gets them from `reading_options`."""

    def keep(_: click.Context, option: click.Parameter, value: str | None) -> None:
        if value is not None:
            reading_options()[str(option.name)] = value

    option = partial(click.option, expose_value=False, callback=keep)
    for flag, meaning in reversed(COLUMN_OPTIONS.items()):
        function = option(flag, metavar="COLUMN", help=meaning)(function)
    sources = click.Choice(CHOICES["authors"])
    return option("--authors", type=sources, help="Where the authors' names come from.")(function)


def reading_options() -> dict[str, Any]:
    """How the running command was told to read its corpus."""
    return click.get_current_context().meta.setdefault("reading", {})


def read_corpus(folder: Path, strict: bool) -> Corpus:
    from inkseam.reading import accounts

    corpus = inkseam.read(folder, **reading_options()).usable()
    notices = (*accounts.skipped(corpus), *corpus.notices, *accounts.much_set_aside(corpus))
    notify(corpus.origin, *(f"{notice.message} {notice.advice}" for notice in notices))
    enforce(strict, len(accounts.lost(corpus)))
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
    return line.translate(_ESCAPES)


def _progress(results: Iterator[Any], total: int, doing: str) -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(results, doing, total, leave=False, delay=PATIENCE)
