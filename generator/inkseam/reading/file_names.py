"""Authors from names such as `Austen_Emma.txt`, where they can be read in only one way."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from inkseam.reading.document import Notice
from inkseam.reading.files import stem_of
from inkseam.reading.labels import FORENAMES, is_kind, is_nobody, plain
from inkseam.reading.wording import listed

_OPENS_A_TITLE = ("the", "my", "our", "on", "der", "die", "das", "les")
_REMEDY = (
    "Give each author a folder, or name them in metadata.csv. If the names do start or end with the author, "
    'set authors = "names" or authors = "name-ends" in inkseam.toml.'
)
Parts = Mapping[str, list[str]]  # of each name, between its underscores


def part_of(path: str, place: int) -> str:
    """The first or the last part of a name, if it has several and this one has a letter."""
    parts = stem_of(path).split("_")
    return parts[place] if len(parts) > 1 and any(map(str.isalpha, parts[place])) else ""


def title_of(path: str, author: str | None) -> str:
    """The file's name, without the author that it starts with."""
    prefix, _, rest = stem_of(path).partition("_")
    return rest if rest and author and plain(prefix) == plain(author) else stem_of(path)


def read_names(
    paths: Sequence[str], known: Collection[str], alone: bool
) -> tuple[dict[str, str], list[Notice]]:
    """The authors that the names start with.

    `known` are those that the other texts have, in `plain` form, and `alone` says that there are no others.
    """
    parts = {path: stem_of(path).split("_") for path in paths if part_of(path, 0)}
    taken = {path: name[0] for path, name in parts.items() if plain(name[0]) in known or is_nobody(name[0])}
    rest = {path: name for path, name in parts.items() if path not in taken}
    texts = Counter(name[0] for name in rest.values())
    if alone and len(texts) == 1 and len(rest) == len(paths) and not _forenames_first(rest):
        return taken, []
    named = {path: name for path, name in rest.items() if _may_open_with_author(name, len(texts))}
    if known:  # beside real authors, a lone `ransom_note.txt` is not by one more
        named = {
            path: name
            for path, name in named.items()
            if not name[0].islower() and (texts[name[0]] > 1 or _is_like_a_name(name[1]))
        }
    if _forenames_first(named) or _authors_last(named):
        named = {}
    doubted = tuple(path for path, name in rest.items() if path not in named and _may_hold_author(name))
    message = f"No author was taken from file names that could be read in several ways: {listed(doubted)}."
    notices = [Notice("author-name", message, _REMEDY, doubted)] if doubted else []
    return taken | {path: name[0] for path, name in named.items()}, notices


def _may_open_with_author(name: list[str], prefixes: int) -> bool:
    if is_kind(name[0]) or name[0].lower() in _OPENS_A_TITLE or name[1] in ("and", "of"):
        return False
    return not (prefixes == 1 and name[0].islower() and name[1].isdigit())  # one series: `canto_01`


def _may_hold_author(name: list[str]) -> bool:
    return any(map(_is_like_a_name, name))


def _is_like_a_name(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and not word.islower() and not is_kind(word)


def _forenames_first(names: Parts) -> bool:
    """`Jane_Austen_Emma` and `Jane_Porter_Chiefs`: a first part that two possible surnames follow."""

    def is_full(name: list[str]) -> bool:
        return len(name) > 2 and name[1].isalpha() and not is_kind(name[1]) and name[1].lower() != "the"

    seconds = defaultdict(set)
    for name in filter(is_full, names.values()):
        seconds[name[0].lower()].add(name[1])
    shared = {first for first, following in seconds.items() if len(following) > 1}
    all_full = all(is_full(name) and not name[2].isdigit() for name in names.values())
    return bool(shared & FORENAMES) or (bool(shared) and all_full)


def _authors_last(names: Parts) -> bool:
    """`affidavit_Smith` and `summons_Jones`: the ends are written as names, and recur as the starts do."""
    if not names or not all(_is_like_a_name(name[-1]) for name in names.values()):
        return False
    starts, ends = ({name[place] for name in names.values()} for place in (0, -1))
    if FORENAMES.intersection(map(str.lower, starts)) or len(ends) < 2:
        return False
    return len(ends) <= len(starts) and (len(ends) < len(names) or all(map(str.islower, starts)))
