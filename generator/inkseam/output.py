"""The only code that writes a site.

A manifest lists the files that are ours; no other file is ever replaced or deleted. New files are made
in a staging folder first, and moved into place only once all of them exist. If a move fails, those
before it are undone.
"""

# The paths of single files are strings, since a `Path` costs as much as writing a page.
# ruff: noqa: PTH105, PTH112, PTH113, PTH123

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from posixpath import dirname

from msgspec import DecodeError, Struct, json

from inkseam.errors import InkseamError
from inkseam.runtime.workers import cores

MANIFEST = ".inkseam-manifest.json"
STAGING = ".inkseam-staging"
LOCK = ".inkseam-lock"

Digests = dict[str, tuple[str, str]]  # path -> digest of what it was made from, digest of its bytes


@dataclass(frozen=True)
class File:
    path: str  # within the site, with "/"
    make: Callable[[], bytes]  # called only if the site's copy is out of date
    inputs: str = ""  # the owner's material that it shows: notes, templates, review marks
    page: File | None = None  # of a stub, the page that it unpacks


class Manifest(Struct):
    files: Digests
    withheld: dict[str, bool] | None = None  # see `withheld_from`; 0.1.0 did not record it
    version: int = 1


def check_destination(site: Path, corpus: Path) -> None:
    """Refuse a folder where a site would mix with somebody's own files."""
    if corpus.resolve().is_relative_to(site.resolve()):
        raise InkseamError(f"{site} is or contains the corpus; choose another folder with -o")
    if site.exists() and not site.is_dir():
        raise InkseamError(f"{site} is a file; choose a folder with -o")
    if site.is_dir() and not (site / MANIFEST).exists():
        others = sorted(entry.name for entry in site.iterdir() if not entry.name.startswith("."))
        if others:
            raise InkseamError(
                f"{site} holds files that inkseam did not write, such as {others[0]}; "
                "choose an empty or new folder with -o"
            )


def withheld_from(site: Path) -> dict[str, bool]:
    """The settings that were false in the site's last build, and whether each then overruled the file."""
    if (withheld := _read_manifest(site).withheld) is not None:
        return withheld
    with suppress(OSError, DecodeError, LookupError, TypeError):
        if json.decode((site / "results.json").read_bytes())["settings"]["text"]:
            return {}
    return {"text": True}


def is_owners(site: Path, path: str) -> bool:
    """Whether the owner has put a file of their own at this path of the site."""
    return os.path.isfile(site / path) and path not in _read_manifest(site).files


def write_site(files: Iterable[File], site: Path, key: str, withheld: Mapping[str, bool] = {}) -> None:
    """Make `site` hold `files`. Those last made from the same `key` and inputs are left as they are."""
    from filelock import FileLock

    site.mkdir(parents=True, exist_ok=True)
    with FileLock(site / LOCK):
        old, staging = _read_manifest(site).files, site / STAGING
        shutil.rmtree(staging, ignore_errors=True)  # left by a build that was killed
        staging.mkdir()
        try:
            new, staged = _stage(files, site, old, key)
            # Claim the new files first, so that the next build can mend a move that was cut short.
            for name, digests in {"claims": dict.fromkeys(old | new, ("", "")), "final": new}.items():
                (staging / name).write_bytes(json.encode(Manifest(digests, dict(withheld)), order="sorted"))
            # Ctrl-C reaches only the main thread, which then waits for this one.
            with ThreadPoolExecutor(1) as thread:
                moving = thread.submit(_move_in, site, staged, [path for path in old if path not in new])
            moving.result()
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _stage(files: Iterable[File], site: Path, old: Digests, key: str) -> tuple[Digests, list[str]]:
    """Write what has changed into the staging folder. Returns the site's digests, and those files' paths."""
    new: Digests = {}
    staged: list[str] = []

    def stage(file: File) -> None:
        target, made_from = f"{site}/{file.path}", _digest(f"{key}\0{file.inputs}".encode())
        taken = os.path.lexists(target)
        present = _digest(_read(target)) if taken and os.path.isfile(target) else None
        if old.get(file.path) == (made_from, present):
            new[file.path] = old[file.path]
            return
        content = file.make()
        digest = _digest(content)
        if file.path not in old and (digest == present or (present and not content)):
            return  # the owner's own copy stays theirs, and an empty marker need only exist
        if taken and (file.path not in old or os.path.isdir(target)):
            raise InkseamError(f"{target} is in the way, and inkseam did not write it; move it elsewhere")
        new[file.path] = made_from, digest
        if digest != present:
            with open(f"{site}/{STAGING}/{_name(file.path)}", "wb") as made:
                made.write(content)
            staged.append(file.path)

    with ThreadPoolExecutor(cores()) as threads:
        list(threads.map(stage, files))
    for folder in {dirname(path) for path in old | new}:
        if not (site / folder).resolve().is_relative_to(site.resolve()):
            raise InkseamError(
                f"{site / folder} leads out of the site; remove the link, or choose another folder"
            )
    return new, sorted(staged)


def _move_in(site: Path, staged: list[str], stale: list[str]) -> None:
    staging = f"{site}/{STAGING}"
    with ExitStack() as undo:

        def move(source: str, target: str) -> None:
            os.replace(source, target)
            undo.callback(os.replace, target, source)

        def put_aside(path: str) -> None:
            if os.path.lexists(target := f"{site}/{path}") and not os.path.isdir(target):
                move(target, f"{staging}/old-{_name(path)}")

        try:
            # The manifest is copied, not moved, so that the site is never without one.
            if (site / MANIFEST).exists():
                undo.callback(os.replace, shutil.copy(site / MANIFEST, staging), site / MANIFEST)
            os.replace(f"{staging}/claims", site / MANIFEST)
            for folder in _folders(site, staged):
                if not folder.is_dir():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            for path in staged:
                put_aside(path)
                move(f"{staging}/{_name(path)}", f"{site}/{path}")
            for path in stale:
                put_aside(path)
            os.replace(f"{staging}/final", site / MANIFEST)
        except OSError as error:
            names = [str(name) for name in (error.filename, error.filename2) if name]
            where = next((name for name in names if STAGING not in name), site)
            raise InkseamError(
                f"{where} cannot be written ({error.strerror}), so the site stays as it was; "
                "check its folder's permissions"
            ) from None
        undo.pop_all()
    for folder in reversed(_folders(site, stale)):
        with suppress(OSError):  # it still holds something
            folder.rmdir()


def _folders(site: Path, paths: Iterable[str]) -> list[Path]:
    """Every folder on the way to the files, the outer ones first."""
    inner = map(PurePath, {dirname(path) for path in paths} - {""})
    return sorted({site / folder for one in inner for folder in (one, *one.parents[:-1])})


def _read_manifest(site: Path) -> Manifest:
    try:
        manifest = json.decode((site / MANIFEST).read_bytes(), type=Manifest)
        if any(path.anchor or ".." in path.parts for path in map(PurePath, manifest.files)):
            raise DecodeError
    except FileNotFoundError:
        return Manifest({}, {})
    except DecodeError:
        raise InkseamError(f"{site / MANIFEST} is damaged; build into a new folder with -o") from None
    return manifest


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()


def _name(path: str) -> str:
    """What a file is called in the staging folder, which has no subfolders."""
    return _digest(os.fsencode(path))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
