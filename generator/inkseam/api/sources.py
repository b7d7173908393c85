"""Reading a source, and checking it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from inkseam.reading.corpus import assemble, read_corpus
from inkseam.reading.document import Corpus, Notice
from inkseam.reading.files import from_text
from inkseam.settings import Settings, load_settings

Source = str | PathLike[str] | Mapping[str, str] | Corpus


def read(source: Source) -> Corpus:
    """Read and tokenise once, to ask several questions of the same texts."""
    if isinstance(source, Corpus):
        return source
    if isinstance(source, Mapping):
        return assemble([from_text(source[name], name) for name in sorted(source)], {})
    return replace(read_corpus(Path(source)), folder=Path(source))


def settings_for(source: Source, given: Mapping[str, Any]) -> Settings:
    folder = (
        source.folder if isinstance(source, Corpus) else None if isinstance(source, Mapping) else Path(source)
    )
    return load_settings(folder, **given)


def check(source: Source) -> tuple[Notice, ...]:
    """What was skipped, and what would mislead an analysis."""
    from inkseam.reading import health

    return health.check(read(source))


def opened(source: Source, given: Mapping[str, Any]) -> tuple[Corpus, Settings]:
    """The corpus and its settings, which `given` overrules."""
    settings = settings_for(source, given)
    return read(source), settings
