"""The commands that say how a corpus is read."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import inkseam
from inkseam.cli.base import (
    command,
    corpus_argument,
    enforce,
    json_option,
    notify,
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

    read = inkseam.read(corpus).usable()
    notices = inkseam.check(read)
    say(*check_json(read, notices) if as_json else check_table(read))
    notify(*(f"{notice.message} {notice.advice}" for notice in notices))
    enforce(strict, len(read.skipped))


def check_json(corpus: Corpus, notices: Iterable[Notice]) -> Iterator[str]:
    about = defaultdict(list)
    for notice in notices:
        for path in notice.paths:
            about[path].append(f"{notice.message} {notice.advice}")
    for document in corpus.documents:
        shown = ("path", "author", "title", "language", "format", "encoding", "left_out")
        record = {key: getattr(document, key) for key in shown}
        yield json.dumps(record | {"words": document.tokens.word_count, "notices": about[document.path]})


def check_table(corpus: Corpus) -> Iterator[str]:
    rows = [("File", "Author", "Format", "Encoding", "Language", "Words", "Left out")]
    for d in corpus.documents:
        read_as = (d.format, d.encoding or "", d.language, f"{d.tokens.word_count:,}")
        rows.append((d.path, d.author or "(questioned)", *read_as, "; ".join(d.left_out)))
    widths = [min(50, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
