"""Each passage as a vector in each of fifteen channels, from the names it uses to its punctuation.

Twelve channels need nothing but the document. Three more need a lexicon, and are zero without one.
"""

from dataclasses import dataclass

import numpy as np

from inkseam.breaches.semi_crf import measures
from inkseam.breaches.semi_crf.cues import cues
from inkseam.breaches.semi_crf.lexicon import Lexicon
from inkseam.breaches.semi_crf.passages import Passages
from inkseam.text.arrays import Floats, Indices, Keys, Mask, span_keys

LEXICON_CHANNELS = ("style", "voice", "register")


@dataclass(frozen=True, eq=False)
class Channels:
    sizes: Indices  # tokens in each passage
    vectors: dict[str, Floats]  # (passages, dimensions): departures from the document's own average
    departures: dict[str, Floats]  # the lexicon's channels, as departures from the average writer
    mentions: tuple[Floats, ...]  # counts (passages, words) of names, rare words and stems
    measures: Floats  # counts (passages, measures.LABELS)
    cues: Floats  # (inner edges, cues)


def describe(passages: Passages, lexicon: Lexicon | None) -> Channels:
    sizes, counted = passages.sizes, measures.measure(passages)
    families = _count(passages, lexicon)
    vectors = {name: _standardised(counts, sizes) for name, counts in families.items()}
    vectors["measures"] = _standardised(counted, sizes)
    common = np.hstack([vectors[name][:, :200] for name in ("common words", "pairs")])
    vectors["speech"], vectors["steady"] = _split_off(common, vectors["measures"][:, measures.SPEECH])
    departures = lexicon.describe(passages) if lexicon else {}
    for name in LEXICON_CHANNELS:
        vectors[name] = _centred(departures[name], sizes) if lexicon else np.zeros((len(sizes), 1))
    mentions = tuple(families[name].astype(float) for name in ("names", "rare words", "stems"))
    return Channels(sizes, vectors, departures, mentions, counted, cues(passages))


def _count(passages: Passages, lexicon: Lexicon | None) -> dict[str, Floats]:
    """Counts (passages, features) of each family's commonest features that occur at least twice."""
    tokens, is_name = passages.tokens, passages.is_name
    forms, ids = tokens.vocabulary, tokens.ids.astype(np.intp)
    letters, plain = forms.ends - forms.starts, forms.is_word & ~is_name
    common = forms.columns(lexicon.forms) >= 0 if lexicon else letters <= 5
    familiar = lexicon.is_familiar(forms) if lexicon else letters <= np.where(is_name, 3, 7)
    bits = min(16, len(ids).bit_length() + 4)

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
    unnamed = np.where(is_name, 1, hashed(forms.keys)).take(ids)
    pairs = (unnamed[:-1] * 31 + unnamed[1:]) & ((1 << bits) - 1)
    marks = np.flatnonzero(~forms.is_word.take(ids[:-1]))
    shapes = measures.shapes(forms).take(ids) * 2 + passages.capitals
    return {
        "names": by_form(itself, is_name & ~familiar, 150),
        "rare words": by_form(itself, forms.is_word & ~familiar, 300),
        "stems": by_form(stems, forms.is_word & ~common, 500),
        "common words": by_form(itself, plain & common, 250),
        "long words": by_form(itself, plain & (letters > 4), 200),
        "endings": by_form(endings, plain & (letters > 4), 150),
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


def _standardised(counts: Floats, sizes: Indices) -> Floats:
    """Root counts less what the passage's size predicts, in units of the change between neighbours."""
    roots = np.sqrt(counts)
    residuals = _centred(roots, roots.sum(1) + 1e-4 * sizes.astype(np.float32))
    steps = np.diff(residuals, axis=0)
    noise = (
        np.einsum("ij,ij->j", steps, steps) / 2 + 0.5 * np.einsum("ij,ij->j", residuals, residuals)
    ) / 1.5
    noise /= len(sizes)
    return (residuals / np.sqrt(noise + 0.2 * noise.mean() + 1e-6)).astype(float)


def _centred(vectors: Floats, masses: np.ndarray) -> Floats:
    return vectors - np.outer(masses / masses.sum(), vectors.sum(0))


def _split_off(vectors: Floats, signs: Floats) -> tuple[Floats, Floats]:
    """The part of the vectors that comes and goes with some signs of dialogue, and the rest."""
    steps = np.diff(vectors, axis=0)
    directions = steps.T @ (steps @ (steps.T @ np.diff(signs, axis=0)))
    directions /= np.linalg.norm(directions, axis=0) + 1e-9
    strengths, axes = np.linalg.eigh(directions.T @ directions)
    basis = directions @ (axes / np.sqrt(np.abs(strengths) + 1e-3)) @ axes.T
    along = vectors @ basis
    return along, vectors - along @ basis.T
