"""Which of the folders around a text names its author."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from inkseam.reading.document import Notice
from inkseam.reading.labels import CONTAINERS, QUESTIONED, REFERENCE, is_kind, plain
from inkseam.reading.language import is_code
from inkseam.reading.wording import listed

_YEAR = re.compile(r"(1[5-9]|20)\d\d(-\d+)?")
_MOODLE = re.compile(r"_\d+_assignsubmission_.*")  # what a course's download adds to each student's name
Chain = list[str]  # of folders, the outermost first


@dataclass(frozen=True)
class Folders:
    """What the folders say, by the path of the folder that a text lies in."""

    authors: dict[str, str] = field(default_factory=dict)
    questioned: set[str] = field(default_factory=set)
    reference: dict[str, Chain] = field(default_factory=dict)  # from the reference folder down
    doubts: dict[str, Notice] = field(default_factory=dict)


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def is_questioned(path: str) -> bool:
    return any(plain(name) in QUESTIONED for name in path.split("/")[:-1])


def read_folders(paths: Sequence[str], choice: str = "auto") -> Folders:
    texts, found, chains = Counter(map(parent_of, paths)), Folders(), {}
    for folder, chain in _unwrapped(
        {folder: folder.split("/") if folder else [] for folder in texts}
    ).items():
        chain = [_MOODLE.sub("", name) for name in chain if plain(name) not in CONTAINERS]
        if len(chain) > 1 and is_code(chain[0]):
            chain = chain[1:]
        first = next((at for at, name in enumerate(chain) if not is_kind(name)), 0)
        if is_questioned(f"{folder}/"):
            found.questioned.add(folder)
        elif chain and plain(chain[first]) in REFERENCE:
            found.reference[folder] = chain[first:]
        elif chain:
            chains[folder] = chain
    if choice != "auto":
        depth = {"folders": 1, "inner-folders": 2}.get(choice)
        found.authors.update({folder: chain[:depth][-1] for folder, chain in chains.items() if depth})
        return found

    by_year = all(len(chain) > 1 and _YEAR.fullmatch(chain[0]) for chain in chains.values())
    named = {
        folder: [name for name in chain[by_year:] if not is_kind(name)] for folder, chain in chains.items()
    }
    if kinds := [folder for folder, chain in named.items() if not chain]:
        found.doubts.update(dict.fromkeys(kinds, _about_kinds([chains[folder][0] for folder in kinds])))
    named = {folder: chain for folder, chain in named.items() if chain}
    if doubt := _two_ways(named, texts):
        found.doubts.update(dict.fromkeys(named, doubt))
    else:
        found.authors.update({folder: chain[0] for folder, chain in named.items()})
    return found


def _unwrapped(chains: dict[str, Chain]) -> dict[str, Chain]:
    """Unpacking an archive leaves one folder around all the authors' folders."""
    while len(chains) > 1 and all(len(chain) > 1 for chain in chains.values()):
        outer, *others = {plain(chain[0]) for chain in chains.values()}
        one_authors = all(len(chain) == 2 and not _may_be_author(chain[1]) for chain in chains.values())
        if others or outer in QUESTIONED | REFERENCE or one_authors:
            break
        chains = {folder: chain[1:] for folder, chain in chains.items()}
    return chains


def _may_be_author(name: str) -> bool:
    return not (is_kind(name) or _YEAR.fullmatch(name) or plain(name) in QUESTIONED | REFERENCE)


def _two_ways(chains: Mapping[str, Chain], texts: Mapping[str, int]) -> Notice | None:
    """A doubt if the inner folders look as much like the authors' as the outer ones."""
    outer = sorted({chain[0] for chain in chains.values()})
    around: dict[str, set[str]] = defaultdict(set)
    for name, *within in chains.values():
        if within and _may_be_author(within[0]) and not _is_plainer(within[0], name):
            around[within[0]].add(name)
    # They do where they recur under several outer folders, or are several under the only one.
    inner = {name for name, holders in around.items() if len(holders) > 1 or len(outer) == 1 < len(around)}
    under = sum(texts[folder] for folder, chain in chains.items() if inner.intersection(chain[1:2]))
    if not inner or 2 * under < sum(texts[folder] for folder in chains):
        return None
    return Notice(
        "author-folder",
        f"The authors may be the folders {listed(outer)}, or else {listed(sorted(inner))}; none was taken.",
        'Set authors = "folders" or authors = "inner-folders" in inkseam.toml, or give --authors.',
    )


def _is_plainer(inner: str, outer: str) -> bool:
    """Whether `inner` is written less like a name than `outer` is."""
    return (outer[0].isupper() and inner.islower()) or (inner.isdigit() and not outer.isdigit())


def _about_kinds(names: Sequence[str]) -> Notice:
    return Notice(
        "author-folder",
        f"Folders named for a sort of text were not taken as authors: {listed(sorted(set(names)))}.",
        'Give each author a folder, or set authors = "folders" in inkseam.toml to use these.',
    )
