from itertools import islice, product
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.reading import runs
from inkseam.reading.copied_passages import find_copies
from inkseam.reading.files import from_text

WORDS = ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=3), 12_000)]


def words(start, count):
    return " ".join(WORDS[start : start + count])


def documents_of(texts):
    """The folder is the author, and `?` is none."""
    return [from_text(text, path, path[0].strip("?") or None, "en") for path, text in texts.items()]


def words_left(texts, reference=None):
    documents, others = documents_of(texts), documents_of(reference or {})
    copies = find_copies(documents, others)
    return [copies.without(document).tokens.word_count for document in documents + others]


def quoting(number, passage=None, own=200):
    start = 1000 + own * number
    return f"{words(start, own // 2)}. {passage or words(0, 60)}. {words(start + own // 2, own // 2)}"


@pytest.mark.parametrize(
    ("paths", "left"),
    [
        (("A/1", "A/2"), [260, 200]),
        (("A/1", "B/1"), [200, 200]),
        (("A/1", "A/2", "B/1"), [200, 200, 200]),
        (("?/1", "A/1"), [200, 260]),
        (("?/1", "?/2"), [260, 260]),
    ],
)
def test_a_passage_counts_once_and_only_where_its_writer_is_plain(paths, left):
    assert words_left({path: quoting(number) for number, path in enumerate(paths)}) == left


def test_a_known_text_filed_among_the_reference_too_stays_whole():
    assert words_left({"A/1": quoting(0)}, {"R/1": quoting(0), "S/1": quoting(1)}) == [260, 0, 200]


def test_a_questioned_copy_of_a_known_text_has_no_words_of_its_own():
    assert words_left({"A/1": quoting(0), "?/1": quoting(0).upper()}) == [260, 0]


def test_versions_and_parts_of_a_questioned_text_are_each_judged_whole():
    book = words(0, 900)
    assert words_left({"?/book": book, "?/again": book, "?/chapter": words(300, 100)}) == [900, 900, 100]


@pytest.mark.parametrize(("author", "first"), [("?", 20), ("A", 80)])
def test_boilerplate_leaves_many_short_texts_even_where_it_is_most_of_each(author, first):
    left = words_left({f"{author}/{number}": quoting(number, own=20) for number in range(300)})
    assert left == [first] + [20] * 299


@pytest.mark.parametrize(("length", "left"), [(49, 249), (50, 200)])
def test_a_passage_counts_from_fifty_words(length, left):
    assert (
        words_left({f"{name}/1": quoting(n, words(0, length)) for n, name in enumerate("AB")}) == [left] * 2
    )


def test_small_edits_do_not_hide_a_copy():
    edited = f"{words(0, 20)} changed {words(21, 20)} two more {words(41, 19)}"
    assert words_left({"A/1": quoting(0), "?/1": quoting(1, edited)}) == [260, 200]


def test_a_passage_has_its_span_and_source_when_runs_are_only_sampled(monkeypatch):
    monkeypatch.setattr(runs, "RUNS_WANTED", 1)
    known, questioned = documents_of({"A/1": quoting(0), "?/1": quoting(1)})
    (copied,) = find_copies([known, questioned]).passages["?/1"]
    assert questioned.text[copied.start : copied.end] == words(0, 60) + "."
    assert (copied.words, copied.source) == (60, "A/1")


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 150)), max_size=5))
def test_no_fifty_words_stay_in_two_authors_texts_and_nothing_unshared_goes(stretches):
    documents = documents_of({f"{name}/1": words(*at) for name, at in zip("ABCDE", stretches, strict=False)})
    copies = find_copies(documents)
    for document in documents:
        own = set(document.tokens.forms())
        shared = [own & set(other.tokens.forms()) for other in documents if other is not document]
        gone = own - set(copies.without(document).tokens.forms())
        assert all(common <= gone for common in shared if len(common) >= 50)
        assert bool(gone) <= (len(set().union(*shared)) >= 50)
