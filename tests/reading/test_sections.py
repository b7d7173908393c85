from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.reading.files import from_text
from inkseam.reading.sections import MOST, sections_of
from tests.reading.samples import document, prose, tei


def book(*headings, words=600, gap="\n\n"):
    return from_text(gap.join(f"{heading}{gap}{prose(1, words)}." for heading in headings), language="en")


def titles(read):
    return [section.title for section in sections_of(read)]


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n\r\n"])
@pytest.mark.parametrize(
    "headings",
    [
        ("CHAPTER IV", "CHAPTER V. THE MILL"),
        ("Chapter Twenty-one", "Chapter 22: In which it rains"),
        ("ACT I.", "ACT II."),
        ("Erstes Kapitel", "Zwölftes Kapitel"),
        ("I. FEJEZET", "Második fejezet"),
        ("I.", "II."),
    ],
)
def test_evident_headings_divide_plain_text(headings, gap):
    assert titles(book(*headings, gap=gap)) == list(headings)


@pytest.mark.parametrize(
    "line", ["Chapter 3 shows that it is so.", "Part one of us", "Act now", "He read\nChapter IV."]
)
def test_prose_about_a_chapter_is_no_heading(line):
    assert book(line, line).outline == ()


def test_a_table_of_contents_is_not_taken_for_the_chapters():
    read = book("CHAPTER I. A\nCHAPTER II. B\nCHAPTER III. C\n\nCHAPTER I", "CHAPTER II", "CHAPTER III")
    assert [read.text[one.start : one.end] for one in read.outline] == [
        "CHAPTER I",
        "CHAPTER II",
        "CHAPTER III",
    ]


def test_scenes_are_named_with_their_acts_unless_they_are_too_short():
    headings = ("ACT I\n\nSCENE 1", "SCENE 2", "ACT II\n\nSCENE 1", "SCENE 2")
    assert titles(book(*headings)) == [
        f"ACT {act} · SCENE {scene}" for act in ("I", "II") for scene in (1, 2)
    ]
    assert titles(book(*headings, words=200)) == ["ACT I", "ACT II"]


def test_a_books_own_title_is_no_level():
    source = f"# The Mill\n\n## Spring\n\n{prose(1)}\n\n## Autumn\n\n{prose(2)}"
    assert titles(document(source, "a.md")) == ["Spring", "Autumn"]


def test_divisions_without_titles_are_sections():
    read = document(tei("".join(f'<div type="chapter"><p>{prose(n)}</p></div>' for n in (1, 2))), "a.xml")
    assert [read.text[one.start : one.end].strip() for one in sections_of(read)] == [prose(1), prose(2)]


def test_very_many_chapters_are_joined():
    found = titles(book(*(f"CHAPTER {n}" for n in range(1, 2 * MOST + 1)), words=60))
    assert (len(found), found[0]) == (MOST, "CHAPTER 1 – CHAPTER 2")


def test_headings_that_leave_the_text_in_one_piece_give_way_to_slices():
    source = f"{prose(1, 3000)}\n\n# Notes\n\n{prose(2, 60)}\n\n# Thanks\n\n{prose(3, 60)}"
    assert set(titles(document(source, "a.md"))) == {""}


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 300)), min_size=1, max_size=12))
def test_sections_tile_the_body_and_each_has_words(parts):
    source = "Start\n\n" + "".join(f"{'#' * level} Title\n\n{'word ' * size}\n\n" for level, size in parts)
    read = document(source, "a.md")
    if sections := sections_of(read):
        assert (sections[0].start, sections[-1].end) == read.body
        assert all(one.end == following.start for one, following in pairwise(sections))
        assert all("word" in read.text[one.start : one.end] for one in sections)
