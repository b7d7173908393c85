"""Hyphens at the ends of printed lines."""

import re
from collections import Counter
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BREAK = re.compile(r"\n(?<=[^\W\d_][-‐¬\u00ad]\n)(?=[^\W\d_])")
_LETTERS = re.compile(r"[^\W\d_]*")
LONGEST_HALF = 60


def rejoin(text: str) -> str:
    """The text with each word that was broken over a line made whole.

    A printer's hyphen goes, and a compound's stays. The text's own spelling elsewhere tells them apart.
    """
    pieces = _BREAK.split(text)
    if len(pieces) == 1:
        return text
    pieces[:-1] = [piece[:-1] for piece in pieces[:-1]]
    broken = [(_letters(a[:-LONGEST_HALF:-1])[::-1], _letters(b)) for a, b in pairwise(pieces)]
    words: Counter[str] = Counter()
    for chunk, count in Counter("0".join(pieces).lower().split()).items():
        for word in [chunk] if chunk.isalpha() else _WORD.findall(chunk) if "0" not in chunk else []:
            words[word] += count

    def evidence(first: str, second: str) -> int:
        """Above 0 for a compound, and below it for one word."""
        return words[f"{first}-{second}".lower()] - words[f"{first}{second}".lower()]

    votes = [evidence(*halves) for halves in broken]
    compounds, divided = sum(vote > 0 for vote in votes), sum(vote < 0 for vote in votes)
    only_compounds = compounds > 4 * divided + 2
    # Without hyphenation, a line ends inside a compound about as often as any word is one.
    by_chance = text.count("\n") * sum(n for word, n in words.items() if "-" in word) / (words.total() + 1)
    halves_needed = 1 if not divided and len(broken) <= 2 * by_chance else 2

    def joint(first: str, second: str) -> str:
        of_words = sum(len(half) > 2 and half.lower() in words for half in (first, second)) >= halves_needed
        likely = only_compounds or of_words or (second[0].isupper() and not first.isupper())
        return "-" if (evidence(first, second) or likely) > 0 else ""

    return pieces[0] + "".join(
        joint(*halves) + piece for halves, piece in zip(broken, pieces[1:], strict=True)
    )


def _letters(text: str) -> str:
    """Those that the text starts with."""
    return found[0] if (found := _LETTERS.match(text)) else ""
