"""A document's sections: whose each seems to be, and how alike they are."""

from collections.abc import Sequence

import numpy as np

from inkseam.attribution.results import Passage
from inkseam.breaches.results import Segment
from inkseam.reading.document import Document
from inkseam.reading.sections import Section
from inkseam.report.languages import Language
from inkseam.report.links import Record
from inkseam.report.places import Places
from inkseam.report.plain import chart, rounded
from inkseam.report.verdicts import outcome
from inkseam.similarity.measures import among
from inkseam.text.arrays import Floats, Keys

LEAST_SHARE = 0.1  # of a section, for a hand to be listed with it
WORDS = 200  # the commonest, by which sections are compared
FEWEST_COMPARED = 4  # fewer give no norm to compare them by
MOST_COMPARED = 120  # past this, neighbours are pooled


def section_records(
    sections: Sequence[Section], judged: Sequence[Passage], segments: Sequence[Segment], places: Places
) -> list[Record]:
    verdicts = {passage.start: outcome(passage) for passage in judged}
    return [
        {
            "heading": places.screen.heading(section.title),
            "start": section.start,
            "end": section.end,
            "word": places.word(section.start),
            "words": places.word(section.end) - places.word(section.start),
            "hands": _hands(section, segments),
            "verdict": verdicts.get(section.start),
        }
        for section in sections
    ]


def section_chart(language: Language, row: int, sections: Sequence[Record]) -> Record | None:
    if len(sections) < FEWEST_COMPARED:
        return None
    document, step = language.documents[row], -(-len(sections) // MOST_COMPARED)
    shown, keys = sections[::step], language.tables["words"].keys[:WORDS]
    distances = among(rates(document, [s["start"] for s in shown], keys), language.settings.measure)
    return chart(
        "sections",
        f"/{language.link(row)['slug']}",
        document.title,
        f"Each row pools {step} sections, from the one that it names." if step > 1 else "",
        rows=[
            {"number": 1 + step * at, "heading": section["heading"], "start": section["start"]}
            for at, section in enumerate(shown)
        ],
        distances=[rounded(line[:at], 3) for at, line in enumerate(distances)],  # below the diagonal
    )


def rates(document: Document, starts: Sequence[int], keys: Keys) -> Floats:
    """Stretches x keys: each word's percentage of the words from one start to the next."""
    tokens = document.tokens
    columns = tokens.vocabulary.columns(keys) + 2  # after the marks in 0, and the other words in 1
    columns[~tokens.vocabulary.is_word] = 0
    stretches = np.split(columns.take(tokens.ids), tokens.starts.searchsorted(starts))[1:]
    counts = np.array([np.bincount(stretch, minlength=len(keys) + 2)[1:] for stretch in stretches])
    return 100 * counts[:, 1:] / np.maximum(counts.sum(1, keepdims=True), 1)


def _hands(section: Section, segments: Sequence[Segment]) -> list[int]:
    shares: dict[int, int] = {}
    for segment in segments:
        if (shared := min(section.end, segment.end) - max(section.start, segment.start)) > 0:
            shares[segment.hand] = shares.get(segment.hand, 0) + shared
    return [hand for hand, shared in shares.items() if shared >= LEAST_SHARE * (section.end - section.start)]
