"""The library's works as runs of paragraphs, kind by kind."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from inkseam.reading.files import from_text
from inkseam.text.arrays import Indices, Keys, firsts
from inkseam.text.paragraphs import paragraph_starts
from inkseam.text.sentences import sentence_starts
from inkseam.text.tokens import tokenise
from training.library import Library, Work

FOLDS = 3
LONG_PARAGRAPH = 250  # tokens; a longer one is cut at a sentence's end, so that short excerpts can be made


@dataclass(frozen=True, eq=False)
class Text:
    paragraphs: list[str]
    before: Indices  # tokens before each paragraph, and lastly in all

    @property
    def size(self) -> int:
        return int(self.before[-1])


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    language: str
    fold: int  # the model of this number does not learn from it
    authors: Mapping[str, Sequence[Text]]

    @cached_property
    def size(self) -> int:
        return sum(text.size for own in self.authors.values() for text in own)

    @cached_property
    def forms(self) -> Keys:
        """Its words and marks, first those that the most authors use."""
        samples = (
            "\n".join(p for text in own for p in text.paragraphs[:300]) for own in self.authors.values()
        )
        vocabularies = [tokenise(sample, self.language) for sample in samples]
        keys, form = np.unique(np.concatenate([t.vocabulary.keys for t in vocabularies]), return_inverse=True)
        spread = np.bincount(form, np.concatenate([tokens.counts**0.2 for tokens in vocabularies]))
        return keys[np.argsort(-spread, kind="stable")]


def read(library: Library) -> list[Kind]:
    """Kinds of one genre, as named after the first hyphen, go to different folds."""
    kinds = []
    for number, name in enumerate(sorted(library, key=lambda name: name.partition("-")[::-1])):
        samples = (from_text(own[0].text()[:20_000]).language for own in library[name].values())
        language = Counter(samples).most_common(1)[0][0]
        authors = {author: _texts(own, language) for author, own in library[name].items()}
        kinds.append(Kind(name, language, number % FOLDS, {a: own for a, own in authors.items() if own}))
    return [kind for kind in kinds if len(kind.authors) > 1]


def _texts(works: Sequence[Work], language: str) -> list[Text]:
    return [text for work in works if (text := divided(work.text(), language)).size >= 200]


def divided(text: str, language: str) -> Text:
    tokens = tokenise(text, language)
    paragraphs, sentences = paragraph_starts(text, tokens), sentence_starts(text, tokens)
    within = np.searchsorted(paragraphs, sentences, "right") - 1
    steps = (sentences - paragraphs[within]) // LONG_PARAGRAPH
    starts = np.union1d(paragraphs, sentences[firsts(steps) & (steps > 0)])
    edges = [0, *tokens.starts[starts[1:]].tolist(), len(text)]
    return Text([" ".join(text[a:b].split()) for a, b in pairwise(edges)], np.append(starts, len(tokens)))
