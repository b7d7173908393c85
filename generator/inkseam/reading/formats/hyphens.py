"""Hyphens at the ends of printed lines."""

import re
from collections import Counter

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-‐¬\u00ad]\n([^\W\d_]+)")


def rejoin(text: str) -> str:
    """The text with each word that was broken over a line made whole.

    A printer's hyphen goes, and a compound's stays. The text's own spelling elsewhere tells them apart.
    """
    broken = _BROKEN.findall(text) if any(f"{hyphen}\n" in text for hyphen in "-‐¬\u00ad") else []
    if not broken:
        return text
    words = Counter(_WORD.findall(_BROKEN.sub(" ", text).lower()))

    def evidence(first: str, second: str) -> int:
        """Above 0 for a compound, and below it for one word."""
        return words[f"{first}-{second}".lower()] - words[f"{first}{second}".lower()]

    votes = [evidence(*halves) for halves in broken]
    only_compounds = sum(vote > 0 for vote in votes) > 4 * sum(vote < 0 for vote in votes)

    def whole(match: re.Match[str]) -> str:
        first, second = match.groups()
        two_words = all(len(half) > 2 and half.lower() in words for half in (first, second))
        likely = only_compounds or two_words or (second[0].isupper() and not first.isupper())
        return f"{first}-{second}" if (evidence(first, second) or likely) > 0 else first + second

    return _BROKEN.sub(whole, text)
