"""The vectorised steps, each against a slow and obvious twin."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import poisson

from inkseam.attribution.discriminant import calibration, policy, profiles
from inkseam.attribution.discriminant.chunks import chunks_between, chunks_of
from inkseam.attribution.discriminant.feature_selection import (
    WORK_BITS,
    WRITERS_VIEWS,
    common_tokens,
    mean_root,
    select_features,
)
from inkseam.attribution.discriminant.features import KINDS, stream_of
from inkseam.attribution.discriminant.folds import folds_of
from inkseam.attribution.discriminant.model import fit, prepare
from inkseam.attribution.discriminant.training_set import training_set
from inkseam.attribution.sampling import CHUNK
from inkseam.attribution.wording import support
from inkseam.errors import InkseamError


@pytest.fixture(scope="module")
def features(known):
    return select_features([text.tokens for text in known], 300)


def columns_of(features, words):
    return features.columns[features.listings[0].find(words.tokens.keys)[1]]


@pytest.fixture(scope="module")
def prepared(known):
    return prepare(training_set(known))


def slow_direction(tokens, features):
    stream, counts = stream_of([tokens]), []
    for kind, listing in zip(KINDS, features.listings, strict=True):
        keys, _ = kind.find(stream, common_tokens(features.listings[0], stream), np.array([0]))
        tally = Counter((keys >> WORK_BITS).tolist())
        counts += [tally[key] for key in listing.keys.tolist()]
    surplus = np.sqrt(counts)[np.argsort(features.columns)] / mean_root(features.rates * len(tokens)) - 1
    direction = surplus * mean_root(features.rates * CHUNK) * features.weights
    return direction / np.linalg.norm(direction) * np.sqrt(CHUNK / len(tokens))


@settings(derandomize=True, max_examples=25)
@given(st.integers(0, 1_000), st.integers(1, 890))
def test_a_chunk_points_where_its_counts_lead(known, features, start, length):
    tokens = known[5].tokens[start : start + length]
    (direction,) = chunks_of([tokens], features).whole().directions()
    assert direction == pytest.approx(slow_direction(tokens, features), rel=2e-3, abs=2e-4)


def test_chunks_cover_each_passage_once(known, features):
    texts = [text.tokens for text in known] * 3
    chunks = chunks_of(texts, features)
    assert np.bincount(chunks.passages, chunks.sizes).tolist() == [len(text) for text in texts]
    assert np.bincount(chunks.passages, chunks.words).tolist() == [text.word_count for text in texts]


def test_a_name_weighs_less_than_a_word_that_is_as_common_everywhere(document):
    texts = ["also " * 5 + "the cat sat . " * 50 + "Emma " * 40 * (number == 0) for number in range(8)]
    features = select_features([document(text).tokens for text in texts], 100)
    also, emma = features.weights[columns_of(features, document("also emma"))]
    assert emma < also / 10


@pytest.mark.parametrize("expected", [0.01, 0.3, 1, 2, 5, 40])
def test_the_mean_root_is_that_of_a_poisson_count(expected):
    counts = np.arange(200)
    assert mean_root(expected) == pytest.approx(poisson.pmf(counts, expected) @ np.sqrt(counts), rel=0.01)


def test_marks_and_spellings_that_go_by_the_work_are_an_editors(document):
    texts = [f"the {word} of them , then all . " * 30 for word in ("honor", "honour") * 3]
    features = select_features([document(text).tokens for text in texts], 100)
    editorial = columns_of(features, document("honor honour , them then")) >= features.edges[WRITERS_VIEWS]
    assert editorial.tolist() == [True, True, True, False, False]


def test_stretches_of_one_text_are_counted_as_separate_passages_are(known, features):
    tokens, edges = known[0].tokens, np.array([0, 130, 900, 2_000])
    apart = chunks_of([tokens[start:end] for start, end in pairwise(edges)], features)
    assert np.array_equal(chunks_between(tokens, edges, features).directions(), apart.directions())


def test_profiles_solved_among_samples_match_those_solved_among_features(prepared):
    samples = prepared[2]
    some = samples.directions[:, :300]
    samples = replace(samples, directions=some, products=some @ some.T)
    kept = samples.fold_of != 0
    blend = profiles.blend_of(samples, kept)
    contrasts = profiles.contrasts_of(blend.between, blend.between[None], np.arange(4))

    rows, sizes, writer = some[kept], (samples.sizes / samples.sizes.max())[kept], samples.writer_of[kept]
    means = np.array([np.average(rows[writer == one], 0, sizes[writer == one]) for one in range(4)])
    deviations = (rows - means[writer]) * np.sqrt(sizes)[:, None]
    ridge = profiles.RIDGE * np.mean((rows**2).sum(1) * sizes)
    whitening = np.linalg.inv(np.eye(300) + deviations.T @ deviations / ridge)
    means -= means.mean(0)
    between = means @ whitening @ means.T
    mix = np.linalg.inv(between + (profiles.RIVALRY * between.diagonal().mean() + 1e-5) * np.eye(4))
    expected = whitening @ means.T @ mix / np.sqrt(np.diag(mix @ between @ mix))
    assert some.T @ blend.axes @ contrasts.weights == pytest.approx(expected, abs=2e-3)


def test_distances_from_inner_products_match_those_between_positions(prepared):
    _, chunks, samples = prepared
    passage, own = chunks.whole()[np.array([5])], samples.writer_of == 0
    centroid = samples.sizes[own] @ samples.directions[own] / (samples.sizes[own] @ samples.pull[own])
    squares = (passage.directions()[0] / passage.pull[0] - centroid) ** 2
    expected = [squares[start:end].sum() for start, end in pairwise(samples.edges)] / samples.chance
    assert fit(samples, folds_of(samples)).measure(passage).distances[:, 0, 0] == pytest.approx(
        expected, 1e-3
    )


def test_a_fold_learns_nothing_from_the_works_that_it_holds_out(prepared):
    _, chunks, samples = prepared
    other = np.where((samples.fold_of == 0)[:, None], samples.directions[::-1], samples.directions)
    changed = replace(samples, directions=other, products=other @ other.T)
    first, second = (fit(one, folds_of(one), 0).measure(chunks.whole()) for one in (samples, changed))
    assert first.scores == pytest.approx(second.scores, abs=1e-4)
    assert first.distances == pytest.approx(second.distances, abs=1e-4)


def test_weights_for_other_features_are_refused(prepared):
    _, chunks, samples = prepared
    shipped = calibration.shipped()
    swapped = replace(shipped, full=replace(shipped.full, names=shipped.full.names[::-1]))
    with pytest.raises(InkseamError, match="train them again"):
        swapped.weigh(fit(samples, folds_of(samples)).measure(chunks.whole()))


@given(st.lists(st.floats(-2_000, 2_000), min_size=1, max_size=9), st.integers(1, 30))
def test_probabilities_sum_to_one_at_most_and_ratios_are_bounded_by_the_writers(ratios, writers):
    ranking = policy.ranking("ABCDEFGHI"[: len(ratios)], np.array(ratios), writers - 1, None)
    assert 0 <= sum(candidate.probability for candidate in ranking) <= 1 + 1e-9
    assert all(c.likelihood_ratio * writers >= 1 / 21 and c.likelihood_ratio <= 21 * writers for c in ranking)


@pytest.mark.parametrize(
    ("ratios", "words", "known", "status"),
    [
        ([4.5], 500, [5_000], "named"),
        ([4.5, 0.1], 500, [5_000, 5_000], "undecided"),
        ([9, 0.1], 500, [5_000] * 2, "named"),
        ([9, *[0.1] * 9], 500, [5_000] * 10, "undecided"),
        ([20, *[0.01] * 39], 500, [5_000] * 40, "named"),
        ([20, 0.1], 500, [5_000, 500], "named"),
        ([20, 20], 500, [5_000, 5_000], "undecided"),
        ([20, 0.1], 500, [500, 5_000], "undecided"),
        ([20, 0.1], 99, [5_000, 5_000], "too-short"),
        ([0.05, 0.01], 500, [5_000, 5_000], "none-of-these"),
        ([0.05, 0.01], 500, [5_000, 500], "undecided"),
    ],
)
def test_the_policy(ratios, words, known, status):
    assert policy.decide(np.log(ratios), words, np.array(known), len(known) - 1) == status


@pytest.mark.parametrize(("highest", "named"), [(2, 0), (50, 0.1)])
def test_ratios_are_lowered_until_a_tenth_of_the_strangers_at_most_are_named(highest, named):
    strangers = np.log(np.linspace(0.1, highest, 100))
    trust = policy.trust_in(strangers, 3)
    assert np.mean(policy.tempered(strangers, trust) >= policy.bar(3)) == named
    assert (trust == 1) == (not named)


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
