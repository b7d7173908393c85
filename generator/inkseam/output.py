"""The only code that writes a site.

A manifest lists the files that are ours; no other file is ever replaced or deleted. New files are made
in a staging folder first, and moved into place only once all of them exist.
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from inkseam.errors import InkseamError

MANIFEST = ".inkseam-manifest.json"
STAGING = ".inkseam-staging"
LOCK = ".inkseam-lock"

Manifest = dict[str, list[str]]  # path -> [digest of what it was made from, digest of its bytes]


@dataclass(frozen=True)
class File:
    path: str  # within the site, with "/"
    make: Callable[[], bytes]  # called only if the site's copy is out of date
    inputs: str = ""  # the owner's material that it shows: notes, templates, review marks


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


def write_site(files: Iterable[File], site: Path, key: str) -> None:
    """Make `site` hold `files`. Those last made from the same `key` and inputs are left as they are."""
    from filelock import FileLock

    site.mkdir(parents=True, exist_ok=True)
    with FileLock(site / LOCK):
        old, staging = _read_manifest(site), site / STAGING
        shutil.rmtree(staging, ignore_errors=True)  # left by a build that was killed
        staging.mkdir()
        try:
            new, staged = _stage(files, site, old, key)
            # Claim the new files first, so that the next build can mend a move that was cut short.
            _write_manifest(staging / "claims", {path: ["", ""] for path in old | new})
            _write_manifest(staging / "final", new)
            # Ctrl-C reaches only the main thread, which then waits for this one.
            with ThreadPoolExecutor(1) as thread:
                moving = thread.submit(_move_in, site, staged, [path for path in old if path not in new])
            moving.result()
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _stage(files: Iterable[File], site: Path, old: Manifest, key: str) -> tuple[Manifest, dict[str, Path]]:
    new: Manifest = {}
    staged: dict[str, Path] = {}
    for file in files:
        target, made_from = site / file.path, _digest(f"{key}\0{file.inputs}".encode())
        present = _digest(target.read_bytes()) if target.is_file() else None
        if old.get(file.path) == [made_from, present]:
            new[file.path] = old[file.path]
            continue
        content = file.make()
        digest = _digest(content)
        if file.path not in old and (digest == present or (present and not content)):
            continue  # the owner's own copy stays theirs, and an empty marker need only exist
        if target.is_dir() or (file.path not in old and (target.exists() or target.is_symlink())):
            raise InkseamError(f"{target} is in the way, and inkseam did not write it; move it elsewhere")
        new[file.path] = [made_from, digest]
        if digest != present:
            staged[file.path] = site / STAGING / str(len(staged))
            staged[file.path].write_bytes(content)
    for folder in {(site / path).parent for path in old | new}:
        if not folder.resolve().is_relative_to(site.resolve()):
            raise InkseamError(f"{folder} leads out of the site; remove the link, or choose another folder")
    for folder in {(site / path).parent for path in staged}:
        folder.mkdir(parents=True, exist_ok=True)
    return new, staged


def _move_in(site: Path, staged: dict[str, Path], stale: list[str]) -> None:
    (site / STAGING / "claims").replace(site / MANIFEST)
    for path, made in staged.items():
        made.replace(site / path)
    for path in stale:
        if not (site / path).is_dir():
            (site / path).unlink(missing_ok=True)
    for folder in sorted({folder for path in stale for folder in Path(path).parents[:-1]}, reverse=True):
        with suppress(OSError):  # it still holds something
            (site / folder).rmdir()
    (site / STAGING / "final").replace(site / MANIFEST)


def _read_manifest(site: Path) -> Manifest:
    try:
        files = dict(json.loads((site / MANIFEST).read_bytes())["files"])
        if any(Path(path).is_absolute() or ".." in Path(path).parts for path in files):
            raise ValueError
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise InkseamError(f"{site / MANIFEST} is damaged; build into a new folder with -o") from None
    return files


def _write_manifest(file: Path, files: Manifest) -> None:
    file.write_bytes(json.dumps({"version": 1, "files": files}, sort_keys=True).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
