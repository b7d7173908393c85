"""The command line: the only code that prints. Each command imports what it needs, so that help is quick."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import inkseam
from inkseam.choices import CHOICES, RANGES
from inkseam.errors import InkseamError

if TYPE_CHECKING:
    from inkseam.build import Built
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


def main() -> None:
    # Documents run on our own threads. A second pool beneath them would cost time and repeatability.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    commands()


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


@command
@output_option
@no_text_option
@click.option("--save-corpus", type=PATH, help="Keep the demo's texts in this new folder.")
def demo(site: Path, text: bool | None, save_corpus: Path | None) -> None:
    """Build a site from State of the Union addresses."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as scratch:
        corpus = inkseam.write_demo_corpus(save_corpus or Path(scratch, "demo"))
        _report(inkseam.build_site(corpus, site, text=text))


@command
@corpus_argument
@output_option
@no_text_option
@strict_option
@click.option("--khan", flag_value=True, default=None, help="Add Khan's segmentation as a layer.")
@click.option("--sensitivity", type=click.Choice(CHOICES["sensitivity"]), help="Of the breach detector.")
@click.option("--no-cache", "cache", flag_value=False, default=True, help="Neither read nor fill the cache.")
def build(corpus: Path, site: Path, **options: Any) -> None:
    """Analyse a folder of texts and write the site."""
    _report(inkseam.build_site(corpus, site, **options))


@command
@corpus_argument
@no_text_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000; 0 picks a free one."
)
def serve(corpus: Path, port: int, text: bool | None) -> None:
    """Preview the site on this machine, and rebuild it on every change."""
    from inkseam.preview import preview

    # However it is stopped, the preview must get to delete its copy of the texts.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(preview(corpus, port, text=text)) as builds:
        for address, outcome in builds:
            if isinstance(outcome, Exception):
                _notify(f"Error: {outcome}. The last good site stays up.")
            else:
                _notify(*outcome.notices)
                _say(f"Serving {outcome.documents:,} texts at {address} (Ctrl-C stops)")


@command
@corpus_argument
@json_option
@strict_option
def check(corpus: Path, as_json: bool, strict: bool) -> None:
    """Say how each file was read, and what would mislead an analysis."""
    from inkseam import lines

    read = inkseam.read(corpus).usable()
    notices = inkseam.check(read)
    _say(*lines.check_json(read, notices) if as_json else lines.check_table(read))
    _notify(*(f"{notice.message} {notice.advice}" for notice in notices))
    _enforce(strict, len(read.skipped))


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
    from inkseam import lines

    read = _read(corpus, strict)
    matrix = inkseam.distances(read, **options)
    if len(languages := read.by_language()) > 1:
        _notify(f"The texts are in {', '.join(languages)}. This covers {matrix.language}; see --language.")
    sys.stdout.writelines(line + "\n" for line in lines.matrix_csv(matrix))
    sys.stdout.flush()


@command
@corpus_argument
@json_option
@click.option("--method", type=click.Choice(CHOICES["attribution"]))
@strict_option
def attribute(corpus: Path, as_json: bool, method: str | None, strict: bool) -> None:
    """Give a verdict on each questioned text."""
    from inkseam import lines

    found = inkseam.attribute(_read(corpus, strict), method)
    doubles = (path for validation in found.validations.values() for path in validation.left_out)
    _notify(*(f"{path} is left out: its text is also filed under another author" for path in doubles))
    if not found.verdicts:
        raise InkseamError("no text is questioned; put those whose author you seek in a folder named unknown")
    for verdict in found.verdicts:
        _say(*[lines.json_line(verdict.path, verdict)] if as_json else lines.verdict_lines(verdict))


@command
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
@click.option("--method", type=click.Choice(["default", "khan"]), default="default")
@click.option("--sensitivity", type=click.Choice(CHOICES["sensitivity"]), default="normal")
@click.option("--weights", type=PATH, help="Use these trained weights in place of the shipped ones.")
@click.option("--pan", type=PATH, metavar="DIR", help="Also write NAME.truth files for PAN's evaluator.")
@strict_option
def segment(files: tuple[str, ...], as_json: bool, pan: Path | None, strict: bool, **options: Any) -> None:
    """Find the breaches in each file on its own."""
    from inkseam import lines
    from inkseam.pan import write_truths
    from inkseam.reading.files import Source
    from inkseam.workers import each

    sources = [Source(Path(file), Path(file).name) for file in files]
    found = each(partial(inkseam.segment, **options), sources, "Finding breaches", portable=True)
    for path, one in zip(files, found, strict=True):
        _say(*[lines.json_line(path, one)] if as_json else lines.segmentation_lines(path, one))
    if pan:
        write_truths(pan, dict(zip(files, found, strict=True)))
    unread = [f"{p}: {one.reason}" for p, one in zip(files, found, strict=True) if one.status == "unreadable"]
    _notify(*unread if as_json else ())
    if len(unread) == len(files):
        sys.exit(1)
    _enforce(strict, len(unread))


@commands.command()
def clear_cache() -> None:
    """Delete everything that builds have cached, copies of texts included."""
    from inkseam.cache import Cache, user_cache

    Cache(user_cache().folder, limit=0).prune()


def _read(folder: Path, strict: bool) -> "Corpus":
    corpus = inkseam.read(folder).usable()
    _notify(*(f"{file.path} is left out: {file.reason}" for file in corpus.skipped))
    _notify(*(f"{notice.message} {notice.advice}" for notice in corpus.notices))
    _enforce(strict, len(corpus.skipped))
    return corpus


def _enforce(strict: bool, skipped: int) -> None:
    if strict and skipped:
        raise InkseamError(f"--strict allows no file to be left out, and {skipped} had to be")


def _report(built: "Built") -> None:
    _notify(*built.notices)
    _say(f"Analysed {built.documents:,} text{'s' * (built.documents != 1)}. Open {built.index}")


def _say(*lines: str) -> None:
    for line in lines:
        click.echo(_printable(line))


def _notify(*lines: str) -> None:
    for line in lines:
        click.echo(_printable(line), err=True)


def _printable(line: str) -> str:
    """A name must not send commands to the terminal. The escapes are those of JSON."""
    return line.translate({code: f"\\u{code:04x}" for code in (*range(32), *range(127, 160))})


def _progress(results: Iterator[Any], total: int, doing: str) -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(results, doing, total, leave=False, delay=PATIENCE)
