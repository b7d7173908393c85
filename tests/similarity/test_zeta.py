from hypothesis import given, settings
from hypothesis import strategies as st

from inkseam.settings import Selection
from inkseam.similarity.zeta import contrast, slice_table
from inkseam.text.tokens import tokenise


def test_a_word_that_only_ends_a_text_is_counted():
    slices, _ = slice_table([tokenise("x " * 7000 + "finis"), tokenise("x " * 6000)], Selection())
    assert [(marker.word, marker.zeta) for marker in contrast(slices, [0], [1])] == [("finis", 0.5), ("x", 0)]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(1, 200), min_size=1, max_size=5))
def test_every_word_is_in_exactly_one_slice_of_about_the_usual_length(lengths):
    words = ["".join(chr(97 + int(digit)) for digit in f"{number:03}") for number in range(200)]
    slices, size = slice_table([tokenise(" ".join(words[:length])) for length in lengths], Selection())
    assert slices.counts.sum(1).tolist() == lengths
    for length, count in zip(lengths, slices.totals, strict=True):
        assert length < size or 0.75 * size <= length / count <= 1.5 * size
