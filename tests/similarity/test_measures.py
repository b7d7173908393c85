from math import dist, hypot

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from inkseam.choices import CHOICES
from inkseam.similarity import neighbours
from inkseam.similarity.measures import MEASURES, among

tables = arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=6), elements=st.integers(0, 5))


def slowly(measure, table, i, j):
    z = (table - table.mean(0)) / table.std(0, ddof=1)
    n, f, dz = table.shape[1], list(zip(table[i], table[j], strict=True)), abs(z[i] - z[j])
    present = [(a, b) for a, b in f if a or b]
    return {
        "delta": sum(dz) / n,
        "cosine-delta": 1 - z[i] @ z[j] / hypot(*z[i]) / hypot(*z[j]),
        "eder": sum(d * (n + 2 - rank) / n for rank, d in enumerate(dz, 1)),
        "argamon": hypot(*dz) / n,
        "cosine": 1 - table[i] @ table[j] / hypot(*table[i]) / hypot(*table[j]),
        "manhattan": sum(abs(a - b) for a, b in f),
        "euclidean": dist(table[i], table[j]),
        "minmax": 1 - sum(map(min, f)) / sum(map(max, f)),
        "canberra": sum(abs(a - b) / (a + b) for a, b in present) * n / len(present),
    }[measure]


@pytest.mark.parametrize("measure", CHOICES["measure"])
def test_each_measure_matches_its_formula(measure):
    table = np.random.default_rng(1).poisson(1.0, (8, 30)) / 3
    expected = [[slowly(measure, table, i, j) for j in range(8)] for i in range(8)]
    assert among(table, measure) == pytest.approx(np.array(expected), abs=1e-12)


@given(tables, st.sampled_from(list(MEASURES)))
def test_distances_are_finite_and_symmetric_and_a_copy_lies_at_zero(table, measure):
    distances = among(np.vstack([table, table[:1]]), measure)
    assert np.isfinite(distances).all()
    assert (distances >= 0).all()
    assert (distances == distances.T).all()
    assert distances[0, -1] == distances.diagonal().max() == 0


@given(tables, st.sampled_from(list(MEASURES)))
def test_neighbours_found_in_blocks_are_those_of_the_whole_matrix(table, measure):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "TILE", 2)
        found = neighbours.nearest(table, measure, 3)
    whole = among(table, measure) + np.diag(np.full(len(table), np.inf))
    assert found.distances == pytest.approx(np.sort(whole)[:, : min(3, len(table) - 1)])
    assert np.take_along_axis(whole, found.rows, 1) == pytest.approx(found.distances)
