from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from inkseam.attribution.discriminant import training_set as shelves
from inkseam.attribution.discriminant.model import examine
from inkseam.attribution.discriminant.training_set import shelve
from inkseam.attribution.verdicts import attribute


def validation(documents):
    return attribute(documents).validations["en"]


def test_longer_passages_are_attributed_more_surely(known):
    found = validation(known)
    short, *_, long = found.by_length
    assert short.words < long.words
    assert short.named_right < long.named_right <= long.top1
    assert np.array_equal(found.confusion, 4 * np.eye(4))
    assert not found.misfits


def test_a_text_filed_under_the_wrong_author_is_a_misfit(known, address, document):
    (misfit,) = validation([*known, document(address("Obama", 2014), "Coolidge", "stray")]).misfits
    assert (misfit.path, misfit.looks_like) == ("Coolidge/stray.txt", "Obama")


def test_one_text_an_author_says_what_was_used_instead(known):
    found = validation(known[::4])
    assert not found.by_length
    assert "shipped calibration" in found.method


def test_a_copy_or_a_chapter_is_held_out_with_its_book(known, document):
    parts = [document(known[0].text[:length], "Jefferson", f"z{length}") for length in (4_000, None)]
    shelf = shelve([*known, *parts])
    family = [shelf.documents.index(text) for text in (known[0], *parts)]
    for fold in examine(shelf).trials:
        assert len(set(fold.held[family])) == 1


def test_a_text_under_two_authors_is_never_tested(known, document):
    shelf = shelve([*known, document(known[0].text, "Obama", "copy")])
    tested = {shelf.documents[text].text for fold in examine(shelf).trials for text in fold.texts}
    assert tested == {text.text for text in known[1:]}


def test_arbitrary_labels_validate_at_about_chance(known):
    shuffled = [replace(text, author="ABCD"[number % 4]) for number, text in enumerate(known)]
    assert validation(shuffled).by_length[-1].top1 < 0.4


def test_a_large_corpus_is_sampled_and_says_so(known, monkeypatch):
    monkeypatch.setattr(shelves, "MOST_TOKENS", 0)
    monkeypatch.setattr(shelves, "AN_AUTHOR", 5_000)
    assert "of the known text was read" in validation(known).method


@settings(derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 2_000)), min_size=1), st.integers(15_000, 30_000))
def test_a_sample_keeps_every_author_and_its_limit(known, texts, most):
    authors = np.unique([author for author, _ in texts], return_inverse=True)[1]
    taken = shelves.sampled([known[0].tokens[:length] for _, length in texts], authors, most)
    assert set(authors[list(taken)]) == set(authors)
    assert sum(map(len, taken.values())) <= most


def test_where_writers_are_alike_the_bar_rises_until_few_strangers_clear_it(address, document):
    terms = {"Jackson": 1833, "VanBuren": 1837, "Tyler": 1841, "Polk": 1845, "Pierce": 1853, "Buchanan": 1857}
    texts = [
        document(address(name, year, 30_000), name, year)
        for name, first in terms.items()
        for year in range(first, first + 4)
    ]
    found = validation(texts).by_length
    assert max(length.absent_named for length in found) <= 0.18
    assert found[-1].named_right > 0.5


def test_no_text_is_said_to_look_like_an_author_who_has_only_doubles(known, address, document):
    copies = [document(text.text, "Truman", f"copy {n}") for n, text in enumerate(known[-4:])]
    stray = document(address("Obama", 2014), "Coolidge", "stray")
    assert not validation([*known, *copies, stray]).misfits
