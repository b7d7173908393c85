import re
import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.text.arrays import group
from inkseam.text.orthography import normalise
from inkseam.text.tokens import as_analysed, tokenise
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
        ("See https://a.example/the/of?in=to&amp;x=(it), or www.b.example.", "see , or ."),
        ("(at example.com/of/the) <o'neil.a+b@mail.example.org>; t.co/the", "( at ) < > ;"),
        ("@the_cat: #so_it_is, #1 in C# @ home.it was", ": , # in c # @ home . it was"),
        ("看https://a.example/of很好", "看 很 好"),
        ("caf&eacute; didn&#39;t &quot;go&#x22;&nbsp;R&D; &amp;", 'café didn\'t " go " r & d ; &'),
        ("So. [Applause] Yes [loud laughter from the left] (Laughter and applause.) no", "so . yes no"),
        ("It [Illustration: The mill [detail]] fell[sic].", "it fell ."),
        ("I [and I mean it] won (to some applause)", "i and i mean it won ( to some applause )"),
        ("[T]he Caes[ar] said[12] so", "the caesar said so"),
        ("\x1b[1;31mThe end\x1b[0m", "the end"),
        ("don^t to^day ^", "don't to-day ^"),
        ("cy\ue8b7ing \uf0b7 ⁊ İz", "cy\ue8b7ing ⁊ iz"),
        ("今天 下雨 ， 我们 在家 看书 。", "今天 下雨 , 我们 在家 看书 。"),
        ("今天下雨了 我们在家看书", "今 天 下 雨 了 我 们 在 家 看 书"),
        ("καὶ Καί ἄνθρωπός τις ἄνθρωπος ἢ ἤ ἡ è", "καί καί ἄνθρωπος τις ἄνθρωπος ἤ ἤ ἡ è"),
    ],
)
def test_text_is_cut_into_normalised_words_and_marks(text, forms):
    assert tokenise(text).forms() == forms.split()


def test_elision_parts_words_only_in_languages_that_elide():
    assert tokenise("l’eau", "fr").forms() == ["l'", "eau"]
    assert tokenise("o'clock", "en").forms() == ["o'clock"]


@pytest.mark.parametrize(
    ("language", "text", "forms"),
    [
        ("tr", "İki iki ILIK ılık I\u0307ki Irak'ın", "iki iki ılık ılık iki ırak'ın"),
        ("la", "Vt ut jam Iam vīta uita Cæsar", "ut ut iam iam uita uita caesar"),
        ("fr", "Aujourd’hui, d'huile, quelqu'un qu'un", "aujourd'hui , d' huile , quelqu'un qu' un"),
        ("en", "I jive", "i jive"),
    ],
)
def test_a_language_counts_its_own_spellings_alike(language, text, forms):
    assert tokenise(text, language).forms() == forms.split()


def test_what_is_passed_over_is_counted():
    text = "Ask a@b.example or @ann. [Laughter and applause] [Mine]"
    tokens = tokenise(text)
    assert (tokens.word_count, tokens.addresses, tokens.noted) == (3, 2, 3)
    assert as_analysed(text).split() == ["Ask", "or", ".", "[Mine]"]


@given(
    st.lists(st.sampled_from(["ab", "&eacute;t&eacute;", "&amp;", "[Applause]", "http://a.b/c", "#d", "!"]))
)
def test_offsets_hold_across_intrusions(pieces):
    text = " ".join(pieces)
    tokens = tokenise(text)
    spelt = [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert spelt == [piece for piece in pieces if piece[0] in "a&!"]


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
    assert tokens.forms() == [normalise(f"\0{spelling}\0", "").strip("\0") for spelling in spelt]


@given(st.text("aőüñçがй한 .,'-", max_size=80))
def test_composed_and_decomposed_accents_count_alike(text):
    assert tokenise(unicodedata.normalize("NFD", text)).forms() == tokenise(text).forms()


@given(st.lists(st.integers(0, 30), max_size=100))
def test_grouping_matches_numpy_unique(numbers):
    keys = np.array(numbers, np.uint64) << np.uint64(50)
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    assert [part.tolist() for part in group(keys)] == [first.tolist(), inverse.tolist()]
