"""Hyphens at the ends of printed lines."""

import re
from collections import Counter

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ANY = re.compile(r"\n(?<=[-‐¬\u00ad]\n)\w")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-‐¬\u00ad]\n([^\W\d_]+)")


def rejoin(text: str) -> str:
    """The text with each word that was broken over a line made whole.

    A printer's hyphen goes, and a compound's stays. The text's own spelling elsewhere tells them apart.
    """
    broken = _BROKEN.findall(text) if _ANY.search(text) else []
    if not broken:
        return text
    words = Counter(_WORD.findall(_BROKEN.sub(" ", text).lower()))

    def evidence(first: str, second: str) -> int:
        """Above 0 for a compound, and below it for one word."""
        return words[f"{first}-{second}".lower()] - words[f"{first}{second}".lower()]

    votes = [evidence(*halves) for halves in broken]
    compounds, divided = sum(vote > 0 for vote in votes), sum(vote < 0 for vote in votes)
    only_compounds = compounds > 4 * divided + 2
    # Without hyphenation, a line ends inside a compound about as often as any word is one.
    by_chance = text.count("\n") * sum(n for word, n in words.items() if "-" in word) / (words.total() + 1)
    halves_needed = 1 if not divided and len(broken) <= 2 * by_chance else 2

    def whole(match: re.Match[str]) -> str:
        first, second = match.groups()
        of_words = sum(len(half) > 2 and half.lower() in words for half in (first, second)) >= halves_needed
        likely = only_compounds or of_words or (second[0].isupper() and not first.isupper())
        return f"{first}-{second}" if (evidence(first, second) or likely) > 0 else first + second

    return _BROKEN.sub(whole, text)
