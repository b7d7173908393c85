import hashlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.reading.files import from_text
from inkseam.report.redaction import Screen, screen_for
from tests.report import examples
from tests.report.examples import NAME, RARE, SPLICED, SPLICED_PAGE, files_of, records_of

SCREEN = Screen(frozenset({"the", "of", "whole"}))


def published(records, corpus=None):
    files = files_of(records, corpus).items()
    return {path: file.make().decode().lower() for path, file in files if not path.startswith("static/")}


@pytest.fixture(scope="module")
def discreet(analysis, tmp_path_factory):
    text = examples.spliced_text()
    mark = {
        "path": SPLICED,
        "sha256": hashlib.sha256(text.encode()).hexdigest(),
        "offset": 5,
        "decision": "added",
    }
    marks = {"_reviews/a.json": examples.export(mark | {"excerpt": f"Of the {RARE}"})}
    corpus = examples.write_files(tmp_path_factory.mktemp("marks"), marks)
    return published(records_of(analysis, text=False, drop_words=[RARE]), corpus)


@pytest.mark.parametrize("secret", [NAME.lower(), RARE, '"ebul"', examples.OPENINGS[0][:18].lower()])
def test_without_text_no_file_has_a_name_a_rare_word_or_a_piece_of_one(records, discreet, secret):
    assert any(secret in content for content in published(records).values())
    assert [path for path, content in discreet.items() if secret in content] == []


def test_without_text_no_five_words_of_any_text_are_published(analysis, discreet):
    def runs(text):
        words = re.findall(r"[^\W\d_]+", text.lower())
        return set(zip(*(words[shift:] for shift in range(5)), strict=False))

    texts = [document.text.replace(examples.MARKUP, "") for document in analysis.corpus.documents]
    assert set().union(*map(runs, texts)) & set().union(*map(runs, discreet.values())) == set()


def test_without_text_the_findings_and_common_words_stay(discreet):
    page = discreet[SPLICED_PAGE]
    assert all(
        words in page for words in ("93%", "the style points to truman", ">of the<", "sentence length")
    )
    assert "\nthe\n" in discreet["downloads/wordlist.txt"]


def test_the_hero_of_a_lone_text_is_withheld_however_often_he_is_named():
    screen = screen_for([from_text("Then Peggy saw the sea, and I saw Peggy. " * 40)], text=False)
    assert screen.common == {"saw", "the", "and", "i"}


def test_a_name_in_lower_case_is_withheld_unless_the_owner_publishes_the_vocabulary():
    texts = [
        from_text(f"I read the Report, and I think it is wrong. Call me. ann lee. {n} " * 30) for n in "12"
    ]
    assert {"ann", "lee", "wrong"}.isdisjoint(screen_for(texts, False).common)
    assert {"the", "wrong"} < screen_for(texts, False, ["vocabulary"]).common


@pytest.mark.parametrize(
    ("label", "family", "shown"),
    [
        ("of the", "word-pairs", True),
        (", the", "words", True),
        ("of the whole", "word-pairs", False),
        ("the plot", "word-pairs", False),
        ("hole", "words", False),
        ("hole", "char-4grams", True),
        ("f th", "char-4grams", True),
        ("e pl", "char-4grams", False),
        (" hol", "char-4grams", False),
        (" of ", "char-4grams", True),
        ("ole", "word-endings", True),
        ("who", "word-endings", False),
        ("the 1984", "words", False),
        ("12", "word-lengths", True),
    ],
)
def test_a_feature_is_shown_only_if_common_words_could_have_made_it(label, family, shown):
    assert SCREEN.shows(label, family) is shown


@given(
    st.text("bcdxyzéжש", min_size=1), st.sampled_from(["{}", "the {}", "{} of", "the-{}", "“{}”", "of, {}"])
)
def test_no_label_with_an_uncommon_word_gets_through(word, frame):
    assert not any(SCREEN.shows(frame.format(word), family) for family in ("words", "char-4grams"))


def test_in_lower_cased_texts_only_the_very_commonest_words_pass():
    texts = [examples.address(f"{year}-Truman-1") + " Ask Trottle." * 10 for year in (1947, 1948)]
    for form in (str, str.lower):
        screen = screen_for([from_text(form(text)) for text in texts], text=False)
        assert screen.shows("the") and not screen.shows("trottle")
