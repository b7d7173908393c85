"""Each author's profile in one language: words, habits, neighbours and works."""

from dataclasses import dataclass

import numpy as np

from inkseam.features.table import Table
from inkseam.report.languages import Language
from inkseam.report.links import Record
from inkseam.report.plain import chart
from inkseam.similarity.profiles import leanings, oddness
from inkseam.text.arrays import Floats

NEAREST = 8
TRAITS = {"words": 10, "word-pairs": 5, "punctuation": 3}  # shown in each direction
LEAST_GAP = 0.1  # of the higher rate
LONGEST_CHARTED = 20  # letters
SENTENCE_ENDS = tuple(".!?。؟।")


@dataclass(frozen=True, eq=False)
class _Rates:
    """One family of features, author by author."""

    labels: list[str | None]
    own: Floats  # authors x features, per 1,000
    others: Floats  # the mean of the other authors
    leanings: dict[str, Floats]


def profiles(language: Language) -> dict[str, Record]:
    names, settings = list(language.authors), language.settings
    if not names:
        return {}
    distances = language.similarity.comparison.between_authors(settings.features, settings.measure)
    odd = oddness(language.tables[settings.features], language.authors, settings.measure)
    rates = {family: _rates(language, family) for family in (*TRAITS, "word-lengths")}
    return {
        name: {
            "language": language.tag,
            "alone": len(names) == 1,
            "nearest": [
                {
                    **language.links.authors[names[other]],
                    "distance": round(float(distances[number, other]), 4),
                }
                for other in np.argsort(distances[number], kind="stable")[: NEAREST + 1].tolist()
                if other != number
            ],
            "traits": {family: _traits(rates[family], name, number, size) for family, size in TRAITS.items()},
            "habits": {side: _habits(rates, side, number) for side in ("own", "others")},
            "works": [_work(language, row, odd.get(row)) for row in language.authors[name]],
            "curve": _curve(language, name, rates["word-lengths"], number),
        }
        for number, name in enumerate(names)
    }


def _rates(language: Language, family: str) -> _Rates:
    table: Table = language.tables[family]
    own = 10 * table.pooled(language.authors.values()).percentages
    others = np.maximum(own.sum(0) - own, 0) / max(len(own) - 1, 1)
    return _Rates(
        language.screen.labels(table.features, family), own, others, leanings(table, language.authors)
    )


def _traits(rates: _Rates, name: str, number: int, size: int) -> Record:
    def leading(sign: int) -> list[Record]:
        lean = sign * rates.leanings[name]
        telling = (lean > 0) & (sign * (own - others) > LEAST_GAP * np.maximum(own, others))
        order = [c for c in np.argsort(-lean, kind="stable").tolist() if telling[c] and rates.labels[c]]
        return [
            {"label": rates.labels[c], "own": float(own[c]), "others": float(others[c])} for c in order[:size]
        ]

    own, others = rates.own[number].round(3), rates.others[number].round(3)
    return {"more": leading(1), "less": leading(-1)}


def _habits(rates: dict[str, _Rates], side: str, number: int) -> Record:
    def by_label(family: str) -> dict[str, float]:
        values = getattr(rates[family], side)[number].tolist()
        return {label: rate for label, rate in zip(rates[family].labels, values, strict=True) if label}

    marks, lengths = by_label("punctuation"), by_label("word-lengths")
    ends, words = sum(marks.get(mark, 0) for mark in SENTENCE_ENDS), sum(lengths.values())
    return {
        "word_length": sum(int(length) * rate for length, rate in lengths.items()) / words if words else None,
        "sentence_length": 1000 / ends if ends else None,
    }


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

    def shares(values: Floats) -> list[float]:
        return [round(float(values[lengths == n].sum()) / 10, 3) for n in range(1, LONGEST_CHARTED + 1)]

    series = [{"name": name, "shares": shares(rates.own[number])}]
    if len(rates.own) > 1:
        series.append({"name": "The other authors", "shares": shares(rates.others[number])})
    return chart(
        "word-lengths", f"{language.suffix}/{language.links.authors[name]['slug']}", name, series=series
    )
