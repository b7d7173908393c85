"""The vectorised parts, each against a slow and obvious twin."""

from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.breaches.semi_crf import measures
from inkseam.breaches.semi_crf.chain import block_sums, lattice, path_sums
from inkseam.breaches.semi_crf.channels import describe
from inkseam.breaches.semi_crf.contrast import contrast
from inkseam.breaches.semi_crf.curves import blend
from inkseam.breaches.semi_crf.hands import grouped
from inkseam.breaches.semi_crf.lexicon import PAIRED
from inkseam.breaches.semi_crf.likeness import likeness, returns
from inkseam.breaches.semi_crf.model import load
from inkseam.breaches.semi_crf.passages import cut
from inkseam.features.network import table
from inkseam.reading.files import from_text

seeds, sizes = st.integers(0, 10_000), st.integers(2, 7)


def segmentations(count):
    return [(0, *inner, count) for size in range(count) for inner in combinations(range(1, count), size)]


def passages_of(text):
    return cut(from_text(text, language="en"))


@pytest.fixture(scope="module")
def passages(speech):
    return passages_of(speech("2010-Obama-1", 900))


@given(seeds, sizes)
def test_block_sums_add_up_each_square(seed, count):
    matrix = np.triu(np.random.default_rng(seed).normal(size=(count, count)), 1)
    matrix += matrix.T
    sums = block_sums(matrix[None])[0]
    for first, last in combinations(range(count + 1), 2):
        assert sums[first, last] == pytest.approx(matrix[first:last, first:last].sum())


@given(seeds, sizes, st.sampled_from([1, 1000]))
def test_path_sums_cover_every_segmentation_without_overflow(seed, count, scale):
    scores = scale * np.random.default_rng(seed).normal(size=(count + 1, count + 1))
    total = np.logaddexp.reduce([sum(scores[span] for span in pairwise(s)) for s in segmentations(count)])
    before, after = path_sums(scores)
    assert before[-1] == pytest.approx(total)
    assert after[0] == pytest.approx(total)


def test_an_edges_chance_is_the_weight_of_the_segmentations_that_cut_there(speech):
    model, passages = load(), passages_of(speech("1801-Jefferson-1", 150) + speech("2010-Obama-1", 40))
    grid = lattice(describe(passages, model.lexicons["en"]))
    scores = model.chain.scores(grid, grid.bases())
    weights = {s: np.exp(sum(scores[span] for span in pairwise(s))) for s in segmentations(len(passages))}
    total, whole = sum(weights.values()), weights[0, len(passages)]
    chances, log_odds = model.chain.changes(grid)
    for edge in range(1, len(passages)):
        assert chances[edge] == pytest.approx(sum(w for s, w in weights.items() if edge in s) / total)
    assert log_odds == pytest.approx(np.log((total - whole) / whole))


def test_a_lexicon_counts_its_words_and_pairs_in_each_passage(passages):
    lexicon, forms = load().lexicons["en"], passages.tokens.forms()
    words = list(lexicon.words)
    kinds = [words.index(form) if form in words[:PAIRED] else PAIRED for form in forms]
    for row, (start, end) in zip(lexicon.counts(passages), pairwise(passages.edges), strict=True):
        singles = Counter(forms[start:end])
        pairs = Counter(kinds[at - 1] * (PAIRED + 1) + kinds[at] for at in range(max(start, 1), end))
        assert row.tolist() == [singles[word] for word in words] + [pairs[pair] for pair in lexicon.pairs]


@pytest.mark.parametrize(
    ("label", "holds"),
    [
        (",", lambda form: form == ","),
        ("words of three letters", lambda form: len(form) == 3),
        ("words of over 10 letters", lambda form: len(form) > 10),
        ("words with a hyphen", lambda form: "-" in form),
        ("words with an apostrophe", lambda form: "'" in form and "-" not in form),
    ],
)
def test_measures_count_what_their_labels_say(passages, label, holds):
    forms = passages.tokens.forms()
    expected = [sum(map(holds, forms[start:end])) for start, end in pairwise(passages.edges)]
    assert measures.measure(passages)[:, measures.LABELS.index(label)].tolist() == expected


@given(st.lists(st.integers(0, 30), min_size=4, max_size=4, unique=True).map(sorted))
def test_a_contrast_is_the_same_either_way_round_and_in_any_company(passages, edges):
    channels = describe(passages, load().lexicons["en"])
    first, second = np.array([edges[:2], edges[2:]]), np.array([edges[2:], edges[:2]])
    both = table(contrast(channels, first, second))
    assert both[0] == pytest.approx(both[1], abs=1e-3)
    assert both[0] == pytest.approx(table(contrast(channels, first[:1], second[:1]))[0], abs=1e-3)


@given(st.floats(1, 1e6))
def test_blending_interpolates_the_logarithm_between_knots(value):
    knots = np.log(10 * 3.0 ** np.arange(5))
    assert knots @ blend([value], 10, 3, 5)[:, 0] == pytest.approx(np.log(value).clip(knots[0], knots[-1]))


@given(st.lists(st.integers(0, 3), min_size=2, max_size=9).filter(lambda h: all(np.diff(h))))
def test_clear_evidence_gives_the_true_hands_in_order_of_appearance(writers):
    order = list(dict.fromkeys(writers))
    assert grouped(np.where(np.equal.outer(writers, writers), -3.0, 3.0)) == list(map(order.index, writers))


@given(seeds, sizes)
def test_neighbours_never_share_a_hand(seed, count):
    apart = np.random.default_rng(seed).normal(-1, 1, (count, count))
    assert all(np.diff(grouped(apart + apart.T)))


@given(seeds, sizes, sizes)
def test_a_given_number_of_hands_is_met_exactly(seed, count, more):
    apart = np.random.default_rng(seed).normal(size=(count + more, count + more))
    assert set(grouped(apart + apart.T, count)) == set(range(count))


def test_passages_by_a_hand_that_returns_agree_more_clearly_when_pooled():
    rng, hand = np.random.default_rng(0), np.arange(120) // 5 % 2
    sizes, vectors = np.ones(120, int), rng.normal(size=(120, 400)) + 0.18 * (2 * hand[:, None] - 1)
    alone = likeness([vectors], sizes)[0]
    pooled = likeness([returns(alone)], sizes)[0]
    same = np.equal.outer(hand, hand)
    assert pooled[same].mean() > 1.3 * alone[same].mean()
