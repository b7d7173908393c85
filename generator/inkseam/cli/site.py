"""The commands that make a site."""

import signal
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import inkseam
from inkseam.choices import CHOICES
from inkseam.cli.base import (
    PATH,
    command,
    commands,
    corpus_argument,
    notify,
    output_option,
    reading_options,
    say,
)
from inkseam.report.disclosure.allowed import OPTIONAL

if TYPE_CHECKING:
    from inkseam.build import Built

text_option = click.option("--text/--no-text", default=None, help="Publish the texts, or the findings alone.")
names_option = click.option(
    "--names/--no-names",
    default=None,
    help="--no-names is --no-text with neutral labels for authors and files.",
)
publish_option = click.option(
    "--publish",
    metavar="WHAT",
    multiple=True,
    callback=lambda _, __, names: names or None,
    help=f"With --no-text, also publish a metadata column, or one of: {', '.join(OPTIONAL)}. Repeatable.",
)


@command
@output_option
@text_option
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
@text_option
@names_option
@publish_option
@click.option(
    "--strict", is_flag=True, help="Fail if a file has to be left out, or a note has a broken link."
)
@click.option("--khan", flag_value=True, default=None, help="Add Khan's segmentation as a layer.")
@click.option("--sensitivity", type=click.Choice(CHOICES["sensitivity"]), help="Of the breach detector.")
@click.option("--hands", metavar="N|several", help="How many hands you know the questioned texts to have.")
@click.option("--no-cache", "cache", flag_value=False, default=True, help="Neither read nor fill the cache.")
def build(corpus: Path, site: Path, **options: Any) -> None:
    """Analyse a folder, table, mailbox or zip of texts, and write the site."""
    _report(inkseam.build_site(corpus, site, **(reading_options() | options)))


@command
@corpus_argument
@text_option
@names_option
@publish_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000; 0 picks a free one."
)
def serve(corpus: Path, port: int, **options: Any) -> None:
    """Preview the site on this machine, and rebuild it on every change."""
    from inkseam.cli.preview import preview

    # However it is stopped, the preview must get to delete its copy of the texts.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        closing(preview(corpus, port, **(reading_options() | options))) as builds,
    ):
        for address, outcome in builds:
            if isinstance(outcome, Exception):
                notify(f"Error: {outcome}", f"Still watching, and serving at {address} (Ctrl-C stops)")
            else:
                notify(*outcome.notices)
                say(f"Serving {outcome.documents:,} texts at {address} (Ctrl-C stops)", *outcome.summary)


@commands.command()
def clear_cache() -> None:
    """Delete everything that builds have cached, copies of texts included."""
    from inkseam.runtime.cache import Cache, user_cache

    Cache(user_cache().folder, limit=0).prune()


def _report(built: Built) -> None:
    notify(*built.notices)
    say(f"Analysed {built.documents:,} text{'s' * (built.documents != 1)}. Open {built.index}")
    say(*built.summary)
