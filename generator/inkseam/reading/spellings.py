"""Authors' names that may stand for one person."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

CROWD = 30  # a word or pattern that more names share than this tells nothing
_DATES = re.compile(r"\([^()]*\d[^()]*\)|\b\d{4}\s*[-–—]\s*\d{4}")
_SOUNDS = (
    *(("[yj]", "i"), ("w|ff$", "v"), ("ph", "f"), ("ck", "k"), ("x", "ks"), ("t?s?ch|kh", "h")),
    *(("([aou])i?e", r"\1"), (r"(.)\1", r"\1")),
)


def alike(names: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs that differ only in accents, order, dates, initials, a forename, a letter or spelling."""
    words = {name: _words(name) for name in names}
    by_word, by_pattern = defaultdict(list), defaultdict(list)
    for name in names:
        for word in set(words[name]):
            by_word[word].append(name)
        for pattern in _patterns(words[name]):
            by_pattern[pattern].append(name)
    pairs = {pair for group in by_pattern.values() if len(group) <= CROWD for pair in combinations(group, 2)}
    for word, group in by_word.items():
        if len(word) > 2 and word.isalpha() and len(group) <= CROWD:
            pairs.update((a, b) for a, b in combinations(group, 2) if _abbreviates(words[a], words[b]))
    return sorted(pairs)


def _words(name: str) -> list[str]:
    bare = "".join(
        c for c in unicodedata.normalize("NFKD", _DATES.sub(" ", name)) if not unicodedata.combining(c)
    )
    return re.findall(r"[^\W_]+", bare.casefold())


def _patterns(words: list[str]) -> set[str]:
    """Two names share one of these if they have the same words, but for a slip or transliteration in one."""
    patterns = {" ".join(sorted(words)), "".join(words)} - {""}
    for place, word in enumerate(words):
        others = words[:place] + words[place + 1 :]
        patterns.update(" ".join(sorted([*others, slip])) for slip in _slips(word))
    return patterns


def _slips(word: str) -> Iterator[str]:
    """First and last letters are not swapped: ABronte and CBronte, or AuthorA and AuthorB, are two people."""
    if len(word) < 5 or not word.isalpha():
        return
    sound = word
    for spelt, plain in _SOUNDS:
        sound = re.sub(spelt, plain, sound)
    yield f"~{sound}"
    if word[-1] in "es":
        yield word[:-1]
    for at in range(1, len(word) - 1):
        yield f"{word[:at]}{word[at + 1 :]}"
        yield f"{word[:at]}?{word[at + 1 :]}"


def _abbreviates(first: list[str], second: list[str]) -> bool:
    """Whether each word of the shorter name is a word of the other, or its initial."""
    short, full = sorted((first, second), key=lambda words: (len(words), sum(map(len, words))))
    unused = list(full)
    for word in sorted(short, key=len, reverse=True):
        fits = [other for other in unused if other == word or (word.isalpha() and word == other[0])]
        if not fits:
            return False
        unused.remove(fits[0])
    return not any(word.isdigit() for word in unused)
