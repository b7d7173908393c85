"""Words and punctuation marks, found with array operations.

A word keeps its inner hyphens and apostrophes. Anything with a digit in it is dropped. In scripts
written without spaces, each character is a word, unless the text has been divided into words already.
Addresses and transcribers' notes yield no tokens.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkseam.text import characters as c
from inkseam.text import orthography
from inkseam.text.arrays import (
    Codes,
    Indices,
    Keys,
    Mask,
    code_points,
    firsts,
    group,
    ranges,
    span_keys,
    string,
)
from inkseam.text.intrusions import Intrusion, intrusions, without
from inkseam.text.vocabulary import Vocabulary, split_forms

SEGMENTED = 3.5  # characters to a space, at most, where Chinese or the like has been divided into words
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
    addresses: int = 0  # how many were passed over
    noted: int = 0  # likewise the words of transcribers' notes

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, part: slice | Indices | Mask) -> Tokens:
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

    @cached_property
    def word_count(self) -> int:
        return int(self.counts @ self.vocabulary.is_word)

    def forms(self) -> list[str]:
        """Every token as a string. This is slow: use it on passages."""
        return [self.vocabulary[number] for number in self.ids.tolist()]


def tokenise(text: str, language: str = "", body: tuple[int, int] | None = None) -> Tokens:
    """The tokens of `text`, or of its `body` span alone, with offsets into the whole."""
    first, last = body or (0, len(text))
    text = text[first:last]
    found = intrusions(text)
    noted = sum(len(text[one.start + 1 : one.end - 1].split()) for one in found if one.kind == "note")
    padded = f" {without(text, found)} "
    codes = code_points(padded)
    starts, ends = _spans(padded, codes, language in orthography.ELIDING)
    codes = codes[1:]
    examples, spelling = group(span_keys(codes, starts, ends))
    vocabulary, form = _normalised(codes, starts[examples], ends[examples], language)
    ids = form.take(spelling)
    starts, ends = (_restored(edges, first, found) for edges in (starts, ends))
    if len(form) and form.min() < 0:
        kept = ids >= 0
        starts, ends, ids = starts[kept], ends[kept], ids[kept]
    counts = np.bincount(ids, minlength=len(vocabulary)).astype(np.int32)
    ids = ids.astype(np.min_scalar_type(len(vocabulary)))
    addresses = sum(one.kind == "address" for one in found)
    return Tokens(starts, ends, ids, vocabulary, counts, language, addresses, noted)


def as_analysed(text: str, body: tuple[int, int] | None = None) -> str:
    """The text that the tokens come from: the body, without addresses and transcribers' notes."""
    text = text[slice(*body)] if body else text
    return without(text, intrusions(text))


def _restored(offsets: Indices, first: int, found: list[Intrusion]) -> Indices:
    """Ascending offsets into a body without its intrusions, as offsets into the whole text."""
    restored = np.add(offsets, first, dtype=np.int32)
    if found:
        shifts = np.cumsum([0, *(one.end - one.start - len(one.reading) for one in found)], dtype=np.int32)
        passed = np.searchsorted(offsets, np.array([one.end for one in found]) - shifts[1:])
        restored += np.repeat(shifts, np.diff([0, *passed.tolist(), len(offsets)]))
    return restored


def _spans(text: str, codes: Codes, eliding: bool) -> tuple[Indices, Indices]:
    """Where tokens start and end in a text, not counting the space that it has at each end."""
    kinds = c.kinds_of(codes)
    at = np.flatnonzero(kinds > c.SINGLE)
    kind = kinds[at]

    # Accents and invisible characters take the kind of whatever they follow.
    attached = bases = at[kind == c.COMBINING]
    if len(attached):
        bases = np.maximum.accumulate(np.where(np.diff(attached, prepend=-1) > 1, attached - 1, 0))
        kinds[attached] = kinds[bases]
    if _is_segmented(codes, kinds, at[kind == c.IDEOGRAPH]):
        kinds[kinds == c.IDEOGRAPH] = c.LETTER
        at, kind = at[kind != c.IDEOGRAPH], kind[kind != c.IDEOGRAPH]

    setting = (kinds.take(at - 1).astype(np.intp) * _KINDS + kind) * _KINDS + kinds.take(at + 1)
    kinds[at] = _SETTLED.take(setting)
    kinds[attached] = kinds[bases]

    for place in at[_MAY_WRAP.take(setting)].tolist():
        wrap = _WRAPPED_HYPHEN.match(text, place)
        if wrap and (not wrap[1] or wrap[2].islower()):
            kinds[place : wrap.end()] = c.LETTER

    cuts = kinds[1:] != kinds[:-1]  # cuts[i]: between characters i and i + 1
    cuts |= kinds[1:] == c.SINGLE
    cuts[attached - 1] = False
    if eliding:
        elided = at[(kind == c.APOSTROPHE) & (kinds[at] == c.LETTER)]
        cuts[np.setdiff1d(elided, [found.start() for found in orthography.FUSED.finditer(text)], True)] = True
    filled = kinds != c.SPACE
    return np.flatnonzero(cuts & filled[1:]), np.flatnonzero(cuts & filled[:-1])


