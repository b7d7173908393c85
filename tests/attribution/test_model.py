"""The vectorised steps, each against a slow and obvious twin."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import poisson

from inkseam.attribution.discriminant import profiles
from inkseam.attribution.discriminant.calibration import probabilities, shipped
from inkseam.attribution.discriminant.chunks import chunks_of
from inkseam.attribution.discriminant.feature_selection import (
    CHUNK,
    WORK_BITS,
    common_tokens,
    mean_root,
    take_inventory,
)
from inkseam.attribution.discriminant.features import KINDS, stream_of
from inkseam.attribution.discriminant.model import examine
from inkseam.attribution.discriminant.training_set import shelve
from inkseam.attribution.wording import support


@pytest.fixture(scope="module")
def inventory(known):
    return take_inventory([text.tokens for text in known], 300)


def slow_direction(tokens, inventory):
    stream, counts = stream_of([tokens]), []
    for kind, listing in zip(KINDS, inventory.listings, strict=True):
        keys, _ = kind.find(stream, common_tokens(inventory.listings[0], stream), np.array([0]))
        tally = Counter((keys >> WORK_BITS).tolist())
        counts += [tally[key] for key in listing.keys.tolist()]
    surplus = np.sqrt(counts) / mean_root(inventory.rates * len(tokens)) - 1
    direction = surplus * mean_root(inventory.rates * CHUNK) * inventory.weights
    return direction / np.linalg.norm(direction) * np.sqrt(CHUNK / len(tokens))


@settings(derandomize=True, max_examples=25)
@given(st.integers(0, 1_000), st.integers(1, 890))
def test_a_chunk_points_where_its_counts_lead(known, inventory, start, length):
    tokens = known[5].tokens[start : start + length]
    (direction,) = chunks_of([tokens], inventory).means(np.array([0]))
    assert direction == pytest.approx(slow_direction(tokens, inventory), rel=2e-3, abs=2e-4)


def test_chunks_cover_each_passage_once(known, inventory):
    texts = [text.tokens for text in known] * 3
    chunks = chunks_of(texts, inventory)
    assert np.bincount(chunks.passages, chunks.sizes).tolist() == [len(text) for text in texts]
    assert np.bincount(chunks.passages, chunks.words).tolist() == [text.word_count for text in texts]


def test_a_name_weighs_less_than_a_word_that_is_as_common_everywhere(document):
    texts = ["also " * 5 + "the cat sat . " * 50 + "Emma " * 40 * (number == 0) for number in range(8)]
    inventory = take_inventory([document(text).tokens for text in texts], 100)
    also, emma = inventory.weights[inventory.listings[0].find(document("also emma").tokens.keys)[1]]
    assert emma < also / 10


@pytest.mark.parametrize("expected", [0.01, 0.3, 1, 2, 5, 40])
def test_the_mean_root_is_that_of_a_poisson_count(expected):
    counts = np.arange(200)
    assert mean_root(expected) == pytest.approx(poisson.pmf(counts, expected) @ np.sqrt(counts), rel=0.01)


@settings(derandomize=True, max_examples=25)
@given(st.integers(0, 1_000), st.integers(2, 5))
def test_profiles_solved_among_samples_match_those_solved_among_habits(seed, count):
    rng, author = np.random.default_rng(seed), np.arange(24) % count
    rows = (rng.normal(size=(24, 40)) + rng.normal(size=(count, 40))[author]).astype(np.float32)
    sizes, kept = rng.uniform(0.3, 1, 24), np.arange(24) < 20
    samples = profiles.Samples(rows, np.ones(40, np.float32), rows @ rows.T, sizes, author, 0 * author)
    found = profiles.fit(samples, np.zeros(40, np.float32), kept).weights

    rows, sizes, author = rows[kept], sizes[kept], author[kept]
    means = np.array([np.average(rows[author == a], 0, sizes[author == a]) for a in range(count)])
    deviations = (rows - means[author]) * np.sqrt(sizes)[:, None]
    ridge = profiles.RIDGE * np.mean((rows**2).sum(1) * sizes)
    whitening = np.linalg.inv(np.eye(40) + deviations.T @ deviations / ridge)
    means -= means.mean(0)
    between = means @ whitening @ means.T
    mix = np.linalg.inv(between + profiles.RIVALRY * between.diagonal().mean() * np.eye(count))
    expected = whitening @ means.T @ mix / np.sqrt(np.diag(mix @ between @ mix))
    assert found == pytest.approx(expected, abs=2e-3)


def test_the_shipped_curve_has_a_coefficient_for_each_term_and_rises_with_the_score(known):
    scores, context = examine(shelve(known)).measure(known[0].tokens)
    curve = shipped().several
    assert set(context) == set(curve.slope) == set(curve.threshold)
    assert (curve(scores + 0.01, context) > curve(scores, context)).all()


@settings(derandomize=True)
@given(st.lists(st.floats(-2_000, 2_000), min_size=1, max_size=9))
def test_probabilities_never_sum_to_more_than_one(ratios):
    assert 0 <= probabilities(np.array([ratios])).sum() <= 1 + 1e-9


@pytest.mark.parametrize(
    ("ratio", "words"),
    [
        (1.5, "no support either way"),
        (5, "weak support"),
        (50, "moderate support"),
        (500, "moderately strong support"),
        (5_000, "strong support"),
        (0.02, "moderate support for another writer"),
    ],
)
def test_ratios_read_on_the_verbal_scale(ratio, words):
    assert support(ratio) == words
