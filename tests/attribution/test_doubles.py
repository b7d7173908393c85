from hypothesis import given
from hypothesis import strategies as st

from inkseam.attribution.discriminant.doubles import doubles_among
from inkseam.reading.copies import Overlap

SHARES = st.sampled_from([0.1, 1.0])
PAIRS = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6), SHARES, SHARES), max_size=8)


@given(st.lists(st.sampled_from("ABCD"), min_size=7, max_size=7), PAIRS)
def test_no_double_stays_twice_and_every_author_keeps_a_profile(document, authors, pairs):
    known = [document("word " * 600, author, number) for number, author in enumerate(authors)]
    found = [Overlap(*pair) for pair in pairs if pair[0] < pair[1]]
    doubles = doubles_among(known, found)
    kept = [text for text in known if text.path not in doubles.left_out]
    for pair in found:
        if authors[pair.first] != authors[pair.second] and max(pair.first_share, pair.second_share) == 1:
            assert known[pair.first] not in kept or known[pair.second] not in kept
    assert {doubles.stand_ins.get(author, author) for author in authors} == {text.author for text in kept}
