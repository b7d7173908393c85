"""The owner's Markdown under `_notes/`: which page each note belongs to, and where its links lead."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from inkseam.decoding import read_text
from inkseam.rendering.owner import files_under
from inkseam.rendering.prose import references

FOLDER = "_notes"
MARKDOWN = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_TITLE = re.compile(r"\A\s*(?:#(?!#)[ \t]*(.+?)[ \t#]*|(.+)\n=+[ \t]*)$", re.MULTILINE)


@dataclass(frozen=True)
class Note:
    name: str  # its path under `_notes/`
    source: str

    def __str__(self) -> str:
        return f"{FOLDER}/{self.name}"


@dataclass(frozen=True)
class Notes:
    on: dict[str, list[Note]]  # by the address of the page that shows them
    pages: dict[str, str]  # the titles of the owner's own pages, by address
    pictures: dict[str, Path]  # those that a published note uses, by address
    addresses: dict[str, str]  # of notes, pictures and texts, by the names that a link may use
    unmatched: list[str] = field(default_factory=list)  # notes on an author or text that is not there

    def address(self, note: Note, link: str) -> str | None:
        """The note, picture or text that a link names, from the note's folder or the top of the corpus."""
        url = urlsplit(link)
        path = unquote(url.path)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(note.name), path))
        return None if url.netloc else self.addresses.get(folded(beside)) or self.addresses.get(folded(path))


def read_notes(corpus: Path | None, contents: Mapping[str, Any]) -> Notes:
    files = {} if "notes" in contents.get("unpublished", ()) else files_under(corpus, FOLDER)
    subjects = _subjects(contents) if files else {}
    notes, pictures = Notes(defaultdict(list), {}, {}, dict(subjects)), {}
    for name, file in files.items():
        stem, suffix = posixpath.splitext(name)
        if suffix.lower() in PICTURES:
            address = f"notes/{name}"
            pictures[address] = file
        elif suffix.lower() not in MARKDOWN:
            continue
        elif address := subjects.get(folded(stem), ""):
            notes.on[address].append(Note(name, read_text(file)))
        elif folded(stem).startswith(("authors/", "documents/")):
            notes.unmatched.append(f"{FOLDER}/{name}")  # it would leave a trace of a text that was withdrawn
            continue
        else:
            address, source = f"notes/{stem}.html", read_text(file)
            heading = _TITLE.match(source)
            title = (heading[1] or heading[2]) if heading else posixpath.basename(stem).replace("-", " ")
            notes.pages[address] = title
            notes.on[address].append(Note(name, source[heading.end() :] if heading else source))
        notes.addresses[folded(name)] = address
    shown = [note for page in notes.on.values() for note in page] if pictures else []
    used = {notes.address(note, link) for note in shown for _, link in references(note.source)}
    notes.pictures.update((address, file) for address, file in pictures.items() if address in used)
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
