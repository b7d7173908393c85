"""Khan's sentences, which end at a full stop or question mark, and what he counts in each."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from inkseam.breaches.khan.lexicons import lexicons
from inkseam.reading.document import Document
from inkseam.text.arrays import Codes, Indices, Mask, code_points, firsts, ranges, string
from inkseam.text.tokens import Tokens
from inkseam.text.vocabulary import keys_of

STOPS = keys_of([".", "?", "…"])
Places = dict[str, list[int]]  # for each tag or list, the number of the sentence of each occurrence, in order


@dataclass(frozen=True, eq=False)
class Sentences:
    """A document's sentences. Totals run from 0 before the first, so a window's is a difference."""

    starts: list[int]
    words: list[int]
    characters: list[int]  # other than spaces
    commonness: list[int]  # the summed frequencies in English of the common words
    edge_tags: dict[str, list[str]]  # each sentence's tag, by "start" and "end"
    places: dict[str, Places]  # by "start", "end", "mood" and "attitude"
    # Five features are tallied: tags, pairs of tags, words, letters and digits, and other characters.
    # A sentence's distinct items of feature `f`, as they first occur, begin at `edges[5 * sentence + f]`.
    items: list[int]
    counts: list[int]
    edges: list[int]

    def __len__(self) -> int:
        return len(self.starts)


def sentences(document: Document) -> Sentences:
    if not document.tokens.word_count:
        return Sentences([], [0], [0], [0], {}, {}, [], [], [0])
    tokens, english = document.tokens, lexicons()
    vocabulary, is_word, cuts = tokens.vocabulary, tokens.is_word, _cuts(tokens)
    ids, sentence_of = tokens.ids.astype(np.int64), np.repeat(np.arange(len(cuts) - 1), np.diff(cuts))
    spelt = string(vocabulary.codes)
    forms = [spelt[a:b] for a, b in zip(vocabulary.starts.tolist(), vocabulary.ends.tolist(), strict=True)]
    is_mark = ~is_word & (tokens.keys != STOPS[0])
    words, homes = ids[is_word], sentence_of[is_word]
    starts, ends = tokens.starts[cuts[:-1]], tokens.ends[cuts[1:] - 1]

    codes = code_points(document.text)
    cased, word_of = np.unique(
        2 * words + _are(str.isupper, codes[tokens.starts[is_word]]), return_inverse=True
    )
    named = [english.tag(forms[n // 2].capitalize() if n % 2 else forms[n // 2]) for n in cased.tolist()]
    numbers = {tag: number for number, tag in enumerate(set(named))}
    tags = np.array([numbers[tag] for tag in named], int)[word_of]
    paired = homes[1:] == homes[:-1]

    lengths = (vocabulary.ends - vocabulary.starts)[words]
    spellings = vocabulary.codes[ranges(vocabulary.starts[words], lengths)]
    letters = _are(str.isalpha, spellings)
    digits = np.flatnonzero(_are(str.isdigit, codes))
    digit_homes = starts.searchsorted(digits, "right") - 1
    within = (digit_homes >= 0) & (digits < ends[digit_homes])
    signs = np.append(spellings[letters], codes[digits[within]])
    sign_homes = np.append(np.repeat(homes, lengths)[letters], digit_homes[within])

    def running(homes: Indices, weights: Indices | None = None) -> Indices:
        return np.append(0, np.bincount(homes, weights, len(starts)).astype(int).cumsum())

    def places(lists: dict[str, str]) -> Places:
        hits = np.array([*map(lists.__contains__, forms)])[words]
        return _places(homes[hits].tolist(), (lists[forms[word]] for word in words[hits].tolist()))

    totals = running(homes)
    edge_tags = {
        edge: [named[at] for at in word_of[word].tolist()]
        for edge, word in (("start", totals[:-1]), ("end", totals[1:] - 1))
    }
    return Sentences(
        starts.tolist(),
        totals.tolist(),
        (running(sign_homes) + running(sentence_of[is_mark]) + np.arange(len(totals))).tolist(),
        running(homes, np.array([english.frequencies.get(form, 0) for form in forms])[words]).tolist(),
        edge_tags,
        {edge: _places(range(len(starts)), found) for edge, found in edge_tags.items()}
        | {"mood": places(english.moods), "attitude": places(english.attitudes)},
        *_tallied(
            len(starts),
            (homes, tags),
            (homes[1:][paired], (tags[:-1] * len(numbers) + tags[1:])[paired]),
            (homes, words),
            (sign_homes, signs),
            (sentence_of[is_mark], ids[is_mark]),
        ),
    )


def _cuts(tokens: Tokens) -> Indices:
    """The first token of each sentence, and the end. A closing quote or bracket stays with its sentence."""
    is_word, end = tokens.is_word, len(tokens)
    words = np.append(np.flatnonzero(is_word), end + 5)
    stops = np.append(np.flatnonzero((tokens.vocabulary.columns(STOPS) >= 0)[tokens.ids]), end)
    spaced = np.flatnonzero(is_word[1:] | (tokens.starts[1:] > tokens.ends[:-1])) + 1
    openers = np.append(spaced[words[words.searchsorted(spaced)] < spaced + 5], end)

    # After each stop, the next sentence opens at `opening`, and closes at the first stop after a word.
    opening = openers.take(openers.searchsorted(np.append(-1, stops), "right"), mode="clip")
    opening[0] = 0
    following = (stops.searchsorted(words[words.searchsorted(opening)]) + 1).tolist()
    chain = [0]
    while opening[chain[-1]] < end:
        chain.append(min(following[chain[-1]], len(stops)))
    return opening[chain]


def _are(test: Callable[[str], bool], codes: Codes) -> Mask:
    """Which characters pass a test of `str`, which is put once to each different one."""
    table = np.bincount(codes) > 0
    used = np.flatnonzero(table)
    table[used] = [test(chr(code)) for code in used.tolist()]
    return table[codes]


def _places(homes: Iterable[int], items: Iterable[str]) -> Places:
    places = defaultdict(list)
    for home, item in zip(homes, items, strict=True):
        places[item].append(home)
    return dict(places)


def _tallied(sentences: int, *features: tuple[Indices, Indices]) -> tuple[list[int], list[int], list[int]]:
    """`Sentences.items`, `counts` and `edges`, from the sentence and item of each feature's occurrences."""
    cells = np.concatenate([homes * len(features) + number for number, (homes, _) in enumerate(features)])
    items = np.concatenate([items for _, items in features])
    order = np.argsort(cells, kind="stable")
    cells, items = cells[order], items[order]
    # Sorted by item with the place in the low bits, an item's occurrences in one cell stand together.
    packed = np.sort(items << 32 | np.arange(len(items)))
    places = packed & 0xFFFFFFFF
    heads = np.flatnonzero(firsts(packed >> 32) | firsts(cells[places]))
    counts = np.zeros(len(items), int)
    counts[places[heads]] = np.diff(heads, append=len(items))
    kept = np.flatnonzero(counts)
    edges = cells[kept].searchsorted(np.arange(sentences * len(features) + 1))
    return items[kept].tolist(), counts[kept].tolist(), edges.tolist()
