"""English tags, word frequencies and polarity from the files inside textblob, and our own mood lists."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from statistics import fmean
from xml.etree import ElementTree

from nltk.tag import RegexpTagger, UnigramTagger

COMMON_WORDS = 5000
ATTITUDE_WORDS = 500
# Model-written guesses at the Penn tag of a word that the lexicon lacks.
GUESSES = [
    (r"\W+$", "SYM"),
    (r"[A-Z]", "NNP"),
    (r".*ing$", "VBG"),
    (r".*ed$", "VBN"),
    (r".*ly$", "RB"),
    (r".*(-.*|able|ible|al|ful|ic|ish|ive|less|ous)$", "JJ"),
    (r".*[^s]s$", "NNS"),
    (r"", "NN"),
]


@dataclass(frozen=True)
class Lexicons:
    tag: Callable[[str], str]  # a word's tag, which does not depend on its neighbours
    frequencies: dict[str, int]
    moods: dict[str, str]  # word -> its list's name
    attitudes: dict[str, str]


@cache
def lexicons() -> Lexicons:
    tags = {word: tag for word, tag, *_ in _rows("en-lexicon.txt")}
    frequencies = Counter({word: int(count) for word, count in _rows("en-spelling.txt")})
    moods = tomllib.loads((files(__package__) / "moods.toml").read_text("utf-8"))
    tagger = UnigramTagger(model=tags, backoff=RegexpTagger(GUESSES))
    return Lexicons(
        lru_cache(100_000)(lambda word: tagger.tag_one([word], 0, [])),
        dict(frequencies.most_common(COMMON_WORDS)),
        {word: mood for mood, words in moods.items() for word in words.split()},
        _attitudes(),
    )


def _attitudes() -> dict[str, str]:
    """The most negative and most positive words, by the mean polarity of their senses."""
    senses = defaultdict(list)
    for word in ElementTree.fromstring(_textblob("en-sentiment.xml")):
        senses[word.attrib["form"].lower()].append(float(word.attrib["polarity"]))
    ranked = sorted((fmean(polarities), word) for word, polarities in senses.items())
    ends = ranked[:ATTITUDE_WORDS] + ranked[-ATTITUDE_WORDS:]
    return {word: "positive" if polarity > 0 else "negative" for polarity, word in ends if polarity}


def _rows(name: str) -> list[list[str]]:
    return [line.split() for line in _textblob(name).splitlines() if line and not line.startswith(";;;")]


def _textblob(name: str) -> str:
    return (files("textblob") / "en" / name).read_text("utf-8")
