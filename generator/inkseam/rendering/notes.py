"""The owner's Markdown under `_notes/`: which page each note belongs to."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inkseam.decoding import read_text
from inkseam.rendering.owner import files_under, log

FOLDER = "_notes"
MARKDOWN = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_TITLE = re.compile(r"\A\s*(?:#(?!#)[ \t]*(.+?)[ \t#]*|(.+)\n=+[ \t]*)$", re.MULTILINE)


@dataclass(frozen=True)
class Note:
    name: str  # its path under `_notes/`
    source: str


@dataclass(frozen=True)
class Notes:
    on: dict[str, list[Note]]  # by the address of the page that shows them
    pages: dict[str, str]  # the titles of the owner's own pages, by address
    pictures: dict[str, Path]  # by address
    addresses: dict[str, str]  # of notes, pictures and texts, by the names that a link may use


def read_notes(corpus: Path | None, contents: Mapping[str, Any]) -> Notes:
    files = files_under(corpus, FOLDER)
    subjects = _subjects(contents) if files else {}
    notes = Notes(defaultdict(list), {}, {}, dict(subjects))
    for name, file in files.items():
        stem, suffix = posixpath.splitext(name)
        if suffix.lower() in PICTURES:
            address = f"notes/{name}"
            notes.pictures[address] = file
        elif suffix.lower() not in MARKDOWN:
            continue
        elif address := subjects.get(folded(stem), ""):
            notes.on[address].append(Note(name, read_text(file)))
        elif folded(stem).startswith(("authors/", "documents/")):
            # Publishing it would leave a trace of a text that was withdrawn.
            log.warning(f"{FOLDER}/{name} matches no single author or text, and is left out. Rename it.")
            continue
        else:
            address, source = f"notes/{stem}.html", read_text(file)
            heading = _TITLE.match(source)
            title = (heading[1] or heading[2]) if heading else posixpath.basename(stem).replace("-", " ")
            notes.pages[address] = title
            notes.on[address].append(Note(name, source[heading.end() :] if heading else source))
        notes.addresses[folded(name)] = address
    return notes


def _subjects(contents: Mapping[str, Any]) -> dict[str, str]:
    """Pages by every name that a note may give them, unless two pages would share it."""
    pages = defaultdict(set)
    for author in contents["authors"]:
        for name in (author["name"], author["slug"]):
            pages[folded(f"authors/{name}")].add(author["url"])
    for document in contents["documents"]:
        path, stem = document["path"], posixpath.splitext(document["path"])[0]
        for name in (path, stem, posixpath.basename(stem), document["slug"]):
            pages[folded(f"documents/{name}")].add(document["url"])
        pages[folded(path)].add(document["url"])
    return {"index": "index.html"} | {name: min(urls) for name, urls in pages.items() if len(urls) == 1}


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
