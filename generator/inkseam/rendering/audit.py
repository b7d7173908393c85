"""What the owner's own files put on the site, and which of their links lead nowhere."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from inkseam.output import File, is_owners
from inkseam.rendering.notes import FOLDER, Notes, read_notes
from inkseam.rendering.owner import files_under
from inkseam.rendering.prose import references
from inkseam.rendering.site import OVERRIDES

_ANCHOR = re.compile(r'\bid="([^"]+)"')
_STATE = re.compile(r"|top|at-\d+|.*=.*")  # fragments that a script reads, and that name no element


@dataclass(frozen=True)
class Audit:
    broken: list[str]  # links and pictures, each with the nearest name that would work
    notices: list[str]  # on those, and on notes that are left out
    counts: dict[str, int]  # of the published files, by kind


def audit(corpus: Path | None, contents: Mapping[str, Any], files: Sequence[File], site: Path) -> Audit:
    notes = read_notes(corpus, contents)
    broken = list(_broken(notes, contents, files, site))
    left_out = [
        f"{name} matches no single author or text, and is left out. Rename it." for name in notes.unmatched
    ]
    counts = {
        "note": sum(map(len, notes.on.values())),
        "picture": len(notes.pictures),
        "template file": len(files_under(corpus, OVERRIDES)),
    }
    return Audit(broken, broken + left_out, counts)


def _broken(notes: Notes, contents: Mapping[str, Any], files: Sequence[File], site: Path) -> Iterator[str]:
    by_address = {file.path: file.page or file for file in files}
    anchors = cache(lambda address: _ANCHOR.findall(by_address[address].make().decode()))
    pictures = [address.removeprefix("notes/") for address in notes.addresses.values()]
    names = [document["path"] for document in contents["documents"]]
    names += [note.name for page in notes.on.values() for note in page] + list(by_address)
    for page, note in ((page, note) for page, shown in notes.on.items() for note in shown):
        for tag, link in dict.fromkeys(references(note.source)):
            url = urlsplit(link)
            path, anchor = unquote(url.path), unquote(url.fragment).partition("&")[0]
            target = (notes.address(note, link) or path.lstrip("/") or "index.html") if path else page
            if tag == "img":
                if target not in notes.pictures:
                    advice = _nearest(path, [name for name in pictures if not name.endswith(".html")])
                    yield f"{note}: the picture {link} is no PNG, JPEG, GIF or WebP file in {FOLDER}{advice}"
            elif target not in by_address:
                if not is_owners(site, target):
                    yield f"{note}: the link to {link} leads to no text, note or page{_nearest(path, names)}"
            elif target.endswith(".html") and not _STATE.fullmatch(anchor) and anchor not in anchors(target):
                advice = _nearest(f"#{anchor}", [f"#{name}" for name in anchors(target)])
                yield f"{note}: the link to {link} leads to no place on that page{advice}"


def _nearest(name: str, names: Collection[str]) -> str:
    return "".join(f"; the nearest is {one}" for one in get_close_matches(name, names, n=1, cutoff=0))
