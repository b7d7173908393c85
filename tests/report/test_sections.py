import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from inkseam.report.sections import rates
from inkseam.text.vocabulary import keys_of
from tests.report.examples import SPLICED
from tests.report.test_records import document_of


@given(st.lists(st.lists(st.sampled_from("abc,"), max_size=9).map(["c"].__add__), min_size=1, max_size=5))
def test_a_sections_rates_are_shares_of_its_own_words(sections):
    texts = [" ".join(section) + " " for section in sections]
    starts = np.cumsum([0, *map(len, texts[:-1])]).tolist()
    slow = [[100 * s.count(word) / (len(s) - s.count(",")) for word in "bxa"] for s in sections]
    assert np.allclose(rates(document_of("".join(texts)), starts, keys_of("bxa")), slow)


def test_sections_in_one_hand_are_the_most_alike(records):
    last = records["documents/0"][SPLICED]["charts"]["sections"]["data"]["distances"][-1]
    assert np.argmin(last) == 0  # Truman's, across the stretch by Obama