def _is_segmented(codes: Codes, kinds: Indices, ideographs: Indices) -> bool:
    """Whether spaces divide the characters into words."""
    if not len(ideographs):
        return False
    spaced = ideographs[codes[ideographs - 1] == ord(" ")]
    return int((kinds[spaced - 2] == c.IDEOGRAPH).sum()) > 1 and len(ideographs) <= SEGMENTED * len(spaced)


def _settings() -> tuple[Indices, Mask]:
    """For each kind between each two others: what it settles as, and whether a line may wrap after it."""
    before, kind, after = np.indices((_KINDS,) * 3).reshape(3, -1)
    follows, precedes = (np.isin(side, [c.LETTER, c.DIGIT]) for side in (before, after))
    in_word = follows & precedes & np.isin(kind, [c.HYPHEN, c.APOSTROPHE])
    in_number = (before == c.DIGIT) & (after == c.DIGIT) & (kind != c.IDEOGRAPH)
    restored = (before == c.LETTER) & (after == c.LETTER) & (kind == c.BRACKET)  # `Caes[ar]`
    alone = np.full(_KINDS, c.SINGLE)
    alone[[c.HYPHEN, c.STOP, c.DIGIT, c.BRACKET]] = c.DASH, c.DOTS, c.LETTER, c.SPACE
    hyphen = np.isin(kind, [c.HYPHEN, c.COMBINING])  # a soft hyphen is invisible
    settled = np.where(in_word | in_number | restored, c.LETTER, alone[kind])
    return settled.astype(np.uint8), hyphen & follows & (after == c.SPACE)


_KINDS = c.COMBINING + 1
_SETTLED, _MAY_WRAP = _settings()


def _normalised(codes: Codes, starts: Indices, ends: Indices, language: str) -> tuple[Vocabulary, Indices]:
    """The vocabulary behind some distinct spellings, and each spelling's form in it (-1 for a number)."""
    codes, starts, ends = _forms(codes, starts, ends, language)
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


def _forms(codes: Codes, starts: Indices, ends: Indices, language: str) -> tuple[Codes, Indices, Indices]:
    """Each spelling normalised, and followed by a NUL: by table if it is all letters, else as a string."""
    lengths = ends - starts
    spelt = codes.take(ranges(starts, lengths + 1))
    ends = np.cumsum(lengths + 1) - 1
    starts, forms = ends - lengths, c.folded(spelt)
    spelt[ends] = forms[ends] = 0
    if language in orthography.DOTLESS | orthography.LATIN or _has_greek(spelt):
        return split_forms(orthography.normalise("\0" + string(spelt), language))
    rest = np.searchsorted(ends, np.flatnonzero(forms == c.INTRICATE))
    rest = rest[firsts(rest)]
    others = string(spelt.take(ranges(starts[rest], lengths[rest] + 1)))
    more, more_starts, more_ends = split_forms(c.normalise("\0" + others, lambda: string(forms)))
    starts[rest], ends[rest] = more_starts + len(forms), more_ends + len(forms)
    return np.concatenate([forms, more]), starts, ends


def _has_greek(codes: Codes) -> bool:
    return bool(codes.max(initial=0) >= 0x380 and ((codes >> 7 == 0x380 >> 7) | (codes >> 8 == 0x1F)).any())
