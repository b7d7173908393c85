import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.features import counts


@given(st.lists(st.lists(st.integers(0, 60)), min_size=1), st.integers(1, 12), st.integers(2, 8))
def test_the_leaders_are_those_of_the_whole_pool_however_crowded_the_hash_table(texts, size, bits):
    counted = [counts.tally(np.array(text, np.uint64)) for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "SKETCH_BITS", bits)
        found = counts.leaders(counted, size)
    assert found.commonest(size).tolist() == counts.pool(counted).commonest(size).tolist()
