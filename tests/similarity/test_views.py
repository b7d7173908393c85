import numpy as np
import pytest
from scipy.spatial.distance import cdist

from inkseam.settings import Selection
from inkseam.similarity.neighbours import edges, nearest
from inkseam.similarity.projections import mds, pca
from inkseam.similarity.trees import consensus, dendrogram
from inkseam.similarity.zeta import contrast, slice_table
from inkseam.text.tokens import tokenise

LINE = np.array([[0.0], [1], [5], [12]])


def test_the_dendrogram_joins_at_wards_heights_on_unsquared_distances():
    tree = dendrogram(cdist(LINE, LINE))
    forks = {frozenset(fork.leaves): fork.height for fork in tree.walk() if fork.branches}
    # Lance and Williams: (2 * 5 + 2 * 4 - 1) / 3, then (3 * 15 + 2 * 7 - 17 / 3) / 4.
    assert forks == pytest.approx(
        {frozenset({0, 1}): 1, frozenset({0, 1, 2}): 17 / 3, frozenset(range(4)): 40 / 3}
    )


def test_newick_quotes_its_labels():
    assert dendrogram(cdist(LINE[:2], LINE[:2])).newick(["a (b)", "it's"]) == "('a (b)':1,'it''s':1);"


def test_the_consensus_keeps_a_fork_that_most_word_lists_support_and_drops_the_other():
    table = np.tile([[0.0], [0], [1], [1]], 10)
    table[:, -2:] = [[0], [100], [0], [100]]
    forks = {frozenset(t.leaves): t.support for t in consensus(table, "manhattan").walk() if t.branches}
    assert forks == {frozenset({0, 1}): 0.8, frozenset({2, 3}): 0.8, frozenset(range(4)): 1}


def test_scaling_recovers_points_on_a_plane():
    points = np.random.default_rng(0).normal(size=(6, 2))
    found = mds(cdist(points, points)).points
    assert cdist(found, found) == pytest.approx(cdist(points, points))


def test_components_carry_the_correlation_matrix_and_loadings_are_correlations():
    table = np.random.default_rng(0).random((9, 5))
    found = pca(table)
    assert found.explained == pytest.approx(np.linalg.eigvalsh(np.corrcoef(table.T))[:-3:-1] / 5)
    assert found.loadings == pytest.approx(np.corrcoef(table.T, found.points.T)[:5, 5:])


def test_identical_texts_project_onto_one_point():
    assert not pca(np.ones((3, 4))).points.any()


def test_edges_sum_three_two_and_one_over_both_directions():
    found = edges(nearest(LINE, "manhattan", 3))
    assert found == {(0, 1): 6, (0, 2): 4, (0, 3): 2, (1, 2): 5, (1, 3): 3, (2, 3): 4}


def test_zeta_counts_slices_so_that_a_burst_weighs_less_than_a_habit():
    first = tokenise("upon " + "storm " * 50 + "x " * 2949 + "upon " + "x " * 2999)
    slices, size = slice_table([first, tokenise("whilst x " * 3000)], Selection())
    assert size == 3000
    zetas = [(marker.word, marker.zeta) for marker in contrast(slices, [0], [1])]
    assert zetas == [("upon", 1), ("storm", 0.5), ("x", 0), ("whilst", -1)]
