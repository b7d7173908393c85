"""Many short texts tokenised as one, since a short text costs more in array calls than in characters."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap

import numpy as np

from inkseam.text.arrays import firsts, ranges
from inkseam.text.characters import HYPHENS
from inkseam.text.intrusions import intrusions, without
from inkseam.text.tokens import Tokens, tokenise
from inkseam.text.vocabulary import Vocabulary

Job = tuple[str, str, tuple[int, int]]  # the arguments of `tokenise`: text, language and body

SHORT = 20_000  # characters
BATCH = 200_000
# How these are read depends on the rest of their text: a word broken over a line, Greek, unspaced scripts.
_BROKEN = [re.compile(rf"{hyphen}[ \t]*[\r\n]") for hyphen in f"{HYPHENS}\xad"]
_SCRIPT = re.compile("[\u0300-\u03ff\u0e00-\u1fff\u2e80-\ufaff\uff00-\U0001efff\U00020000-\U0010ffff]")


def batches(jobs: Sequence[Job]) -> list[Sequence[Job]]:
    """The jobs in runs of about `BATCH` characters. A long text ends its run."""
    cuts, size = [0], 0
    for number, (text, _, _) in enumerate(jobs, 1):
        size += len(text)
        if size >= BATCH or number == len(jobs):
            cuts.append(number)
            size = 0
    return [jobs[first:last] for first, last in pairwise(cuts)]


def tokenise_all(jobs: Sequence[Job]) -> list[Tokens]:
    """The same as `tokenise(*job)` for each job."""
    found: dict[int, Tokens] = {}
    by_language = defaultdict(list)
    for number, (text, language, (first, last)) in enumerate(jobs):
        if last - first <= SHORT and _may_join(text[first:last]):
            by_language[language].append(number)
        else:
            found[number] = tokenise(*jobs[number])
    for language, numbers in by_language.items():
        found.update(zip(numbers, _together([jobs[number] for number in numbers], language), strict=True))
    return [found[number] for number in range(len(jobs))]


def _may_join(body: str) -> bool:
    """Addresses and notes are counted by text, and a bracket might open a note that the next text closes."""
    found = intrusions(body)
    read = without(body, found) + "\n"
    return not (
        "[" in body
        or any(one.kind != "entity" for one in found)
        or any(broken.search(read) for broken in _BROKEN)
        or (not read.isascii() and _SCRIPT.search(read))
    )


def _together(jobs: Sequence[Job], language: str) -> Iterator[Tokens]:
    whole = tokenise("\n".join(text[first:last] for text, _, (first, last) in jobs), language)
    origins = np.cumsum([0, *(last - first + 1 for _, _, (first, last) in jobs)])
    edges, shared = whole.starts.searchsorted(origins), whole.vocabulary
    text_of = np.repeat(np.arange(len(jobs)), np.diff(edges))

    # One sort lists each text's forms in key order, with each token's place in the low bits.
    packed = np.sort((text_of * len(shared) + whole.ids) * len(whole) + np.arange(len(whole)))
    pairs, places = np.divmod(packed, max(len(whole), 1))
    new = firsts(pairs)
    heads = np.flatnonzero(new)
    forms, counts = whole.ids[places[heads]], np.diff(heads, append=len(whole)).astype(np.int32)
    form_edges = heads.searchsorted(edges)
    ids = np.empty(len(whole), int)
    ids[places] = np.cumsum(new) - 1 - form_edges[text_of]

    # Each text gets its own spellings, so that it travels to a worker without the others'.
    sizes = (shared.ends - shared.starts + 1)[forms]
    codes, code_edges = shared.codes[ranges(shared.starts[forms], sizes)], np.append(0, np.cumsum(sizes))
    code_starts = (code_edges[:-1] - code_edges[form_edges[text_of[heads]]]).astype(np.int32)
    keys, is_word, code_ends = shared.keys[forms], shared.is_word[forms], code_starts + sizes - 1
    shift = (np.array([first for _, _, (first, _) in jobs]) - origins[:-1]).astype(np.int32)[text_of]
    starts, ends = whole.starts + shift, whole.ends + shift

    parts = (
        [*starmap(slice, pairwise(cuts.tolist()))] for cuts in (edges, form_edges, code_edges[form_edges])
    )
    for own, used, spelt in zip(*parts, strict=True):
        vocabulary = Vocabulary(keys[used], is_word[used], codes[spelt], code_starts[used], code_ends[used])
        narrow = ids[own].astype(np.min_scalar_type(len(vocabulary)))
        yield Tokens(starts[own], ends[own], narrow, vocabulary, counts[used], language)
