import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.features import counts
from inkseam.features.families import Occurrences


@given(st.lists(st.lists(st.integers(0, 60)), min_size=1), st.integers(1, 12), st.integers(2, 8))
def test_the_leaders_are_those_of_the_whole_pool_however_crowded_the_hash_table(texts, size, bits):
    counted = [counts.count([Occurrences(np.array(text, np.uint64), str)]) for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "SKETCH_BITS", bits)
        found = counts.leaders(counted, size)
    assert found.commonest(size).tolist() == counts.pool(counted).commonest(size).tolist()


KEYS = st.lists(st.integers(0, 40))


@given(KEYS.map(dict.fromkeys).map(list), KEYS)
def test_keys_are_found_in_a_list_even_where_their_hashes_clash(listed, keys):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "slots", lambda keys, bits: keys.astype(int) % 16)
        places, columns = counts.Columns(np.array(listed, np.uint64)).of(np.array(keys, np.uint64))
    assert list(zip(places, columns, strict=True)) == [
        (place, listed.index(key)) for place, key in enumerate(keys) if key in listed
    ]
