"""Metadata that goes so closely with the author that it may explain the clusters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from inkseam.reading.document import Document, Notice

CLOSE = 0.8
_NUMBER = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(?:-\d\d-\d\d)?")  # a date counts as its year
_BOOKKEEPING = re.compile(r"(.*[\W_])?(id|no|nr|number|index|row|file|url)\W*|#")
_THE_AUTHOR_AGAIN = re.compile(
    r"author.*|((first|last|full|sur|fore|user|screen|display|sender|account)[\W_]?)?name"
    r"|sender|from|user|account|handle|e-?mail([\W_]?address)?"
)


def check(documents: Sequence[Document]) -> Iterator[Notice]:
    columns: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for document in documents:
        for column, value in document.metadata.items():
            if document.author:
                columns[column][document.author].append(value.casefold())
    for column, by_author in columns.items():
        if _BOOKKEEPING.fullmatch(column) or _THE_AUTHOR_AGAIN.fullmatch(column):
            continue
        if closeness(list(by_author.values())) >= CLOSE:
            yield Notice(
                "confound",
                f"The column '{column}' goes closely with the author, so it may explain the clusters.",
                f"Add texts by different authors with the same {column}, or compare only texts alike in it.",
            )


def closeness(groups: list[list[str]]) -> float:
    """1 where each author's texts agree in a value that sets the authors apart, and about 0 by chance.

    It is one minus the ratio of two mean differences: between texts by one author, and by different ones.
    """
    everything = [value for group in groups for value in group]
    pairs_within = sum(len(group) * (len(group) - 1) // 2 for group in groups)
    pairs_across = len(everything) * (len(everything) - 1) // 2 - pairs_within
    if sum(len(group) > 1 for group in groups) < 2:
        return 0.0
    differences = _squared_gaps if all(map(_NUMBER.fullmatch, everything)) else _unequal_pairs
    within = sum(map(differences, groups))
    across = differences(everything) - within
    return 1 - (within / pairs_within) / (across / pairs_across) if across > 1e-9 else 0.0


def _unequal_pairs(values: Iterable[str]) -> float:
    counts = Counter(values)
    return (counts.total() ** 2 - sum(count**2 for count in counts.values())) / 2


def _squared_gaps(values: Iterable[str]) -> float:
    """The sum of squared differences over all pairs."""
    numbers = [float(number[1]) for value in values if (number := _NUMBER.fullmatch(value))]
    mean = fmean(numbers)
    return len(numbers) * sum((number - mean) ** 2 for number in numbers)
