"""Finding the files that a corpus's owner adds to the site: notes, templates and review marks."""

import io
import logging
from pathlib import Path

from inkseam.errors import InkseamError

log = logging.getLogger("inkseam")


def files_under(corpus: Path | None, folder: str) -> dict[str, Path]:
    """Files by their path within `folder`. Hidden ones, and editors' lock files, are passed over."""
    if corpus is None:
        return {}
    found = {file.relative_to(corpus / folder): file for file in sorted((corpus / folder).rglob("*"))}
    return {
        name.as_posix(): within(corpus, file)
        for name, file in found.items()
        if file.is_file() and not any(part.startswith((".", "~$")) for part in name.parts)
    }


def within(corpus: Path, file: Path) -> Path:
    """A corpus from somebody else must not pull this machine's files into a published report."""
    if not file.resolve().is_relative_to(corpus.resolve()):
        raise InkseamError(f"{file} is a link that leads out of the corpus; put a copy in its place")
    return file


def read_text(file: Path) -> str:
    import chardet

    data = file.read_bytes()
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if data and not encoding:
        raise InkseamError(f"{file} is not text; save it as plain text in UTF-8")
    return io.TextIOWrapper(io.BytesIO(data), encoding or "utf-8", "replace").read().removeprefix("\ufeff")
