"""A window of sentences, and Khan's score for how far two windows agree."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from inkseam.breaches.khan.sentences import Sentences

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


@dataclass(frozen=True)
class Window:
    found: Sentences
    first: int
    last: int  # the sentence after it
    commonest: tuple[int, ...]  # an item for each of `WEIGHTS`

    def count(self, places: list[int]) -> int:
        return bisect_left(places, self.last) - bisect_left(places, self.first)

    def feeling(self, feature: str) -> str | None:
        """The list with the most hits, or None for neutral: no hit, or a tie."""
        feeling, most = None, 0
        for name, places in self.found.places[feature].items():
            if (hits := self.count(places)) >= most:
                feeling, most = name if hits > most else None, hits
        return feeling

    @property
    def words(self) -> int:
        return self.found.words[self.last] - self.found.words[self.first]

    @property
    def ratio(self) -> float:
        return (self.found.characters[self.last] - self.found.characters[self.first]) / self.words

    @property
    def index(self) -> float:
        return (self.found.commonness[self.last] - self.found.commonness[self.first]) ** (1 / self.words)


def growing(found: Sentences, first: int) -> Iterator[tuple[int, ...]]:
    """The commonest items of the window from `first`, after each sentence. An item leads until overtaken."""
    items, counts, edges, cell = found.items, found.counts, found.edges, first * len(WEIGHTS)
    tallies, leaders = [{-1: 0} for _ in WEIGHTS], [-1] * len(WEIGHTS)
    for _ in range(first, len(found)):
        for feature, tally in enumerate(tallies):
            best = leader = leaders[feature]
            most, seen = tally[leader], tally.get
            for at in range(edges[cell], edges[cell + 1]):
                item = items[at]
                tally[item] = count = seen(item, 0) + counts[at]
                if count > most:
                    best, most = item, count
            if tally[leader] < most:
                leaders[feature] = best
            cell += 1
        yield tuple(leaders)


def window(found: Sentences, first: int, last: int) -> Window:
    return Window(found, first, last, next(islice(growing(found, first), last - first - 1, None)))


def agreement(a: Window, b: Window, thresholds: Thresholds) -> dict[str, float]:
    """What each feature adds to the score: 0 where the windows disagree. `b` is the shorter."""
    scores = {
        feature: weight * (ours == theirs)
        for (feature, weight), ours, theirs in zip(WEIGHTS.items(), a.commonest, b.commonest, strict=True)
    }
    for edge, tags in a.found.edge_tags.items():
        tags, places = tags[b.first : b.last], a.found.places[edge]
        matches = sum(min(tags.count(tag), a.count(places[tag])) for tag in set(tags))
        scores[f"tags that {edge} sentences"] = EDGE_TAG * matches
    scores["characters per space"] = CLOSE_FIGURE * (abs(a.ratio - b.ratio) <= thresholds.ratio)
    scores["common-word index"] = CLOSE_FIGURE * (abs(a.index - b.index) <= thresholds.index)
    for feature, (shared, neutral) in FEELINGS.items():
        feeling = a.feeling(feature)
        scores[feature] = (shared if feeling else neutral) * (feeling == b.feeling(feature))
    return scores
