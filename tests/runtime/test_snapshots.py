import pickle
from pathlib import Path

import numpy as np
import pytest

from inkseam.features.table import Table
from inkseam.runtime.cache import Cache
from inkseam.runtime.snapshots import remembered


def test_a_model_is_fitted_once_and_comes_back_whole(tmp_path):
    counts = np.asfortranarray(np.arange(6).reshape(2, 3))
    remembered(Cache(tmp_path), "key", lambda: Table(("a", "b", "c"), counts[0], counts, counts.sum(1)))
    table = remembered(Cache(tmp_path), "key", pytest.fail)
    assert table.features == ("a", "b", "c") and table.counts.tolist() == counts.tolist()
    assert table.counts.flags.f_contiguous and table.counts.flags.writeable


def test_the_texts_that_a_model_refers_to_are_not_stored_with_it(tmp_path):
    first, again = Path("text"), Path("text")
    remembered(Cache(tmp_path), "key", lambda: [first], given=[first])
    assert remembered(Cache(tmp_path), "key", pytest.fail, given=[again])[0] is again


@pytest.mark.parametrize("other", [Path("file"), Cache(None), np.sum, remembered])
def test_an_entry_that_holds_anything_else_is_a_miss(tmp_path, other):
    Cache(tmp_path).put("key", pickle.dumps(other))
    assert remembered(Cache(tmp_path), "key", lambda: "fitted") == "fitted"


def test_a_model_that_cannot_be_stored_still_serves(tmp_path):
    assert remembered(Cache(tmp_path), "key", lambda: lambda: 7)() == 7
