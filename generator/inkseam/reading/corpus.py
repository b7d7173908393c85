"""A folder to a corpus."""

from pathlib import Path

from inkseam.reading.document import Corpus, Document
from inkseam.reading.files import read_file


def read_corpus(folder: Path) -> Corpus:
    def author(file: Path) -> str | None:
        if file.parent == folder:
            return file.name.split("_")[0]
        return None if file.parent.name == "unknown" else file.parent.name

    read = [read_file(f, f.relative_to(folder).as_posix(), author(f)) for f in sorted(folder.rglob("*.txt"))]
    return Corpus(tuple(document for document in read if isinstance(document, Document)))
