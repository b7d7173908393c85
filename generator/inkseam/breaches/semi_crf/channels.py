"""Each passage as a vector in each of twenty channels, from the names it uses to its punctuation.

Sixteen channels need nothing but the document. Four more need a lexicon, and are zero without one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.breaches.semi_crf import measures
from inkseam.breaches.semi_crf.cues import cues
from inkseam.breaches.semi_crf.lexicon import Lexicon
from inkseam.breaches.semi_crf.likeness import likeness, returns
from inkseam.breaches.semi_crf.passages import Passages
from inkseam.text.arrays import Floats, Indices, Keys, Mask, span_keys

LEXICON_CHANNELS = ("style", "voice", "register")
MENTIONS = ("names", "rare words", "stems")
POOLED = {
    "returning style": ("steady", "frames", "endings", "habits"),
    "returning subject": ("names", "rare words", "stems", "long words"),
}
COMMON = 700  # of a lexicon's words


@dataclass(frozen=True, eq=False)
class Channels:
    sizes: Indices  # tokens in each passage
    vectors: dict[str, Floats]  # (passages, dimensions): departures from the document's own average
    likeness: Floats  # (channels, passages, passages)
    lexicon: Lexicon | None
    departures: dict[str, Floats]  # the lexicon's channels, as departures from the average writer
    mentions: dict[str, Floats]  # counts (passages, words) of names, rare words and stems
    measures: Floats  # counts (passages, measures.LABELS)
    cues: dict[str, Floats]  # at each inner edge


def describe(passages: Passages, lexicon: Lexicon | None) -> Channels:
    sizes, counted = passages.sizes, measures.measure(passages)
    families = _count(passages, lexicon)
    vectors = dict(
        zip([*families, "measures"], _standardised([*families.values(), counted], sizes), strict=True)
    )
    common = np.hstack([vectors[name][:, :200] for name in ("common words", "pairs")])
    vectors["speech"], vectors["steady"] = _split_off(common, vectors["measures"][:, measures.SPEECH])
    departures = {}
    vectors |= dict.fromkeys(["habits", *LEXICON_CHANNELS], np.zeros((len(sizes), 1), np.float32))
    if lexicon:
        counts = lexicon.counts(passages)
        departures = lexicon.describe(counts, sizes)
        vectors["habits"] = _standardised([counts], sizes)[0] * np.sqrt(lexicon.weights)
        vectors |= {name: _centred(departures[name], sizes) for name in LEXICON_CHANNELS}
    alike = likeness(vectors.values(), sizes)
    pooled = {
        name: _centred(returns(alike[[channel in chosen for channel in vectors]].sum(0)), sizes)
        for name, chosen in POOLED.items()
    }
    alike = np.vstack([alike, likeness(pooled.values(), sizes)])
    mentions = {name: families[name] for name in MENTIONS}
    return Channels(sizes, vectors | pooled, alike, lexicon, departures, mentions, counted, cues(passages))


def _count(passages: Passages, lexicon: Lexicon | None) -> dict[str, Floats]:
    """Counts (passages, features) of each family's commonest features that occur at least twice."""
    tokens, is_name = passages.tokens, passages.is_name
    forms, ids = tokens.vocabulary, tokens.ids.astype(np.intp)
    letters, plain = passages.letters, forms.is_word & ~is_name
    common = forms.columns(lexicon.forms[:COMMON]) >= 0 if lexicon else letters <= 5
    familiar = lexicon.is_familiar(forms) if lexicon else letters <= np.where(is_name, 3, 7)
    bits = min(16, len(ids).bit_length() + 5)

    def hashed(keys: Keys) -> Indices:
        return (keys >> np.uint64(64 - bits)).astype(np.intp)

    def by_form(features: Indices, chosen: Mask, most: int) -> Floats:
        columns, width = _commonest(np.bincount(features, tokens.counts * chosen), most)
        return passages.tally(np.where(chosen, columns[features], -1).take(ids), width)

    def by_token(features: Indices, most: int, places: Indices | slice = slice(1, None)) -> Floats:
        columns, width = _commonest(np.bincount(features, minlength=1), most)
        return passages.tally(columns.take(features), width, places)

    itself = np.arange(len(forms))
    stems = hashed(span_keys(forms.codes, forms.starts, np.minimum(forms.starts + 5, forms.ends)))
    endings = hashed(span_keys(forms.codes, np.maximum(forms.starts, forms.ends - 3), forms.ends))
    suffixes = hashed(span_keys(forms.codes, np.maximum(forms.starts, forms.ends - 2), forms.ends))
    unnamed = np.where(is_name, 1, hashed(forms.keys)).take(ids)
    pairs = (unnamed[:-1] * 31 + unnamed[1:]) & ((1 << bits) - 1)
    masked = np.where(common & ~is_name | ~forms.is_word, hashed(forms.keys), 1).take(ids)
    frames = ((masked[:-2] * 31 + masked[1:-1]) * 31 + masked[2:]) & ((1 << bits) - 1)
    marks = np.flatnonzero(~forms.is_word.take(ids[:-1]))
    shapes = measures.shapes(passages).take(ids) * 2 + passages.capitals
    if is_name.sum() > passages.is_logogram.sum() / 2:
        names = by_form(itself, is_name & ~familiar, 150)
    else:  # where no capitals show the names, two longer words or logograms in a row stand in for them
        weighty = (forms.is_word & (letters > 3)).take(ids)
        phrases = np.flatnonzero(weighty[:-1] & weighty[1:])
        names = by_token(pairs[phrases], 300, phrases + 1)
    return {
        "names": names,
        "rare words": by_form(itself, forms.is_word & ~familiar, 300),
        "stems": by_form(stems, forms.is_word & ~common, 500),
        "common words": by_form(itself, plain & common, 250),
        "long words": by_form(itself, plain & (letters > 4), 200),
        "endings": by_form(endings, plain & (letters > 4), 150),
        "suffixes": by_form(suffixes, plain & (letters > 3), 100),
        "frames": by_token(frames, 400, slice(2, None)),
        "pairs": by_token(pairs, 400),
        "openings": by_token(pairs[marks], 100, marks + 1),
        "shapes": by_token(shapes[:-1] * (2 * measures.SHAPES) + shapes[1:], 200),
    }


