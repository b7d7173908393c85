"""Each author's profile in one language: words, habits, neighbours and works."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from inkseam.features.table import Table
from inkseam.reading.document import Document
from inkseam.report.languages import Language
from inkseam.report.links import Record
from inkseam.report.plain import chart, rounded
from inkseam.similarity.profiles import leanings, nearest_groups, oddness
from inkseam.text.arrays import Floats, Mask

NEAREST = 8
TRAITS = {"words": 10, "word-pairs": 5, "punctuation": 3}  # shown in each direction
LEAST_GAP = 0.1  # of the higher rate
LONGEST_CHARTED = 20  # letters


@dataclass(frozen=True, eq=False)
class _Rates:
    """One family of features, author by author."""

    labels: list[str | None]
    shown: Mask
    own: Floats  # authors x features, per 1,000
    others: Floats  # the mean of the other authors


def profiles(language: Language) -> dict[str, Record]:
    names, settings, table = (
        list(language.authors),
        language.settings,
        language.tables[language.settings.features],
    )
    if not names:
        return {}
    nearest = nearest_groups(table, language.authors, settings.measure, NEAREST)
    odd = oddness(table, language.authors, settings.measure)
    traits = {family: _traits(language, family, size) for family, size in TRAITS.items()}
    lengths = _rates(language, "word-lengths")
    habits = _habits(language, lengths)
    return {
        name: {
            "language": language.tag,
            "alone": len(names) == 1,
            "nearest": [
                {**language.links.authors[names[other]], "distance": round(distance, 4)}
                for other, distance in nearest[number]
            ],
            "traits": {family: found[number] for family, found in traits.items()},
            "habits": habits[number],
            "works": [_work(language, row, odd.get(row)) for row in language.authors[name]],
            "curve": _curve(language, name, lengths, number),
        }
        for number, name in enumerate(names)
    }


def _rates(language: Language, family: str) -> _Rates:
    table: Table = language.tables[family]
    own = 10 * table.pooled(language.authors.values()).percentages
    others = np.maximum(own.sum(0) - own, 0) / max(len(own) - 1, 1)
    labels = language.screen.labels(table.features, family)
    return _Rates(labels, np.array([bool(label) for label in labels], bool), own, others)


def _traits(language: Language, family: str, size: int) -> list[Record]:
    """For each author, the features used most steadily more than by the others, and less."""

    def leading(lean: Floats, own: Floats, others: Floats, sign: int) -> list[Record]:
        apart = sign * (own - others) > LEAST_GAP * np.maximum(own, others)
        telling = np.flatnonzero((sign * lean > 0) & apart & rates.shown)
        order = telling[np.argsort(-sign * lean[telling], kind="stable")[:size]].tolist()
        return [{"label": rates.labels[c], "own": float(own[c]), "others": float(others[c])} for c in order]

    rates, leans = _rates(language, family), leanings(language.tables[family], language.authors)
    return [
        {"more": leading(*author, 1), "less": leading(*author, -1)}
        for author in zip(leans.values(), rates.own.round(3), rates.others.round(3), strict=True)
    ]


def _habits(language: Language, lengths: _Rates) -> list[Record]:
    """For each author, the mean lengths of words and sentences, and those of the other authors."""

    def means(rates: Floats, sentences: float) -> Record:
        return {
            "word_length": float(rates @ letters / rates.sum()) if rates.any() else None,
            "sentence_length": 1 / sentences if sentences > 0 else None,
        }

    letters = np.array([int(label or 0) for label in lengths.labels], int)
    own = [
        _sentences_per_word([language.documents[row] for row in rows]) for rows in language.authors.values()
    ]
    total, punctuated = sum(own), sum(map(bool, own))
    others = [(total - rate) / max(punctuated - bool(rate), 1) for rate in own]
    return [
        {"own": means(lengths.own[n], own[n]), "others": means(lengths.others[n], others[n])}
        for n in range(len(own))
    ]


def _sentences_per_word(documents: list[Document]) -> float:
    """0 for texts that do not mark their sentences."""
    inner = sum(len(document.sentences) for document in documents)
    return inner and (inner + len(documents)) / sum(document.tokens.word_count for document in documents)


def _work(language: Language, row: int, distance: float | None) -> Record:
    document, nearest = language.documents[row], language.nearest_known(row)
    return {
        **language.link(row),
        "words": document.tokens.word_count,
        "distance": None if distance is None else round(distance, 4),
        "nearest": nearest,
        "strays": distance is not None and nearest is not None and nearest["author"] != document.author,
    }


def _curve(language: Language, name: str, rates: _Rates, number: int) -> Record:
    lengths = np.array([int(label or 0) for label in rates.labels], int)

    def shares(values: Floats) -> Any:
        return rounded(np.bincount(lengths, values, LONGEST_CHARTED + 1)[1 : LONGEST_CHARTED + 1] / 10, 3)

    series = [{"name": name, "shares": shares(rates.own[number])}]
    if len(rates.own) > 1:
        series.append({"name": "The other authors", "shares": shares(rates.others[number])})
    return chart(
        "word-lengths", f"{language.suffix}/{language.links.authors[name]['slug']}", name, series=series
    )
