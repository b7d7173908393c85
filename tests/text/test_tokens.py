import re
import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.text.arrays import group
from inkseam.text.characters import normalise
from inkseam.text.tokens import tokenise
from inkseam.text.vocabulary import keys_of


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("We'll, well.", "we'll , well ."),
        ("yes--no — a - b", "yes — no — a — b"),
        ("“It’s so…” 'It's so...'", '" it\'s so … " " it\'s so … "'),
        ("a well-known, well-\r\nknown co\u00adop", "a well-known , well-known coop"),
        ("I was-\n\nNo", "i was — no"),
        ("ﬁne e\u0301te\u0301 ÉTÉ", "fine été été"),
        ("call 555-0100 by the 3rd, for 3.50 or 1,000", "call by the , for or"),
        ("_very_ *much* so²", "very much so"),
        ("ΟΔΟΣ Привет שָׁלוֹם नमस्ते", "οδος привет שָׁלוֹם नमस्ते"),
        ("日本か\u3099。", "日 本 が 。"),
        ("𐌰𐌱 𐌰𐌲", "𐌰𐌱 𐌰𐌲"),
        ("", ""),
    ],
)
def test_text_is_cut_into_normalised_words_and_marks(text, forms):
    assert tokenise(text).forms() == forms.split()


def test_elision_parts_words_only_in_languages_that_elide():
    assert tokenise("l’eau", "fr").forms() == ["l'", "eau"]
    assert tokenise("o'clock", "en").forms() == ["o'clock"]


def test_a_printers_hyphens_go_where_the_text_shows_them_to_be_such():
    whole = "never only under well-known"
    printed = "ne-\nver on-\r\nly un-\nder nev-\ner well-\nknown"
    assert tokenise(f"{whole} {printed}").forms()[4:] == ["never", "only", "under", "never", "well-known"]


def test_marks_are_never_words():
    assert tokenise("One, two! 三。").word_count == 3


def test_offsets_index_the_whole_text_when_only_its_body_is_read():
    tokens = tokenise("head BODY foot", body=(5, 9))
    assert (tokens.starts.tolist(), tokens.ends.tolist()) == ([5], [9])


@given(st.text("abcABő'-., \n", max_size=200).map(lambda text: re.sub(r"- *\n", " ", text)))
def test_tokens_match_a_regular_expression(text):
    spans = [found.span() for found in re.finditer(r"\w+(?:['-]\w+)*|-+|\.+|[',]", text)]
    tokens = tokenise(text)
    assert list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)) == spans


@given(st.lists(st.text("abé", min_size=1, max_size=20), max_size=80))
def test_counts_match_a_counter_and_keys_are_the_same_in_every_text(words):
    tokens = tokenise(" ".join(words))
    counted = Counter(words)
    assert tokens.counts[tokens.vocabulary.find(keys_of(counted))].tolist() == list(counted.values())


@given(st.text(max_size=200))
def test_any_text_gives_ordered_spans_inside_it(text):
    tokens = tokenise(text)
    edges = np.column_stack([tokens.starts, tokens.ends]).ravel()
    assert (np.diff([0, *edges, len(text)]) >= 0).all()
    assert (tokens.ends > tokens.starts).all()


@given(
    st.text(
        st.characters(categories=["L", "Mn"]) | st.sampled_from("aΣİǅㄱㅏｶﾞ한\u1100\u1161\u11a8 "), max_size=30
    )
)
def test_the_table_of_letters_normalises_as_the_string_functions_do(text):
    tokens = tokenise(text)
    spelt = [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert tokens.forms() == [normalise(f"\0{spelling}\0").strip("\0") for spelling in spelt]


@given(st.text("aőüñçがй한 .,'-", max_size=80))
def test_composed_and_decomposed_accents_count_alike(text):
    assert tokenise(unicodedata.normalize("NFD", text)).forms() == tokenise(text).forms()


@given(st.lists(st.integers(0, 30), max_size=100))
def test_grouping_matches_numpy_unique(numbers):
    keys = np.array(numbers, np.uint64) << np.uint64(50)
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    assert [part.tolist() for part in group(keys)] == [first.tolist(), inverse.tolist()]
