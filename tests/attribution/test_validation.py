from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkseam.attribution.discriminant import training_set
from inkseam.attribution.sampling import sampled


@pytest.fixture(scope="module")
def validation(attribute):
    return lambda documents, **options: attribute(documents, **options).validations["en"]


def test_longer_passages_are_attributed_more_surely(validation, known):
    found = validation(known)
    short, *_, long = found.by_length
    assert short.words < long.words
    assert short.named_right < long.named_right <= long.top1
    assert np.array_equal(found.confusion, 4 * np.eye(4))
    assert not found.misfits


def test_a_text_filed_under_the_wrong_author_is_a_misfit(validation, known, address, document):
    (misfit,) = validation([*known, document(address("Obama", 2014), "Coolidge", "stray")]).misfits
    assert (misfit.path, misfit.looks_like) == ("Coolidge/stray.txt", "Obama")


def test_one_text_an_author_says_what_was_used_instead(validation, known):
    found = validation(known[::4])
    assert not found.by_length
    assert "shipped calibration" in found.method


def test_arbitrary_labels_validate_at_about_chance(validation, known):
    shuffled = [replace(text, author="ABCD"[number % 4]) for number, text in enumerate(known)]
    assert validation(shuffled).by_length[-1].top1 < 0.4


def test_a_large_corpus_is_sampled_and_says_so(validation, known, monkeypatch):
    monkeypatch.setattr(training_set, "MOST_TOKENS", 0)
    monkeypatch.setattr(training_set, "AN_AUTHOR", 5_000)
    assert "of the known text was read" in validation(known).method


@settings(derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 2_000)), min_size=1), st.integers(15_000, 30_000))
def test_a_sample_keeps_every_author_and_its_limit(known, texts, most):
    texts = sorted(texts)
    authors = np.unique([author for author, _ in texts], return_inverse=True)[1]
    taken = sampled([known[0].tokens[:length] for _, length in texts], authors, most)
    assert set(authors[list(taken)]) == set(authors)
    assert sum(map(len, taken.values())) <= most


def test_no_text_is_said_to_look_like_an_author_who_has_only_doubles(validation, known, address, document):
    copies = [document(text.text, "Truman", f"copy {n}") for n, text in enumerate(known[-4:])]
    stray = document(address("Obama", 2014), "Coolidge", "stray")
    assert not validation([*known, *copies, stray]).misfits


def test_no_text_is_validated_against_its_own_copy(validation, known, document):
    found = validation([*known, document(known[0].text[:4_000], "Jefferson", "chapter")])
    assert found.left_out == ("Jefferson/chapter.txt",)
    assert found.by_length == validation(known).by_length


def test_reference_writers_stand_in_for_strangers_beside_one_candidate(validation, known):
    found = validation(known[:4], reference=known[4:])
    assert (found.authors, found.reference_writers) == (("Jefferson",), 3)
    assert "3 reference writers" in found.population
    assert found.by_length[-1].absent_named == 0


def test_without_other_writers_the_report_says_what_some_would_bring(validation, known):
    assert "folder named reference" in validation(known[:4]).population
