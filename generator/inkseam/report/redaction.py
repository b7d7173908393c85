"""What a report may quote. Every piece of a text on its way to the site passes through a `Screen`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from inkseam.attribution.results import Clue
from inkseam.breaches.results import Habit
from inkseam.features.table import frequency_table
from inkseam.reading.document import Document
from inkseam.settings import Selection
from inkseam.text.arrays import Indices, Keys, code_points

# Without text, a word is shown only if it is common by all of these tests, and no name.
COMMONEST = 500
COMMONEST_WITHOUT_CAPITALS = 50  # in scripts, or lower-cased texts, where no capital marks a name
MOST_LOWER_CASE = 0.995  # of all uses; texts with more have lost their capitals
FEWEST_USES = 20
LEAST_SPREAD = 0.25  # of the documents
LEAST_LOWER_CASE = 0.3  # of its uses
LONGEST_PHRASE = 2


@dataclass(frozen=True)
class Screen:
    common: frozenset[str] | None = None  # None lets everything through
    headings: bool = False

    @property
    def open(self) -> bool:
        return self.common is None

    def quote(self, document: Document, start: int, end: int) -> str:
        """A span of the text, of the same length in a browser as here."""
        return document.text[start:end].replace("\r", " ").replace("\0", " ") if self.open else ""

    def heading(self, title: str) -> str:
        return title if self.open or self.headings else ""

    def shows(self, label: str, family: str = "words") -> bool:
        if self.common is None or family == "word-lengths":
            return True
        if family == "word-endings":
            return f"{label} " in self._spaced
        if family == "char-4grams":  # a space in it must fall where a shown word starts or ends
            pieces = f"\0{label}\0".replace(" ", " \0 ").split("\0")
            return label.count(" ") <= LONGEST_PHRASE and all(piece in self._spaced for piece in pieces)
        return label in self.common or _is_phrase_of(self.common, label)

    def labels(self, features: Sequence[str], family: str = "words") -> list[str | None]:
        """The features, with None in place of each that is withheld."""
        return [label if self.shows(label, family) else None for label in features]

    def result[Result](self, found: Result) -> Result:
        """Any result, without the clues and habits that are withheld, however deep they lie."""
        inner: Any = found
        if self.open:
            return found
        if isinstance(found, tuple):
            inner = tuple(self.result(one) for one in found if not self._withholds(one))
        elif is_dataclass(found):
            inner = replace(inner, **{f.name: self.result(getattr(found, f.name)) for f in fields(found)})
        return inner

    def _withholds(self, one: object) -> bool:
        of_words = isinstance(one, Clue) or (isinstance(one, Habit) and one.kind != "measure")
        return of_words and not self.shows(one.label)  # type: ignore[attr-defined]

    @cached_property
    def _spaced(self) -> str:
        return "".join(f" {word} \0" for word in self.common or ())


def _is_phrase_of(common: frozenset[str], label: str) -> bool:
    words = [piece for piece in label.split() if any(map(str.isalnum, piece))]
    return len(words) <= LONGEST_PHRASE and common.issuperset(words)


def screen_for(documents: Sequence[Document], text: bool, publish: Collection[str] = ()) -> Screen:
    """An open screen, or without `text` one for the common function words of the documents' language."""
    if text:
        return Screen()
    from stopwordsiso import stopwords

    common = _common_words(documents)
    # However common, any other word may be a name typed in lower case, or give the subject away.
    listed = common if "vocabulary" in publish else common & stopwords(documents[0].language)
    return Screen(listed, "headings" in publish)


def _common_words(documents: Sequence[Document]) -> frozenset[str]:
    table = frequency_table([document.tokens for document in documents], Selection(top=COMMONEST))
    lower = sum(_lower_case_uses(document, table.keys) for document in documents)
    uses = table.counts.sum(0)
    spread = (table.counts > 0).sum(0) >= max(LEAST_SPREAD * len(documents), min(2, len(documents)))
    lower_cased = np.sum(lower) > MOST_LOWER_CASE * uses.sum()
    unnamed = [
        rank < COMMONEST_WITHOUT_CAPITALS
        if lower_cased or word == word.upper()
        else share >= LEAST_LOWER_CASE or word == "i"
        for rank, (word, share) in enumerate(zip(table.features, lower / uses, strict=True))
    ]
    kept = np.flatnonzero(spread & (uses >= FEWEST_USES) & np.array(unnamed, bool))
    return frozenset(table.features[column] for column in kept)


def _lower_case_uses(document: Document, keys: Keys) -> Indices:
    tokens, vocabulary = document.tokens, document.tokens.vocabulary
    columns = vocabulary.columns(keys).take(tokens.ids)
    as_counted = (
        code_points(document.text).take(tokens.starts) == vocabulary.codes[vocabulary.starts][tokens.ids]
    )
    return np.bincount(columns[as_counted & (columns >= 0)], minlength=len(keys))
