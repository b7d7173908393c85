"""Texts that are filed under two authors, and so cannot tell them apart.

Left in twice, such a text sets its authors' profiles against each other, and a third author wins.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inkseam.attribution.discriminant.decisions import FEWEST_KNOWN
from inkseam.reading.copies import MOST_SHARE, Overlap
from inkseam.reading.document import Document


@dataclass(frozen=True)
class Doubles:
    left_out: frozenset[str]  # paths
    doubtful: frozenset[str]  # authors whose profile rests on doubles, and who are therefore never named
    stand_ins: dict[str, str]  # for an author with no text left, the one whose profile they share


def doubles_among(known: Sequence[Document], found: Iterable[Overlap]) -> Doubles:
    """A double is left out, unless its author has too little else. Then the texts that repeat it are."""
    repeated_in = defaultdict(list)
    for pair in found:
        first, second = known[pair.first], known[pair.second]
        for text, other, share in (first, second, pair.first_share), (second, first, pair.second_share):
            if share >= MOST_SHARE and text.author != other.author:
                repeated_in[text].append(other)

    own_words: Counter[str | None] = Counter()
    for text in known:
        own_words[text.author] += 0 if text in repeated_in else text.tokens.word_count
    keeper_of: dict[Document, str] = {}  # for each text that gave way
    kept: set[Document] = set()
    for text in sorted(repeated_in, key=lambda text: (text.author, text.path)):
        if keepers := [other.author or "" for other in repeated_in[text] if other in kept]:
            keeper_of[text] = keepers[0]
        elif text not in keeper_of and own_words[text.author] < FEWEST_KNOWN:
            kept.add(text)
            keeper_of |= dict.fromkeys(repeated_in[text], text.author or "")

    left_out = (repeated_in.keys() | keeper_of.keys()) - kept
    remaining = {text.author for text in known if text not in left_out}
    return Doubles(
        frozenset(text.path for text in left_out),
        frozenset(text.author or "" for text in kept),
        {text.author or "": keeper for text, keeper in keeper_of.items() if text.author not in remaining},
    )