def _commonest(totals: np.ndarray, most: int) -> tuple[Indices, int]:
    """A column for each of the `most` largest totals above one, -1 for the rest, and how many there are."""
    repeated = np.flatnonzero(totals > 1)
    ranks = np.minimum(totals[repeated], 0xFFFF).astype(np.uint16)  # 16 bits get numpy's radix sort
    kept = repeated[np.argsort(~ranks, kind="stable")[:most]]
    columns = np.full(len(totals), -1)
    columns[kept] = np.arange(len(kept))
    return columns, max(1, len(kept))


def _standardised(families: Sequence[Floats], sizes: Indices) -> list[Floats]:
    """Root counts less what the passage's size predicts, in units of the change between neighbours.

    Each family is treated on its own, but they stand side by side so that it takes one pass.
    """
    widths = np.array([counts.shape[1] for counts in families])
    roots, starts = np.sqrt(np.hstack(families)), widths.cumsum() - widths
    masses = np.add.reduceat(roots, starts, 1) + 1e-4 * sizes.astype(np.float32)[:, None]
    residuals = roots - np.repeat(masses / masses.sum(0), widths, 1) * roots.sum(0)
    steps = residuals[1:] - residuals[:-1]
    noise = np.einsum("ij,ij->j", steps, steps) + np.einsum("ij,ij->j", residuals, residuals)
    noise /= 3 * len(sizes)
    usual = np.add.reduceat(noise, starts) / widths.astype(np.float32)
    residuals /= np.sqrt(noise + 0.2 * np.repeat(usual, widths) + 1e-6)
    return [residuals[:, start : start + width] for start, width in zip(starts, widths, strict=True)]


def _centred(vectors: Floats, sizes: Indices) -> Floats:
    return vectors - (sizes / sizes.sum()).astype(np.float32)[:, None] * vectors.sum(0)


def _split_off(vectors: Floats, signs: Floats) -> tuple[Floats, Floats]:
    """The part of the vectors that comes and goes with some signs of dialogue, and the rest."""
    steps = np.diff(vectors, axis=0).astype(float)
    directions = steps.T @ (steps @ (steps.T @ np.diff(signs, axis=0)))
    directions /= np.linalg.norm(directions, axis=0) + 1e-9
    strengths, axes = np.linalg.eigh(directions.T @ directions)
    basis = (directions @ (axes / np.sqrt(np.abs(strengths) + 1e-3)) @ axes.T).astype(np.float32)
    along = vectors @ basis
    return along, vectors - along @ basis.T
