"""Finding the files that a corpus's owner adds to the site: notes, templates and review marks."""

import logging
from pathlib import Path

from inkseam.errors import InkseamError
from inkseam.reading.file_kinds import OWN_FOLDERS
from inkseam.reading.listing import printable_name

log = logging.getLogger("inkseam")


def home_of(corpus: Path) -> Path | None:
    """The folder with the owner's files: the corpus itself, or the one around a table, mailbox or archive."""
    if corpus.is_dir():
        return corpus
    return corpus.parent if any(top.name.lower() in OWN_FOLDERS for top in corpus.parent.glob("_*")) else None


def files_under(corpus: Path | None, folder: str) -> dict[str, Path]:
    """Files by their path within `folder`. Hidden ones, and editors' lock files, are passed over."""
    if corpus is None:
        return {}
    tops = [top for top in sorted(corpus.glob("_*")) if top.name.lower() == folder]
    found = {file.relative_to(top): file for top in tops for file in sorted(top.rglob("*"))}
    return {
        printable_name(name.as_posix()): within(corpus, file)
        for name, file in found.items()
        if file.is_file() and not any(part.startswith((".", "~$")) for part in name.parts)
    }


def within(corpus: Path, file: Path) -> Path:
    """A corpus from somebody else must not pull this machine's files into a published report."""
    if not file.resolve().is_relative_to(corpus.resolve()):
        raise InkseamError(f"{file} is a link that leads out of the corpus; put a copy in its place")
    return file
