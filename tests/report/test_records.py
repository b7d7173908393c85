import base64
import re
import zlib
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.breaches.results import Segment, Segmentation
from inkseam.features.table import Table
from inkseam.reading.document import Document
from inkseam.rendering.blocks import blocks
from inkseam.report.links import slugs
from inkseam.report.reader import layout
from inkseam.report.redaction import Screen
from inkseam.similarity import profiles
from inkseam.similarity.concordance import examples, word_counts
from inkseam.similarity.layout import spring_layout
from inkseam.similarity.measures import MEASURES, among, between
from inkseam.similarity.profiles import leanings, oddness
from inkseam.text.tokens import tokenise
from inkseam.text.vocabulary import keys_of
from tests.report.examples import MARKED_AUTHOR, analysed, records_of, write_files

PIECES = st.sampled_from(["one", "Two.", " ", "\n", "\r\n\r\n", "12", "_", "🙂", "\0", "long " * 900])


def document_of(text):
    return Document("a.txt", "a", None, "en", text, (0, len(text)), tokenise(text))


@given(st.sets(st.text(max_size=8) | st.sampled_from(["Emma", "emma", "ÉMMA", "con", "../x", "x" * 300])))
def test_every_name_gets_a_safe_file_name_of_its_own(names):
    found = slugs({name: name for name in names}).values()
    assert len(set(found)) == len(names)
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,80}", slug) and slug != "con" for slug in found)


@given(st.lists(PIECES, max_size=30).map("".join), st.floats(0, 1))
def test_blocks_hold_every_character_at_its_own_offset(middle, share):
    text = f"A {middle} z"
    cut = 1 + int(share * (len(text) - 2))
    found = Segmentation("breaches", segments=(Segment(0, cut, 0, 1), Segment(cut, len(text), 1, 1)))
    first, second = blocks(layout(document_of(text), found, Screen()))
    assert first[-1]["end"] == second[0]["start"] == cut
    shown = ""
    for block in first + second:
        assert block["start"] == len(shown)
        shown += block["text"].replace("\0", "")
    assert shown == re.sub("[\r\0]", " ", text)


def test_a_paragraph_starts_with_its_line_and_a_wrapped_line_starts_none():
    line = "these words were wrapped at some width by an old mail program\n"
    [[block]] = blocks(
        layout(document_of(f"{line * 3}here.\n\n2. _So_ {line * 3}"), Segmentation("no-breach"), Screen())
    )
    assert [paragraph.split()[0] for paragraph in block["text"].split("\0")] == ["these", "2."]


def test_one_endless_line_is_cut_into_blocks():
    [found] = blocks(layout(document_of("word " * 40_000), Segmentation("no-breach"), Screen()))
    assert max(len(block["text"]) for block in found) < 40_000


@given(st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=30), min_size=1, max_size=6))
def test_examples_are_places_of_the_word_and_exist_if_it_does(texts):
    tokens, words = [tokenise(" ".join(text)) for text in texts], list("dbxa")
    counts = word_counts(tokens, keys_of(words))
    assert counts.toarray().tolist() == [[Counter(text)[word] for word in words] for text in texts]
    groups = [rows for rows in (list(range(0, len(texts), 2)), list(range(1, len(texts), 2))) if rows]
    for word, places in zip(words, examples(tokens, keys_of(words), counts, groups), strict=True):
        assert {texts[row][token] for row, token in places} == {word} & set().union(*texts)


def test_a_steady_habit_marks_an_author_more_than_one_books_hero():
    counts = np.array([[30, 900], [32, 0], [29, 0], [10, 0], [11, 0], [9, 0]])
    table = Table(("whilst", "hero"), keys_of(["whilst", "hero"]), counts, np.full(6, 10_000))
    found = leanings(table, {"A": [0, 1, 2], "B": [3, 4, 5]})
    assert found["A"][0] > 1 > 0.1 > found["A"][1]
    assert found["B"][0] < -1


