"""The address of each document's and author's page."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from inkseam.reading.document import Document

Record = dict[str, Any]

LONGEST_SLUG = 60
_RESERVED = re.compile(r"|con|prn|aux|nul|com\d|lpt\d")  # no file on Windows may have these names


@dataclass(frozen=True)
class Links:
    documents: dict[str, Record]  # by path
    authors: dict[str, Record]  # by name


def links_for(documents: Sequence[Document]) -> Links:
    pages = slugs({document.path: re.sub(r"\.\w+$", "", document.path) for document in documents})
    names = sorted({document.author for document in documents if document.author})
    return Links(
        {
            d.path: _link("documents", pages[d.path], path=d.path, title=d.title, author=d.author)
            for d in documents
        },
        {name: _link("authors", slug, name=name) for name, slug in slugs({n: n for n in names}).items()},
    )


def slugs(names: Mapping[str, str]) -> dict[str, str]:
    """A distinct file name for each key, which reads like its name and is safe on any disk and in any URL."""
    plain = {key: _plain(name) for key, name in names.items()}
    uses = Counter(plain.values())
    return {
        key: slug
        if uses[slug] == 1 and not _RESERVED.fullmatch(slug)
        else f"{slug}_{_digest(key)}".lstrip("_")
        for key, slug in plain.items()
    }


def _link(folder: str, slug: str, **fields: str | None) -> Record:
    return {**fields, "slug": slug, "url": f"{folder}/{slug}.html"}


def _plain(name: str) -> str:
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    return "-".join(re.findall("[a-z0-9]+", letters))[:LONGEST_SLUG].rstrip("-")


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:10]
