"""Texts that are filed under two authors, and so cannot tell them apart.

Left in, such a text sets its authors' profiles against each other, and a third author wins.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from inkseam.reading.copies import MOST_SHARE, Overlap


def without_doubles(authors: Sequence[str], found: Iterable[Overlap]) -> tuple[list[int], dict[str, str]]:
    """Given each text's author: the texts to keep, and for each author the one whose profile they use.

    An author with nothing but doubles uses the profile of another who has them, and so ties with that one.
    """
    doubles, sharers = set(), defaultdict(set)
    for pair in found:
        for text, other, share in (
            (pair.first, pair.second, pair.first_share),
            (pair.second, pair.first, pair.second_share),
        ):
            if share >= MOST_SHARE and authors[text] != authors[other]:
                doubles.add(text)
                sharers[authors[text]].add(authors[other])

    distinct = {author for text, author in enumerate(authors) if text not in doubles}
    profiled, stand_ins = set(distinct), {}
    for author in sorted(set(authors)):
        stand_ins[author] = author if author in distinct else min(sharers[author] & profiled, default=author)
        profiled.add(stand_ins[author])
    whole = profiled - distinct
    return [text for text, author in enumerate(authors) if text not in doubles or author in whole], stand_ins
