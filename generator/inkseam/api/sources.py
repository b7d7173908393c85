"""Reading a source, and checking it."""

from collections.abc import Mapping
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inkseam.errors import InkseamError
from inkseam.reading.corpus import read_corpus, read_strings
from inkseam.reading.document import Corpus, Notice
from inkseam.reading.wording import listed
from inkseam.settings import Reading, Settings, load_settings
from inkseam.shown import Rows
from inkseam.text.tokens import as_analysed

if TYPE_CHECKING:
    from narwhals.typing import IntoFrame

type Source = str | PathLike[str] | Mapping[str, str] | Corpus | IntoFrame


def read(source: Source, **settings: Any) -> Corpus:
    """Read and tokenise once, to ask several questions of the same texts."""
    return source if isinstance(source, Corpus) and not settings else opened(source, settings)[0]


def opened(source: Source, given: Mapping[str, Any]) -> tuple[Corpus, Settings]:
    """The corpus and its settings, which `given` overrules."""
    settings = settings_for(source, given)
    if isinstance(source, Corpus):
        if late := [field.name for field in fields(Reading) if given.get(field.name)]:
            raise InkseamError(f"the corpus is already read; give '{late[0]}' to inkseam.read")
        return source, settings
    if isinstance(source, Mapping):
        return read_strings(source, settings), settings
    if isinstance(source, str | PathLike):
        return replace(read_corpus(Path(source), reading=settings), folder=Path(source)), settings
    from inkseam.reading.tables import read_frame

    return read_frame(source, settings), settings


def settings_for(source: Source, given: Mapping[str, Any]) -> Settings:
    if isinstance(source, str | PathLike):
        return load_settings(Path(source), **given)
    return load_settings(source.folder if isinstance(source, Corpus) else None, **given)


def check(source: Source, **settings: Any) -> tuple[Notice, ...]:
    """What was skipped, and what would mislead an analysis."""
    from inkseam.reading import health

    return Rows.of(Notice, health.check(read(source, **settings)))


def text_of(source: Source, path: str | None = None, **settings: Any) -> str:
    """One text exactly as it is analysed. `path` chooses it where the source has several."""
    corpus = read(source, **settings)
    texts = {document.path: document for document in (*corpus.documents, *corpus.reference)}
    for file in corpus.skipped:
        if file.path == path or not texts:
            raise InkseamError(f"{file.path} is left out: {file.reason}")
    if path is None and len(texts) == 1:
        (path,) = texts
    if path not in texts:
        fault = f"there is no text '{path}'" if path else "there are several texts"
        raise InkseamError(f"{fault}; name one of {listed(list(texts))}")
    return as_analysed(texts[path].text, texts[path].body)
