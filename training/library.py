"""The texts that models learn from: a plain folder of `KIND/AUTHOR/WORK.txt`, in UTF-8.

A kind is one genre in one language, such as `en-drama`. Writers are only ever compared within a kind.
"""

import argparse
import hashlib
import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from inkseam.errors import InkseamError


@dataclass(frozen=True)
class Work:
    kind: str
    author: str
    file: Path

    def text(self) -> str:
        return self.file.read_text("utf-8-sig")


Library = Mapping[str, Mapping[str, Sequence[Work]]]  # by kind, then by author, all in order of name


@dataclass(frozen=True)
class Source:
    kind: str
    authors: int
    works: int
    sha256: str  # of the files in order, cut to 16 digits


@dataclass(frozen=True)
class Provenance:
    """How a weights file was made. It names no place on the machine that made it."""

    command: str
    seed: int
    sources: tuple[Source, ...]


def read(folder: Path, leave_out: Collection[str] = ()) -> Library:
    """Every work, but for those of the kinds, authors and `KIND/AUTHOR`s in `leave_out`."""
    library: dict[str, dict[str, list[Work]]] = {}
    unmatched = set(leave_out)
    for file in sorted(folder.glob("*/*/*.txt")):
        kind, author = file.parts[-3:-1]
        names = {kind, author, f"{kind}/{author}"}
        unmatched -= names
        if names.isdisjoint(leave_out):
            library.setdefault(kind, {}).setdefault(author, []).append(Work(kind, author, file))
    if not library:
        raise InkseamError(f"{folder} leaves nothing to learn from; lay it out as KIND/AUTHOR/WORK.txt")
    if unmatched:  # a slip of spelling would let the test texts into training
        raise InkseamError(f"{folder} has no kind or author {min(unmatched)!r} to leave out; check the name")
    return library


def works(library: Library) -> list[Work]:
    return [work for authors in library.values() for own in authors.values() for work in own]


def parser(description: str | None, output: Path) -> argparse.ArgumentParser:
    """The arguments that every training command takes: `library`, `seed`, `leave_out` and `output`."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("library", type=Path, help="a folder of KIND/AUTHOR/WORK.txt")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--leave-out", nargs="+", default=[], metavar="NAME", help="kinds or authors not to learn from"
    )
    parser.add_argument("--output", type=Path, default=output, help="by default, the shipped weights")
    return parser


def source(kind: str, authors: int, files: Iterable[Path]) -> Source:
    contents = [hashlib.sha256(file.read_bytes()).digest() for file in files]
    return Source(kind, authors, len(contents), hashlib.sha256(b"".join(contents)).hexdigest()[:16])


def provenance(
    module: str, arguments: argparse.Namespace, library: Library, more: Iterable[Source] = ()
) -> Provenance:
    """The record of a run of `python -m module`. `more` lists any sources beside the library."""
    command = ["python", "-m", module, "LIBRARY"]
    for name, value in vars(arguments).items():
        values = value if isinstance(value, list) else [value]
        if name not in ("library", "output") and values not in ([], [None]):
            shown = (one.name if isinstance(one, Path) else str(one) for one in values)
            command += [f"--{name.replace('_', '-')}", *shown]
    kinds = (
        source(kind, len(authors), (work.file for work in works({kind: authors})))
        for kind, authors in library.items()
    )
    return Provenance(shlex.join(command), arguments.seed, (*kinds, *more))
