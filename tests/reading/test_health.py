import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.reading import copies, health
from inkseam.reading.confounds import closeness
from inkseam.reading.files import from_text
from inkseam.reading.spellings import alike
from tests.reading.samples import SENTENCES, prose

CLEAN = ("A/1.txt", "A/2.txt", "B/1.txt", "B/2.txt", "unknown/1.txt")


def findings(corpus):
    notices = health.check(corpus)
    assert all(notice.message.endswith(".") and notice.advice.endswith(".") for notice in notices)
    return [(notice.kind, notice.paths) for notice in notices]


def edited(text, every):
    return " ".join("thing" if number % every == 0 else word for number, word in enumerate(text.split()))


def test_a_clean_corpus_gets_no_notice(corpus_of):
    assert findings(corpus_of(*CLEAN)) == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (prose(0).upper().replace(",", "").replace(" ", "\r\n"), "duplicate"),
        (edited(prose(0), 20), "near-duplicate"),
        (f"{prose(20, 900)} {prose(0)} {prose(30)}", "contained"),
        (f"{prose(0, 160)} {prose(20)}", "shared-passages"),
    ],
    ids=lambda value: value[:15],
)
def test_copies_are_reported_even_under_two_authors(corpus_of, text, kind):
    corpus = corpus_of(*CLEAN, {"B/copy.txt": text})
    assert findings(corpus) == [(kind, ("A/1.txt", "B/copy.txt"))]
    assert "different authors: A and B" in health.check(corpus)[0].message


def test_many_copies_of_one_short_text_are_one_family_with_few_pairs():
    found = copies.overlaps([from_text("Only four words here").tokens] * 300)
    assert copies.families(found) == [list(range(300))]
    assert len(found) < 300 * copies.NEIGHBOURS


def test_a_chapter_is_found_in_its_book_when_runs_are_only_sampled(monkeypatch):
    monkeypatch.setattr("inkseam.reading.runs.RUNS_WANTED", 10)
    texts = [prose(0, 12_000), prose(25, 3000), prose(5)]
    (found,) = copies.overlaps([from_text(text).tokens for text in texts])
    assert (found.first, found.second, found.kind, found.second_share) == (0, 2, "contained", 1)


@given(st.lists(st.tuples(st.integers(0, 150), st.integers(0, 100)), min_size=2, max_size=6))
def test_overlaps_match_a_comparison_of_sets(stretches):
    words = [word for word in prose(0).lower().split() if word.isalpha()]
    texts = [words[start : start + length] for start, length in stretches]
    runs = [{tuple(text[at : at + 6]) for at in range(len(text) - 5)} for text in texts]
    expected = [
        (a, b)
        for a, b in combinations(range(len(texts)), 2)
        if len(runs[a] & runs[b]) >= max(4, min(len(runs[a]), len(runs[b])) / 4) or texts[a] == texts[b] != []
    ]
    found = copies.overlaps([from_text(" ".join(text)).tokens for text in texts])
    assert [(overlap.first, overlap.second) for overlap in found] == expected


@pytest.mark.parametrize(
    "names",
    [
        ("Austen, Jane", "Jane Austen"),
        ("J. Austen", "Jane Austen"),
        ("Austen", "Jane Austen (1775-1817)"),
        ("Bronte", "Brontë"),
        ("Dickens", "Dikens"),
        ("Jane Austen", "Jane Austin"),
    ],
)
def test_names_that_may_be_one_author_are_pointed_out_but_not_merged(corpus_of, names):
    corpus = corpus_of(*(f"{name}/a.txt" for name in names))
    assert {document.author for document in corpus.documents} == set(names)
    assert [kind for kind, _ in findings(corpus)] == ["author-spellings"]


def test_relatives_and_numbered_authors_are_different_people():
    names = "ABronte,CBronte,Anne Bronte,Emily Bronte,author01,author02,Author A,Author B,AuthorC,AuthorD"
    assert alike(names.split(",")) == []


def test_each_fault_of_a_text_gets_its_notice(corpus_of):
    draw = random.Random(1)
    faulty = {
        "A/short.txt": prose(10, 50),
        "A/scanned.txt": "".join(
            draw.choice("1^|0") if c in "ile" and draw.random() < 0.1 else c for c in prose(11)
        ),
        "A/twice-encoded.txt": prose(12).replace(" of ", " café ").encode().decode("cp1252"),
        "A/letters.txt": "".join(draw.choice("iltnrmc") if c.isalpha() else c for c in prose(13)),
        "A/empty.txt": "",
        "A/german.txt": f"{SENTENCES['de']} " * 20,
    }
    assert sorted(findings(corpus_of(*CLEAN, faulty))) == [
        ("garbled", ("A/twice-encoded.txt",)),
        ("languages", ("A/german.txt",)),
        ("noise", ("A/letters.txt",)),
        ("ocr", ("A/scanned.txt",)),
        ("short", ("A/short.txt",)),
        ("skipped", ("A/empty.txt",)),
    ]


def test_names_and_addresses_are_no_ocr_noise(corpus_of):
    odd = "McDonald iPhone YouTube 1st 22nd B2B " + " ".join(f"http://example.org/a{n}b" for n in range(30))
    assert findings(corpus_of({"a.txt": f"{prose(0, 220)} {odd}"})) == []


def test_very_unequal_authors_are_reported(corpus_of):
    (notice,) = health.check(corpus_of({"Much/a.txt": prose(0, 6000), "Little/a.txt": prose(20)}))
    assert notice.kind == "unequal"
    assert "by Much, but only" in notice.message


def test_only_a_column_that_goes_with_the_author_is_reported(corpus_of):
    sheet = (
        "file,id,genre,year,season,printed,shelf\n"
        "A/1,1,poem,1801,May,1900,x\nA/2,2,poem,1805,June,1950,x\n"
        "B/1,3,novel,1890,May,1905,x\nB/2,4,novel,1899,June,1945,x"
    )
    notices = health.check(corpus_of(*CLEAN[:4], {"metadata.csv": sheet}))
    assert [notice.message.split("'")[1] for notice in notices] == ["genre", "year"]


@pytest.mark.parametrize("heading", ["Name", "user_name", "E-mail address", "account"])
def test_a_column_that_only_names_the_author_again_is_no_confound(corpus_of, heading):
    sheet = f"file,{heading},journal name\nA/1,ann,Mill\nA/2,ann,Mill\nB/1,bob,Weir\nB/2,bob,Weir"
    notices = health.check(corpus_of(*CLEAN[:4], {"metadata.csv": sheet}))
    assert [notice.message.split("'")[1] for notice in notices] == ["journal name"]


def test_a_column_cannot_go_with_authors_who_have_one_text_each():
    assert closeness([["poem"], ["novel"], ["play"]]) == 0