def test_oddness_is_the_distance_from_the_authors_other_texts(analysis):
    table = analysis.similarity["en"].comparison.tables["words"]
    found = oddness(table, {"A": [0, 1, 2], "alone": [3]}, "delta")
    slow = between(table.percentages[[1]], table.pooled([[0, 2]]).percentages, "delta", table.percentages)
    assert found.keys() == {0, 1, 2}
    assert found[1] == pytest.approx(slow[0, 0])


def test_tied_nodes_are_drawn_together_even_from_one_starting_point():
    points = spring_layout(np.zeros((4, 2)), {(0, 2): 6, (1, 3): 6})
    gap = np.linalg.norm(points[:, None] - points, axis=2)
    assert 0 < max(gap[0, 2], gap[1, 3]) < min(gap[0, 1], gap[0, 3], gap[2, 1], gap[2, 3])


def test_the_browser_gets_the_counts_of_the_analysis(analysis, records):
    comparison, packed = analysis.similarity["en"].comparison, records["data/words-0"]
    paths = [document.path for document in comparison.documents]
    rows = [paths.index(document["path"]) for document in records["data/texts"]["documents"]]
    counts = np.frombuffer(zlib.decompress(base64.b64decode(packed["counts"])), f"<u{packed['width']}")
    assert counts.tolist() == comparison.tables["words"].counts[rows].ravel().tolist()


def test_an_author_has_characteristic_words_neighbours_and_works(records):
    [profile] = records["authors"]["Jefferson"]["profiles"]
    assert {other["name"] for other in profile["nearest"]} == {"Truman", MARKED_AUTHOR}
    assert all(trait["own"] > trait["others"] for trait in profile["traits"]["words"]["more"])
    assert [len(words) for words in profile["traits"]["words"].values()] == [10, 10]
    assert sum(profile["curve"]["data"]["series"][0]["shares"]) == pytest.approx(100, abs=0.1)
    assert len(profile["works"]) == 3


def test_each_language_is_compared_on_its_own(records):
    languages = [(one["code"], one["suffix"], one["direction"]) for one in records["site"]["languages"]]
    assert languages == [("en", "", "ltr"), ("he", "-he", "rtl")]
    assert [document["path"] for document in records["data/texts-he"]["documents"]] == ["unknown/hebrew.txt"]


@pytest.mark.parametrize("measure", MEASURES)
def test_the_nearest_authors_are_those_of_the_whole_matrix(analysis, measure, monkeypatch):
    monkeypatch.setattr(profiles, "BLOCK", 2)
    table, groups = analysis.similarity["en"].comparison.tables["words"], {n: [n, n + 5] for n in range(5)}
    whole = among(table.pooled(groups.values()).percentages, measure, table.percentages)
    for line, found in zip(whole, profiles.nearest_groups(table, groups, measure, 3), strict=True):
        assert found == [(other, pytest.approx(line[other])) for other in np.argsort(line)[1:4]]


def test_an_authors_sentences_do_not_end_at_abbreviations(tmp_path):
    sentence = "Then Mr. Smith and Dr. Jones went to the old house by the river to see it again. "
    files = {
        "Ann/a.txt": sentence * 30,
        "Bo/b.txt": "It was a very fine day. " * 60,
        "Cy/c.txt": "so on " * 200,
    }
    files["metadata.csv"] = "path,language\n" + "".join(f"{path},en\n" for path in files)
    authors = records_of(analysed(write_files(tmp_path, files)))["authors"]
    ann, cy = (authors[name]["profiles"][0]["habits"] for name in ("Ann", "Cy"))
    assert [ann[side]["sentence_length"] for side in ("own", "others")] == pytest.approx([18, 6])
    assert cy["own"]["sentence_length"] is None


def test_the_norm_is_the_same_in_blocks_as_at_once(analysis, monkeypatch):
    monkeypatch.setattr(profiles, "BLOCK", 3)
    table = analysis.similarity["en"].comparison.tables["words"]
    assert np.allclose(profiles.norm(table), [table.percentages.mean(0), table.percentages.std(0, ddof=1)])
