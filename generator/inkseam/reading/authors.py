"""Who wrote each text: from the metadata, its folder, its header or its name, in that order."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping

from inkseam.reading import reference
from inkseam.reading.document import Notice
from inkseam.reading.files import stem_of
from inkseam.reading.language import code_of
from inkseam.reading.metadata import Row
from inkseam.reading.wording import listed

QUESTIONED = {"unknown", "disputed", "questioned", "anonymous", "secondary_set"}
CONTAINERS = {"corpus", "primary_set", "texts", "known", "authors", "candidates"}
_NOBODY = QUESTIONED | {"anon", "anonym", "unbekannt", "anonyme", "ismeretlen", "n/a", ""}
_R_MISSING = "NA"  # in capitals only, as Na is a surname


def authors_of(
    headers: Mapping[str, str | None], rows: Mapping[str, Row]
) -> tuple[dict[str, str | None], dict[str, str], list[Notice]]:
    """Each path's author (None if questioned), and the reference writers. `headers` has every path."""
    folders = _folders(list(headers))
    prefixes = {path: _prefix(path) for path in headers}
    names_tell = len(set(prefixes.values())) > 1
    in_sheet = {_key(row.get("author", "")) for row in rows.values()}

    def author(path: str) -> str | None:
        stated = rows.get(path, {}).get("author")
        # Where the sheet leaves the author blank, `mystery_1.txt` is not by somebody called mystery.
        named = names_tell and (stated is None or _key(prefixes[path]) in in_sheet)
        name = stated or folders[path] or headers[path] or (prefixes[path] if named else "")
        name = " ".join(unicodedata.normalize("NFC", name).split())
        return None if name == _R_MISSING or name.lower().strip("?.-–—[]() ") in _NOBODY else name

    names = {path: author(path) for path in headers}
    writers = {
        path: writer
        for path, name in names.items()
        if (writer := reference.writer_of(path, name, folders[path], rows.get(path, {}).get("author", "")))
    }
    authors, notices = _merged({path: name for path, name in names.items() if path not in writers})
    return authors, writers, [*notices, *_lumped(authors), *reference.doubts(writers, authors)]


def as_known(claims: Mapping[str, str], authors: Mapping[str, str | None]) -> dict[str, str]:
    """Claimed names, each spelt as the known author that it is."""
    known = {_key(name): name for name in set(authors.values()) if name}
    return {path: known.get(_key(name), name) for path, name in claims.items()}


def title_of(path: str, author: str | None) -> str:
    """The file's name, without the author that it starts with."""
    prefix, _, rest = stem_of(path).partition("_")
    return rest if rest and author and _key(prefix) == _key(author) else stem_of(path)


def _folders(paths: list[str]) -> dict[str, str]:
    """The folder that speaks for each path's author, or ""."""
    chains = {folder: folder.split("/") if folder else [] for folder in {_parent(path) for path in paths}}
    # Unpacking an archive leaves one folder around all the authors' folders.
    while len(chains) > 1 and all(chains.values()) and len({chain[0] for chain in chains.values()}) == 1:
        if any(
            len(chain) == 1 or chain[0].lower() in QUESTIONED | reference.FOLDERS for chain in chains.values()
        ):
            break
        chains = {folder: chain[1:] for folder, chain in chains.items()}

    def speaker(chain: list[str]) -> str:
        if any(name.lower() in QUESTIONED for name in chain):
            return "unknown"
        names = [name for name in chain if name.lower() not in CONTAINERS]
        by_language = len(names) > 1 and names[0].islower() and code_of(names[0]) == names[0]
        return names[by_language] if names else ""

    speakers = {folder: speaker(chain) for folder, chain in chains.items()}
    return {path: speakers[_parent(path)] for path in paths}


def _lumped(authors: Mapping[str, str | None]) -> list[Notice]:
    """One folder around several others may be the only author's, or may hold all the authors' folders."""
    name, *others = set(filter(None, authors.values())) or {""}
    if others:
        return []
    chains = (path.split("/")[:-1] for path, author in authors.items() if author)
    inner = sorted({chain[chain.index(name) + 1] for chain in chains if name in chain[:-1]})
    if len(inner) < 2:
        return []
    message = f"“{name}” was taken as the only author, and its folders {listed(inner)} as that author's."
    return [Notice("author-folder", message, "If each of those is an author, move them to the top.")]


def _parent(path: str) -> str:
    return path.rpartition("/")[0]


def _prefix(path: str) -> str:
    prefix, underscore, _ = stem_of(path).partition("_")
    return prefix if underscore and any(map(str.isalpha, prefix)) else ""


def _key(name: str) -> str:
    """What is left of a name without its case, dashes and spacing."""
    return re.sub(r"[\s_\-‐-―−]", "", unicodedata.normalize("NFKC", name).casefold())


def _merged(authors: dict[str, str | None]) -> tuple[dict[str, str | None], list[Notice]]:
    """The authors with one spelling each, the commonest."""
    counts = Counter(filter(None, authors.values()))
    spellings = defaultdict(list)
    for name in sorted(counts, key=lambda name: (-counts[name], name.islower() or name.isupper(), name)):
        spellings[_key(name)].append(name)
    chosen = {name: names[0] for names in spellings.values() for name in names}
    notices = [
        Notice(
            "author-merged",
            f"{listed([f'“{name}”' for name in names])} were taken as one author, “{names[0]}”.",
            "Spell the name one way. If these are different people, give them clearly different names.",
            tuple(path for path, author in authors.items() if author in names[1:]),
        )
        for names in spellings.values()
        if len(names) > 1
    ]
    return {path: author and chosen[author] for path, author in authors.items()}, notices
