"""The default detector: where does the hand change, if anywhere?"""

from itertools import pairwise
from pathlib import Path

import numpy as np

from inkseam.breaches.results import Border, Habit, Seam, Segment, Segmentation
from inkseam.reading.document import Document
from inkseam.text.paragraphs import paragraph_starts

THRESHOLDS = {"low": 0.8, "normal": 0.6, "high": 0.4}
SHORTEST = 200  # words


def false_alarm_rates() -> dict[str, float]:
    """The share of texts by one writer that each sensitivity may flag; nominal until weights are trained."""
    return {name: round(1 - threshold, 2) for name, threshold in THRESHOLDS.items()}


def detect(document: Document, sensitivity: str = "normal", weights: Path | None = None) -> Segmentation:
    """Compare the commonest words on the two sides of each paragraph start."""
    tokens, (start, end) = document.tokens, document.body
    if tokens.word_count < SHORTEST:
        return Segmentation("too-short", f"A change of hand cannot be seen in under {SHORTEST} words.")
    opens = paragraph_starts(document.text, tokens)
    edges = np.append(opens[:: len(opens) // 100 + 1], len(tokens))
    common = np.argsort(-tokens.counts, kind="stable")[:100]
    counts = np.array([tokens[a:b].counts[common] for a, b in pairwise(edges)])
    found = []
    for cut in range(1, len(counts)):
        a, b = counts[max(0, cut - 8) : cut].sum(0) + 0.5, counts[cut : cut + 8].sum(0) + 0.5
        gaps = (a / a.sum() - b / b.sum()) ** 2 / (a + b) * a.sum() * b.sum()
        habits = tuple(
            Habit(
                "word" if tokens.vocabulary.is_word[common[i]] else "mark",
                tokens.vocabulary[common[i]],
                round(float(1000 * a[i] / a.sum()), 1),
                round(float(1000 * b[i] / b.sum()), 1),
            )
            for i in np.argsort(-gaps, kind="stable")[:6]
        )
        early, at, late = tokens.starts[edges[cut - 1 : cut + 2].clip(0, len(tokens) - 1)].tolist()
        evidence = round(float(gaps.mean() ** 2 / (gaps.mean() ** 2 + 9)), 3)
        found.append(Border(at, evidence, early, late, bool(min(a.sum(), b.sum()) < 2000), habits))
    levels = [0.0, *(border.probability or 0 for border in found), 0.0]
    peaks = [(b, levels[i + 1]) for i, b in enumerate(found) if levels[i] < levels[i + 1] >= levels[i + 2]]
    borders = tuple(border for border, level in peaks if level >= THRESHOLDS[sensitivity])
    spans = pairwise([start, *(border.offset for border in borders), end])
    segments = tuple(
        Segment(a, b, hand, tokens[slice(*np.searchsorted(tokens.starts, [a, b]))].word_count)
        for hand, (a, b) in enumerate(spans)
    )
    curly, straight = document.text.find("“", start, end), document.text.rfind('"', start, end)
    return Segmentation(
        "breaches" if borders else "no-breach",
        probability=max(levels),
        borders=borders,
        segments=segments,
        candidates=tuple(border for border, level in peaks if 0.1 < level < THRESHOLDS[sensitivity]),
        curve=tuple((border.offset, border.probability or 0) for border in found),
        seams=(Seam(curly, "quotation marks", "straight", "curly"),) if 0 <= straight < curly else (),
    )
