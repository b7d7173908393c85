"""A window of sentences, and Khan's score for how far two windows agree."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from inkseam.breaches.khan.sentences import Sentence

WEIGHTS = {
    "commonest tag": 2.0,
    "commonest pair of tags": 2.0,
    "commonest word": 1.5,
    "commonest letter or digit": 1.0,
    "commonest other character": 1.0,
}
FEELINGS = {"mood": (0.8, 0.5), "attitude": (0.6, 0.35)}  # when they agree, and when both are neutral
EDGE_TAG = 0.15
CLOSE_FIGURE = 0.6


@dataclass(frozen=True)
class Thresholds:
    merge: float  # the least score at which two windows become one
    ratio: float  # the gap in characters per space that still counts as agreement
    index: float  # the same for the common-word index
    words: int = 0  # not in the paper: a shorter window always grows, as its commonest items are chance


class Window:
    """Running totals, so that growing by a sentence costs the same however large the window is."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.tallies: dict[str, Counter[str]] = {feature: Counter() for feature in (*WEIGHTS, *FEELINGS)}
        self.commonest = dict.fromkeys(self.tallies, "")
        self.first_tags: Counter[str] = Counter()
        self.last_tags: Counter[str] = Counter()
        self.words = self.characters = self.commonness = 0
        self.grow(sentences)

    def grow(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            for feature, items in sentence.items.items():
                tally = self.tallies[feature]
                tally.update(items)
                self.commonest[feature] = max([self.commonest[feature], *items], key=tally.__getitem__)
            self.first_tags[sentence.first_tag] += 1
            self.last_tags[sentence.last_tag] += 1
            self.words += sentence.words
            self.characters += sentence.characters
            self.commonness += sentence.commonness

    def feeling(self, feature: str) -> str | None:
        """The list with the most hits, or None for neutral: no hit, or a tie."""
        (name, most), (_, second), *_ = [*self.tallies[feature].most_common(2), ("", 0), ("", 0)]
        return name if most > second else None

    @property
    def ratio(self) -> float:
        return self.characters / self.words

    @property
    def index(self) -> float:
        return self.commonness ** (1 / self.words)


def agreement(a: Window, b: Window, thresholds: Thresholds) -> dict[str, float]:
    """What each feature adds to the score: 0 where the windows disagree."""
    scores = {
        feature: WEIGHTS[feature] * (a.commonest[feature] == b.commonest[feature]) for feature in WEIGHTS
    }
    scores["tags that start sentences"] = EDGE_TAG * (b.first_tags & a.first_tags).total()
    scores["tags that end sentences"] = EDGE_TAG * (b.last_tags & a.last_tags).total()
    scores["characters per space"] = CLOSE_FIGURE * (abs(a.ratio - b.ratio) <= thresholds.ratio)
    scores["common-word index"] = CLOSE_FIGURE * (abs(a.index - b.index) <= thresholds.index)
    for feature, (shared, neutral) in FEELINGS.items():
        feeling = a.feeling(feature)
        scores[feature] = (shared if feeling else neutral) * (feeling == b.feeling(feature))
    return scores
