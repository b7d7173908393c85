from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.choices import CHOICES
from inkseam.errors import InkseamError
from inkseam.features.families import FAMILIES
from inkseam.features.samples import samples
from inkseam.features.table import frequency_table
from inkseam.settings import Selection
from inkseam.text.tokens import tokenise

texts = st.lists(
    st.lists(st.text("abő", min_size=1, max_size=6) | st.sampled_from(",;!")).map(" ".join),
    min_size=1,
    max_size=3,
)


def slowly(text, features, size):
    words = [word for word in text.split() if word.isalpha()]
    line = " ".join(words)
    return Counter(
        {
            "words": words,
            "punctuation": [mark for mark in text.split() if not mark.isalpha()],
            "word-lengths": [str(len(word)) for word in words],
            "word-endings": [word[-(size or 3) :] for word in words],
            "word-pairs": [" ".join(words[i : i + (size or 2)]) for i in range(len(words) - (size or 2) + 1)],
            "char-4grams": [line[i : i + (size or 4)] for i in range(len(line) - (size or 4) + 1)],
        }[features]
    )


def table(*texts, language="en", **selection):
    return frequency_table([tokenise(text, language) for text in texts], Selection(**selection))


@pytest.mark.parametrize(
    ("features", "size"),
    [*((name, 0) for name in FAMILIES), ("word-pairs", 3), ("char-4grams", 2), ("char-4grams", 6)],
)
@given(texts=texts)
def test_each_family_matches_its_slow_twin(features, size, texts):
    found = table(*texts, features=features, ngram=size)
    for text, row in zip(texts, found.counts.tolist(), strict=True):
        assert Counter(dict(zip(found.features, row, strict=True))) == slowly(text, features, size)


@given(texts)
def test_the_order_of_texts_does_not_change_the_word_list(texts):
    assert table(*texts, top=3).features == table(*texts[::-1], top=3).features


def test_the_command_line_offers_every_family():
    assert tuple(FAMILIES) == CHOICES["features"]


def test_percentages_are_of_all_words_and_not_only_the_listed_ones():
    assert table("a a a b", top=1).percentages.tolist() == [[75]]


def test_words_over_32_letters_have_no_length():
    assert table("a " + "b" * 33, features="word-lengths").features == ("1",)


def test_culling_keeps_the_words_that_enough_texts_share():
    assert table("x x x x a b", "a b", "a", culling=60).features == ("a", "b")


def test_pronouns_and_listed_words_can_be_dropped():
    assert table("She saw him go", drop_pronouns=True, drop_words=("GO",)).features == ("saw",)
    with pytest.raises(InkseamError, match="drop_words"):
        table("hän", language="fi", drop_pronouns=True)


def test_a_fixed_word_list_keeps_its_order_and_loses_absent_words():
    assert table("a a b don't", word_list=("don’t", "zebra", "a")).features == ("don't", "a")


def test_samples_have_the_length_asked_for():
    tokens = tokenise("a b, c d. e f g")
    assert [part.forms() for part in samples(tokens, "slices", 3)] == [[*"ab,c"], [*"d.ef"]]
    assert [part.word_count for part in samples(tokens, "random", 3)] == [3]
    assert samples(tokens, "slices", 100) == [tokens]


def test_a_word_list_finds_the_words_of_chinese_that_has_spaces():
    tokens = tokenise("今天 天气 很 好 今天 我们 出去", "zh")
    table = frequency_table([tokens], Selection(word_list=("今天",)))
    assert (table.features, table.counts.tolist()) == (("今天",), [[2]])


@pytest.mark.parametrize(
    ("text", "listed", "left"),
    [
        ("我们 今天 看见 我 的 朋友 " * 9, ("今天", "我们"), {"看见", "我", "的", "朋友"}),
        ("我们今天看见" * 9, ("今", "天", "我", "们"), {"看", "见"}),
    ],
)
def test_listed_chinese_words_are_counted_as_the_texts_are(text, listed, left):
    def features(**selection):
        return frequency_table([tokenise(text, "zh")], Selection(**selection)).features

    assert features(word_list=("今天", "我们")) == listed
    assert set(features(drop_words=("今天", "我们"))) == left
