"""Review marks, as a browser exports them and the owner drops them into the corpus. See docs/review.md."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import DecodeError, Meta, Struct, ValidationError, convert, json

from inkseam.decoding import read_text
from inkseam.errors import InkseamError
from inkseam.rendering.owner import files_under, within

FOLDER = "_reviews"
FORMAT = "inkseam-review"

Identity = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
Offset = Annotated[int, Meta(ge=0, lt=2**31)]
Checksum = Annotated[int, Meta(ge=0, lt=2**32)]
Context = Annotated[str, Meta(max_length=1000)]

# JSON can spell half of a surrogate pair, which is no text.
_HALF_A_PAIR = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)", re.IGNORECASE)


class Revision(Struct, frozen=True, kw_only=True):
    """One state of a mark. Of those with one `id`, the highest `revision` stands."""

    id: Identity
    revision: int
    maker: Identity
    reviewer: str = ""
    time: str = ""
    subject: Literal["breach", "part", "claim"] = "breach"
    author: str | None = None  # whom the part or the claim names
    decision: Literal["confirmed", "rejected", "added", "comment", "withdrawn"]
    comment: str = ""
    path: str
    sha256: str
    offset: Offset
    before: Context = ""
    after: Context = ""
    seal: tuple[Checksum, Checksum] | None = None


class _Version1(Struct):
    path: str
    sha256: str
    offset: Offset
    decision: Literal["confirmed", "rejected", "added", "comment"]
    comment: str | None = None
    reviewer: str | None = None
    excerpt: str | None = None
    time: str | None = None


def standing_marks(corpus: Path) -> list[Revision]:
    """The last state of every mark that its maker has not withdrawn."""
    revisions = [mark for name, file in _files(corpus).items() for mark in _read(name, file)]
    latest = {mark.id: mark for mark in sorted(revisions, key=lambda mark: (mark.revision, mark.time))}
    return [mark for mark in latest.values() if mark.decision != "withdrawn"]


def _files(corpus: Path) -> dict[str, Path]:
    """Exports in the corpus's top two levels, and every JSON file in `_reviews/`."""
    near = sorted([*corpus.glob("*.json"), *corpus.glob("[!.]*/*.json")])
    files = {file.relative_to(corpus).as_posix(): within(corpus, file) for file in near if _is_export(file)}
    kept = {f"{FOLDER}/{name}": file for name, file in files_under(corpus, FOLDER).items()}
    return files | {name: file for name, file in kept.items() if file.suffix.lower() == ".json"}


def _is_export(file: Path) -> bool:
    if file.name.startswith(".") or not file.is_file():
        return False
    with file.open("rb") as opened:  # other JSON may be large; the NULs are those of UTF-16
        return file.name.startswith(FORMAT) or f'"{FORMAT}"'.encode() in opened.read(4096).replace(b"\0", b"")


def _read(name: str, file: Path) -> Iterable[Revision]:
    try:
        export = json.decode(_HALF_A_PAIR.sub(lambda found: "?" if found[1] else found[0], read_text(file)))
    except (DecodeError, RecursionError) as error:
        raise InkseamError(f"{name} is not valid JSON ({error}); export the marks again") from None
    match export:
        case {"format": "inkseam-review", "version": 1 | 2 as version, "marks": list(marks)}:
            return [_checked(f"{name}, mark {number}", mark, version) for number, mark in enumerate(marks, 1)]
        case {"format": "inkseam-review", "marks": list()}:
            raise InkseamError(
                f"{name} has version {export.get('version')!r} of the review format, and this inkseam reads "
                "the numbers 1 and 2; upgrade inkseam, or export the marks again"
            )
    raise InkseamError(f"{name} is not an export of review marks; move it out of the corpus")


def _checked(where: str, mark: Any, version: int) -> Revision:
    try:
        return _migrated(convert(mark, _Version1)) if version == 1 else convert(mark, Revision)
    except ValidationError as error:
        raise InkseamError(f"{where}: {error}; export the marks again") from None


def _migrated(old: _Version1) -> Revision:
    """A browser derives the same identity, so that a later export can correct or withdraw the mark.

    Version 1 cannot tell reviewers without a name apart, so none of their marks replaces another.
    """
    sha256, name, comment = old.sha256.strip().lower(), old.reviewer or "", old.comment or ""
    whose = [name] if name else [old.time or "", old.decision, comment]
    return Revision(
        id=_identity(old.path, sha256, str(old.offset), *whose),
        revision=0,
        maker=_identity(*whose),
        reviewer=name,
        time=old.time or "",
        decision=old.decision,
        comment=comment,
        path=old.path,
        sha256=sha256,
        offset=old.offset,
        after=(old.excerpt or "")[:1000],
    )


def _identity(*facts: str) -> str:
    """FNV-1a, which a page can compute wherever it is served from."""
    digest = 0xCBF29CE484222325
    for byte in "\n".join(facts).encode():
        digest = (digest ^ byte) * 0x100000001B3 % 2**64
    return f"{digest:016x}"
