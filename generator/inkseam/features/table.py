"""The frequency table: texts by their commonest features."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from inkseam.errors import InkseamError
from inkseam.features.counts import Batch, Counts, count, leaders, matrix, pool, spread
from inkseam.features.families import FAMILIES, Occurrences
from inkseam.features.pronouns import pronouns
from inkseam.runtime.workers import each
from inkseam.settings import Selection
from inkseam.text.arrays import Floats, Indices, Keys, firsts, locate, slots
from inkseam.text.tokens import Tokens, tokenise
from inkseam.text.vocabulary import keys_of

Family = Callable[[Tokens], Occurrences]
BATCH = 50_000  # tokens


@dataclass(frozen=True, eq=False)
class Table:
    features: tuple[str, ...]  # from the commonest down
    keys: Keys
    counts: Indices  # texts x features, of a narrow type: widen them for arithmetic
    totals: Indices  # each text's features of this family, listed or not; for punctuation, its words

    @property
    def percentages(self) -> Floats:
        shares = 100.0 * self.counts
        shares /= np.maximum(self.totals, 1)[:, None]
        return shares

    def pooled(self, groups: Iterable[Sequence[int]]) -> Table:
        """One row for each group of rows, as if its texts were one."""
        rows = [list(group) for group in groups]
        counts = np.array([self.counts[group].sum(0) for group in rows]).reshape(len(rows), len(self.keys))
        return Table(self.features, self.keys, counts, np.array([self.totals[group].sum() for group in rows]))

    def first(self, size: int) -> Table:
        return Table(self.features[:size], self.keys[:size], self.counts[:, :size], self.totals)


def family_of(selection: Selection) -> Family:
    family = FAMILIES[selection.features]
    return partial(family, size=selection.ngram) if selection.ngram else family


def frequency_table(texts: Sequence[Tokens], selection: Selection) -> Table:
    """Count the features that `selection` picks from all the texts together."""
    counted = _count_all(texts, selection)
    keys = _choose(counted, selection, texts[0].language)
    counts, totals = _rows(texts, counted, selection, keys)
    first_users = (texts[row] for row in np.unique((counts > 0).argmax(0)))
    return Table(spellings(first_users, family_of(selection), keys), keys, counts, totals)


def table_like(table: Table, texts: Sequence[Tokens], selection: Selection) -> Table:
    """Count the features of an existing table in other texts."""
    return Table(
        table.features, table.keys, *_rows(texts, _count_all(texts, selection), selection, table.keys)
    )


def spellings(texts: Iterable[Tokens], family: Family, keys: Keys) -> tuple[str, ...]:
    """How each key is spelt, read from as few of the texts as it takes."""
    spelt = [""] * len(keys)
    missing = np.argsort(keys)
    for tokens in texts:
        if not len(missing):
            break
        found = family(tokens)
        # A small hash table turns most of a long text away before the search.
        sieve = np.zeros(1 << 16, bool)
        sieve[slots(keys[missing], 16)] = True
        likely = np.flatnonzero(sieve.take(slots(found.keys, 16)))
        places = locate(keys[missing], found.keys[likely])
        example = np.full(len(missing) + 1, -1)
        example[places] = likely
        seen = example[:-1] >= 0
        for number, place in zip(missing[seen].tolist(), example[:-1][seen].tolist(), strict=True):
            spelt[number] = found.spell(place)
        missing = missing[~seen]
    return tuple(spelt)


def _count_all(texts: Sequence[Tokens], selection: Selection) -> list[Batch]:
    family, heads = family_of(selection), firsts(np.cumsum([len(tokens) for tokens in texts]) // BATCH)
    batches = [texts[a:b] for a, b in pairwise([*np.flatnonzero(heads), len(texts)])]
    return each(lambda batch: count(map(family, batch)), batches, f"Counting {selection.features}")


def _choose(counted: Sequence[Batch], selection: Selection, language: str) -> Keys:
    words = selection if selection.features == "words" else Selection()  # only words are dropped or listed
    dropped = _listed(
        words.drop_words + (pronouns(language) if words.drop_pronouns else ()), language, counted
    )
    found = (
        pool(counted)
        if selection.culling or words.word_list
        else leaders(counted, selection.top + len(dropped))
    )
    allowed = ~np.isin(found.keys, dropped)
    if selection.culling:
        allowed &= 100 * spread(counted).counts >= selection.culling * sum(
            len(batch.sizes) for batch in counted
        )
    if words.word_list:
        listed = _listed(words.word_list, language, counted)
        if not (used := np.isin(listed, found.keys[allowed])).any():
            raise InkseamError(f"no word of the word list is in the texts in '{language}'; add some that are")
        return listed[used][: selection.top]
    return Counts(found.keys[allowed], found.counts[allowed]).commonest(selection.top)


def _listed(words: Sequence[str], language: str, counted: Sequence[Batch]) -> Keys:
    """The words as they are counted: Chinese by characters, unless the texts have it divided into words."""
    forms = dict.fromkeys(tokenise("\0".join(words), language).forms())
    written = dict.fromkeys(word.lower() for word in words)
    whole = keys_of(word for word in written if word.isalpha() and word not in forms)
    return keys_of(written if len(whole) and np.isin(whole, pool(counted).keys).any() else forms)


def _rows(
    texts: Sequence[Tokens], counted: Sequence[Batch], selection: Selection, keys: Keys
) -> tuple[Indices, Indices]:
    counts, totals = matrix(counted, keys)
    if selection.features == "punctuation":
        return counts, np.array([tokens.word_count for tokens in texts])
    return counts, totals
