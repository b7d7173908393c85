"""Words and punctuation marks, found with array operations.

A word keeps its inner hyphens and apostrophes. Anything with a digit in it is dropped. In scripts
written without spaces, each character is a word.
"""

import re
from dataclasses import dataclass

import numpy as np

from inkseam.text import characters as c
from inkseam.text.arrays import Codes, Indices, Keys, Mask, code_points, group, ranges, span_keys, string
from inkseam.text.vocabulary import Vocabulary, split_forms

ELIDING = {"fr", "it", "ca", "oc", "co"}  # `l'eau` is two words in these languages
_WRAPPED_HYPHEN = re.compile(rf"[{c.HYPHENS}\xad][ \t]*(?:\r\n?|\n)(\r\n?|\n)?[ \t]*(?=([^\W\d_]))")


@dataclass(frozen=True, eq=False)
class Tokens:
    """Token `i` is `text[starts[i]:ends[i]]`, and counts as the form `vocabulary[ids[i]]`."""

    starts: Indices
    ends: Indices
    ids: Indices  # of the narrowest type that holds them: index with them, and widen them for arithmetic
    vocabulary: Vocabulary
    counts: Indices  # how often each form occurs
    language: str = ""

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, part: slice | Indices | Mask) -> "Tokens":
        """Some of the tokens, with the whole text's vocabulary and offsets."""
        ids = self.ids[part]
        counts = np.bincount(ids, minlength=len(self.vocabulary))
        return Tokens(self.starts[part], self.ends[part], ids, self.vocabulary, counts, self.language)

    @property
    def keys(self) -> Keys:
        return self.vocabulary.keys.take(self.ids)

    @property
    def is_word(self) -> Mask:
        return self.vocabulary.is_word.take(self.ids)

    @property
    def word_count(self) -> int:
        return int(self.counts @ self.vocabulary.is_word)

    def forms(self) -> list[str]:
        """Every token as a string. This is slow: use it on passages."""
        return [self.vocabulary[number] for number in self.ids.tolist()]


def tokenise(text: str, language: str = "", body: tuple[int, int] | None = None) -> Tokens:
    """The tokens of `text`, or of its `body` span alone, with offsets into the whole."""
    first, last = body or (0, len(text))
    padded = f" {text[first:last]} "
    codes = code_points(padded)
    starts, ends = _spans(padded, codes, language in ELIDING)
    examples, spelling = group(span_keys(codes, starts, ends))
    vocabulary, form = _normalised(codes, starts[examples], ends[examples])
    ids = form.take(spelling)
    starts, ends = (np.add(edges, first - 1, dtype=np.int32) for edges in (starts, ends))
    if len(form) and form.min() < 0:
        kept = ids >= 0
        starts, ends, ids = starts[kept], ends[kept], ids[kept]
    counts = np.bincount(ids, minlength=len(vocabulary)).astype(np.int32)
    return Tokens(starts, ends, ids.astype(np.min_scalar_type(len(vocabulary))), vocabulary, counts, language)


def _spans(text: str, codes: Codes, eliding: bool) -> tuple[Indices, Indices]:
    """Where tokens start and end in a text that has a space at each end."""
    kinds = c.kinds_of(codes)
    at = np.flatnonzero(kinds > c.SINGLE)
    kind = kinds[at]

    # Accents and invisible characters take the kind of whatever they follow.
    attached = at[kind == c.COMBINING]
    bases = np.maximum.accumulate(np.where(np.diff(attached, prepend=-1) > 1, attached - 1, 0))
    kinds[attached] = kinds[bases]

    before, after = kinds[at - 1], kinds[at + 1]
    in_word = _IN_WORD.take(before) & _IN_WORD.take(after) & ((kind == c.HYPHEN) | (kind == c.APOSTROPHE))
    in_number = (before == c.DIGIT) & (after == c.DIGIT) & (kind != c.IDEOGRAPH)
    kinds[at] = np.where(in_word | in_number, c.LETTER, _ALONE.take(kind))
    kinds[attached] = kinds[bases]

    hyphen = (kind == c.HYPHEN) | (kind == c.COMBINING)  # a soft hyphen is invisible
    for place in at[hyphen & _IN_WORD.take(before) & (after == c.SPACE)].tolist():
        wrap = _WRAPPED_HYPHEN.match(text, place)
        if wrap and (not wrap[1] or wrap[2].islower()):
            kinds[place : wrap.end()] = c.LETTER

    cuts = kinds[1:] != kinds[:-1]  # cuts[i]: between characters i and i + 1
    cuts |= kinds[1:] == c.SINGLE
    cuts[attached - 1] = False
    if eliding:
        cuts[at[in_word & (kind == c.APOSTROPHE)]] = True
    filled = kinds != c.SPACE
    return np.flatnonzero(cuts & filled[1:]) + 1, np.flatnonzero(cuts & filled[:-1]) + 1


_IN_WORD = np.isin(np.arange(c.COMBINING + 1), [c.LETTER, c.DIGIT])
_ALONE = np.full(c.COMBINING + 1, c.SINGLE, np.uint8)
_ALONE[[c.HYPHEN, c.STOP, c.DIGIT]] = c.DASH, c.DOTS, c.LETTER


def _normalised(codes: Codes, starts: Indices, ends: Indices) -> tuple[Vocabulary, Indices]:
    """The vocabulary behind some distinct spellings, and each spelling's form in it (-1 for a number)."""
    codes, starts, ends = _forms(codes, starts, ends)
    counted = ends > starts
    kinds = c.kinds_of(codes)
    digits = np.append(np.flatnonzero(kinds == c.DIGIT), len(codes))
    counted &= digits[np.searchsorted(digits, starts)] >= ends
    kept = np.flatnonzero(counted)
    keys = span_keys(codes, starts[kept], ends[kept])
    examples, numbers = group(keys)
    form = np.full(len(starts), -1, np.int32)
    form[kept] = numbers
    starts, ends = starts[kept[examples]], ends[kept[examples]]
    is_word = (kinds[starts] == c.LETTER) | (kinds[starts] == c.IDEOGRAPH)
    return Vocabulary(keys[examples], is_word, codes, starts.astype(np.int32), ends.astype(np.int32)), form


def _forms(codes: Codes, starts: Indices, ends: Indices) -> tuple[Codes, Indices, Indices]:
    """Each spelling normalised, and followed by a NUL: by table if it is all letters, else as a string."""
    lengths = ends - starts
    spelt = codes.take(ranges(starts, lengths + 1))
    ends = np.cumsum(lengths + 1) - 1
    starts, forms = ends - lengths, c.folded(spelt)
    spelt[ends] = forms[ends] = 0
    rest = np.unique(np.searchsorted(ends, np.flatnonzero(forms == c.INTRICATE)))
    others = string(spelt.take(ranges(starts[rest], lengths[rest] + 1)))
    more, more_starts, more_ends = split_forms(c.normalise("\0" + others, lambda: string(forms)))
    starts[rest], ends[rest] = more_starts + len(forms), more_ends + len(forms)
    return np.concatenate([forms, more]), starts, ends
