"""Finding a corpus's settings. A file that seems meant as such is obeyed, or stops the command."""

import os
import posixpath
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, cast

from inkseam.decoding import read_text
from inkseam.errors import InkseamError
from inkseam.zipped import Member, is_zip, members_of

FILE = "inkseam.toml"
SITE_MANIFEST = ".inkseam-manifest.json"
WORD_LISTS = ("drop_words", "word_list")
LARGEST = 1 << 24  # bytes of a settings file or word list in an archive

_OBEYED = re.compile(r"\.?inkseam\.toml(\.txt|\.toml)?", re.IGNORECASE)  # editors add a suffix unasked
_MEANT = re.compile(
    r"\.?inkseam(.*toml.*|([ ._-]?(settings|config))?(\.(txt|tml|ini|cfg|conf|ya?ml|json|rtf))?|rc)",
    re.IGNORECASE,
)
_BACKUP = re.compile(r".*(~|\.(bak|old|orig|swp|example|sample))", re.IGNORECASE)

File = Path | Member


@dataclass(frozen=True)
class Stated:
    """What a settings file says, with its word lists read in."""

    file: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    word_files: tuple[str, ...] = ()  # relative to the corpus


def is_settings(name: str) -> bool:
    return bool(_MEANT.fullmatch(name))


def find(corpus: Path, keys: Collection[str]) -> Stated:
    """The settings at the top of a folder or an archive, or else beside a corpus that is one file."""
    if corpus.is_dir():
        return _withholding(_among(dict(_candidates(corpus)), corpus, keys), corpus.resolve().parent)
    if is_zip(corpus):
        with members_of(corpus) as members:
            if (stated := _among(members, members, keys)).file:
                return _withholding(stated, corpus.parent)
    beside = {file.name: file for file in _beside(corpus.parent) if is_settings(file.name)}
    return _among(beside, corpus.parent, keys) if corpus.is_file() else Stated()


def words_in(file: File) -> list[str]:
    """A file of words in which `#` starts a comment. stylo writes the apostrophe as `^`."""
    lines = _text(file).replace("^", "'").splitlines()
    return [word for line in lines for word in line.partition("#")[0].split()]


def _among(files: Mapping[str, File], home: Path | Mapping[str, Member], keys: Collection[str]) -> Stated:
    obeyed = min(filter(_OBEYED.fullmatch, files), key=lambda name: (name != FILE, name), default=None)
    values = _parsed(files[obeyed]) if obeyed else {}
    for path, file in files.items():
        name = posixpath.basename(path)
        if path == obeyed or _BACKUP.fullmatch(name) or not _may_be_settings(name):
            continue
        other = _parsed_or_none(file)
        if other is not None and all(values.get(key) == value for key, value in other.items()):
            continue
        if obeyed and path == name and not _OBEYED.fullmatch(name):  # a variant kept beside the real one
            continue
        misspelt = get_close_matches(name.lower(), [FILE], cutoff=0.8)
        if is_settings(name) or misspelt or (other and 2 * len(other.keys() & keys) > len(other)):
            remedy = (
                f"merge it into {files[obeyed]}" if obeyed else f"put it at the top of the corpus as {FILE}"
            )
            raise InkseamError(f"{file} looks like settings, which would be ignored; {remedy}, or remove it")
    if not obeyed:
        return Stated()
    lists = {key: values[key] for key in WORD_LISTS if isinstance(values.get(key), str)}
    try:
        words = {key: words_in(_inside(home, key, name)) for key, name in lists.items()}
    except InkseamError as error:
        raise InkseamError(f"{files[obeyed]}: {error}") from None
    return Stated(str(files[obeyed]), values | words, tuple(map(posixpath.normpath, lists.values())))


def _withholding(stated: Stated, above: Path) -> Stated:
    """A file one folder up may be another corpus's. Where there is no other, what it withholds holds."""
    for file in _beside(above) if not stated.file else ():
        values = _OBEYED.fullmatch(file.name) and _parsed_or_none(file)
        if values and (withheld := {key: False for key in ("text", "names") if values.get(key) is False}):
            return Stated(str(file), withheld)
    return stated


def _may_be_settings(name: str) -> bool:
    name = name.lower()
    return "toml" in name or ("inkseam" in name and is_settings(name))


def _candidates(corpus: Path) -> Iterator[tuple[str, Path]]:
    for folder, folders, names in os.walk(corpus):
        built = SITE_MANIFEST in names
        folders[:] = [] if built else sorted(name for name in folders if not name.startswith("."))
        for name in () if built else sorted(filter(_may_be_settings, names)):
            if (file := Path(folder, name)).is_file() and not name.startswith("._"):
                yield file.relative_to(corpus).as_posix(), file


def _beside(folder: Path) -> list[Path]:
    with suppress(OSError):
        names = sorted(filter(_may_be_settings, os.listdir(folder)))  # noqa: PTH208 (no Path for each name)
        return [folder / name for name in names if (folder / name).is_file()]
    return []


def _inside(home: Path | Mapping[str, Member], key: str, name: str) -> File:
    if isinstance(home, Path):
        # A corpus from somebody else must not pull this machine's files into a published report.
        if not (home / name).resolve().is_relative_to(home.resolve()):
            raise InkseamError(f"'{key}' names {name}, which lies outside the corpus; move it inside")
        if (home / name).is_file():
            return home / name
    elif member := home.get(posixpath.normpath(name)):
        return member
    raise InkseamError(f"'{key}' must be a list of words or a file of them, and {name} is no file")


def _text(file: File) -> str:
    if isinstance(file, Member) and file.entry.file_size > LARGEST:
        raise InkseamError(f"{file} is over the limit of {LARGEST >> 20} MiB; shorten it")
    return read_text(cast(Path, file))


def _parsed(file: File) -> dict[str, Any]:
    try:
        return tomllib.loads(_text(file))
    except (tomllib.TOMLDecodeError, InkseamError) as error:
        raise InkseamError(f"{file}: {error}") from None


def _parsed_or_none(file: File) -> dict[str, Any] | None:
    with suppress(InkseamError, OSError):
        return _parsed(file)
    return None
