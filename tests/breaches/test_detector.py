import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inkseam
from inkseam.breaches.habits import habits_across
from inkseam.breaches.protocol import Options, options_for
from inkseam.breaches.semi_crf.detector import THRESHOLDS, detect, false_alarm_rates
from inkseam.breaches.semi_crf.model import SHIPPED, load
from inkseam.errors import InkseamError
from inkseam.features.weights import save
from inkseam.reading.document import Heading
from inkseam.reading.files import from_text
from inkseam.settings import Settings

GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyABCDEFGHIJKLMNOPQRSTUVWXY",
    (g := "αβγδεζηθικλμνξοπρστυφχψωϊ") + g[:-1].upper() + "Ϊ",
)


@pytest.fixture(scope="module")
def parts(speech):
    return (
        speech("1801-Jefferson-1", 1200),
        speech("2010-Obama-1", 1200, 1000),
        speech("1802-Jefferson-1", 1200, 300),
    )


@pytest.fixture(scope="module")
def spliced(parts):
    return detect(from_text("".join(parts)))


def assert_sound(document, found):
    """What every answer promises."""
    if found.status in ("too-short", "not-applicable"):
        assert found.reason
        assert not found.borders
        return
    assert found.status in (["breaches"] if found.borders else ["no-breach", "undecided"])
    assert bool(found.reason) == (found.status == "undecided")
    assert found.probability is None if found.given else 0 < found.probability < 1
    edges = [document.body[0], *(border.offset for border in found.borders), document.body[1]]
    assert [(part.start, part.end) for part in found.segments] == list(pairwise(edges))
    assert all(part.start < part.end for part in found.segments)
    assert all(a.hand != b.hand for a, b in pairwise(found.segments))
    assert sum(part.words for part in found.segments) == document.tokens.word_count
    for border in found.borders + found.candidates:
        assert border.earliest <= border.offset <= border.latest
        assert 0 <= border.probability <= (found.probability or 1)
        assert np.isfinite([(habit.before, habit.after) for habit in border.habits]).all()
    assert all(a[0] < b[0] for a, b in pairwise(found.curve))
    assert all(0 <= level <= 1 for _, level in found.curve)


def test_a_passage_by_another_writer_is_found_at_both_ends(parts, spliced):
    assert [border.offset for border in spliced.borders] == [len(parts[0]), len(parts[0] + parts[1])]
    assert spliced.probability > 0.9
    assert_sound(from_text("".join(parts)), spliced)


def test_a_writer_who_returns_gets_the_same_hand(spliced):
    assert [part.hand for part in spliced.segments] == [0, 1, 0]


def test_the_curve_peaks_at_the_borders(spliced):
    highest = sorted(spliced.curve, key=lambda point: -point[1])[:2]
    assert sorted(offset for offset, _ in highest) == pytest.approx(
        [b.offset for b in spliced.borders], abs=200
    )


def test_habits_give_true_rates_on_each_side(parts, spliced):
    words = [habit for habit in spliced.borders[0].habits if habit.kind == "word"]
    assert len(words) >= 3
    for habit in words:
        for rate, part in zip((habit.before, habit.after), parts, strict=False):
            tokens = from_text(part).tokens
            assert rate == round(1000 * tokens.forms().count(habit.label) / tokens.word_count, 1)


def test_a_border_says_whether_its_sides_are_too_short_to_mean_another_writer(speech, spliced):
    assert all(border.short_sides for border in spliced.borders)
    long = detect(from_text(speech("1829-Jackson-1", 6000) + speech("2010-Obama-1", 6000)))
    assert [border.short_sides for border in long.borders] == [False]


def test_a_borders_range_reaches_inside_a_paragraph(parts):
    first = parts[0].rstrip() + " "
    (border,) = detect(from_text(first + parts[1])).borders
    assert border.earliest <= len(first) <= border.latest < len(first) + 1000


def test_a_border_takes_in_the_number_that_opens_its_sentence(parts):
    assert [b.offset for b in detect(from_text(f"{parts[0]}2010 {parts[1]}")).borders] == [len(parts[0])]


def test_a_language_without_a_lexicon_is_segmented_too(parts):
    found = detect(from_text((parts[0] + parts[1]).translate(GREEK), language="el"))
    assert [border.offset for border in found.borders] == [len(parts[0])]


def test_addresses_by_one_writer_stay_whole_for_all_their_changes_of_subject(speech):
    addresses = [f"{year}-Jefferson-1" for year in range(1801, 1809)]
    assert [a for a in addresses if detect(from_text(speech(a, 5000))).borders] == []


def test_higher_sensitivity_keeps_every_border_and_states_more_false_alarms(speech):
    document = from_text("".join(speech(f"{year}-Truman-1", 400, 900) for year in range(1947, 1952)))
    low, normal, high = ({b.offset for b in detect(document, Options(level)).borders} for level in THRESHOLDS)
    assert low <= normal <= high
    rates = false_alarm_rates()
    assert 0 < rates["low"] < rates["normal"] < rates["high"] < 0.5


def test_only_the_body_is_segmented(parts):
    head, foot = (f"*** {end} OF THE PROJECT GUTENBERG EBOOK ADDRESSES ***\n\n" for end in ("START", "END"))
    document = from_text(head + parts[0] + parts[1] + foot + parts[2])
    found = detect(document)
    assert [border.offset for border in found.borders] == [len(head + parts[0])]
    assert_sound(document, found)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "too-short"),
        ("A few words. No more.", "too-short"),
        ("12 345.6 78. " * 500, "too-short"),
        ("Word word word. " * 500, "not-applicable"),
    ],
    ids=["empty", "short", "digits", "one word"],
)
def test_a_text_that_shows_no_style_gets_a_status_and_a_reason(text, status):
    found = detect(from_text(text))
    assert (found.status, bool(found.reason)) == (status, True)


@given(st.integers(0, 10_000), st.sampled_from(["en", "hu", "zh", "und"]), st.sampled_from(list(THRESHOLDS)))
def test_any_jumble_of_words_and_marks_gets_a_sound_answer(seed, language, sensitivity):
    rng = np.random.default_rng(seed)
    words = ["".join(rng.choice(list("aeTtnÉ字"), rng.integers(1, 9))) for _ in range(rng.integers(30, 200))]
    gaps = [" ", ". ", ".\n\n", "\r\n", ", ", '?" ', " 12. ", " — ", "。", " (", "… "]
    chunks = []
    for _ in range(rng.integers(1, 6)):
        size = rng.integers(1, 500)
        pairs = (
            rng.choice(words[rng.integers(20) :], size),
            rng.choice(gaps, size, p=rng.dirichlet([3] + [0.1] * 10)),
        )
        chunks.append("".join(np.char.add(*pairs)) * rng.choice([1, 1, 6]))
    document = from_text("".join(chunks), language=language)
    hands = [None, None, "several", 1, 2, 7][rng.integers(6)]
    assert_sound(document, detect(document, Options(sensitivity, hands=hands)))


def test_the_answer_is_the_same_in_any_thread_and_with_any_number_of_blas_threads(parts, spliced):
    text = "".join(parts)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(detect, [from_text(text)] * 8)) == {spliced}
    program = (
        "import sys; from inkseam.breaches.semi_crf.detector import detect;"
        "from inkseam.reading.files import from_text;"
        "print(ascii(detect(from_text(sys.stdin.buffer.read().decode()))))"
    )
    for threads in "1", "3":
        environment = os.environ | {"OPENBLAS_NUM_THREADS": threads}
        done = subprocess.run(
            [sys.executable, "-c", program], input=text.encode(), env=environment, capture_output=True
        )
        assert done.stdout.decode().strip() == ascii(spliced)


def test_the_shipped_weights_are_small():
    assert SHIPPED.stat().st_size < 2_000_000


def test_other_weights_are_used_when_given(parts, spliced, tmp_path):
    model, document = load(), from_text("".join(parts))
    save(model, tmp_path / "same", None)
    save(
        replace(
            model,
            document_classifier=replace(model.document_classifier, leaves=-model.document_classifier.leaves),
        ),
        tmp_path / "contrary",
        None,
    )
    assert detect(document, Options(weights=tmp_path / "same")) == spliced
    assert detect(document, Options(weights=tmp_path / "contrary")).borders == ()


@pytest.mark.parametrize(
    "write",
    [
        lambda file: None,
        lambda file: file.write_bytes(b""),
        lambda file: file.write_text("not weights"),
        lambda file: file.write_bytes(SHIPPED.read_bytes()[:5000]),
        lambda file: np.savez(file, format=0),
        lambda file: np.savez(file, format=np.array([{}], object)),
    ],
    ids=["missing", "empty", "text", "cut short", "old", "pickled"],
)
def test_a_file_without_weights_is_refused_by_name(parts, tmp_path, write):
    write(tmp_path / "mine.npz")
    with pytest.raises(InkseamError, match=r"mine\.npz"):
        detect(from_text(parts[0]), Options(weights=tmp_path / "mine.npz"))


def test_weights_learned_on_other_features_are_refused(parts, tmp_path):
    first, second, *rest = load().pair_classifier.names
    swapped = replace(load().pair_classifier, names=(second, first, *rest))
    save(replace(load(), pair_classifier=swapped), tmp_path / "mine", None)
    with pytest.raises(InkseamError, match="expect the feature"):
        detect(from_text(parts[0]), Options(weights=tmp_path / "mine"))


def test_habits_can_be_had_across_any_border(parts, spliced):
    document, border = from_text(parts[0] + parts[1]), len(parts[0])
    assert habits_across(document, 0, border, len(document.text)) == detect(document).borders[0].habits
    assert habits_across(document, border, border, len(document.text)) == ()


@pytest.mark.parametrize("gap", [" ", "\n"], ids=["one line", "wrapped"])
def test_text_without_punctuation_is_segmented_like_any_other(speech, gap):
    first, second = (
        " ".join(word + gap * (n % 9 == 8) for n, word in enumerate(re.findall("[a-z]+", text.lower()))) + " "
        for text in (speech("1829-Jackson-1", 3000), speech("2010-Obama-1", 3000))
    )
    document = from_text(first + second)
    assert [b.offset for b in detect(document).borders] == [pytest.approx(len(first), abs=400)]
    assert_sound(document, detect(document))


def with_headings(sections):
    title, text, headings = "A NEW CHAPTER: Zanzibar!\n\n", "", []
    for section in sections:
        headings.append(Heading(len(text), len(text) + len(title.strip())))
        text += title + section
    return replace(from_text(text), headings=tuple(headings))


def test_headings_are_no_evidence_of_a_border(speech):
    sections = [speech(f"{year}-Truman-1", 700, 900) for year in range(1947, 1952)]
    plain = detect(from_text("".join(sections)))
    assert detect(with_headings(sections)).probability == pytest.approx(plain.probability, abs=0.02)


def test_a_border_falls_before_the_heading_that_opens_its_part(parts):
    document = with_headings(parts)
    found = detect(document)
    assert [border.offset for border in found.borders] == [heading.start for heading in document.headings[1:]]
    assert_sound(document, found)


def test_a_short_text_is_not_said_to_have_one_hand_with_any_confidence(speech):
    found = [detect(from_text(speech(f"{year}-Jefferson-1", 250))) for year in range(1801, 1809)]
    assert min(one.probability for one in found) > 0.1
    assert {one.status for one in found} == {"undecided"}


@pytest.mark.parametrize("hands", [1, 2, 3, 9, "several"])
def test_given_hands_are_found_even_where_there_is_no_sign_of_them(speech, hands):
    document = from_text(speech("1801-Jefferson-1", 2000))
    found = inkseam.segment(document, hands=hands)
    count = len({part.hand for part in found.segments})
    assert found.given
    assert count > 1 if hands == "several" else count == hands
    assert_sound(document, found)


def test_two_given_hands_may_take_turns(parts):
    assert [part.hand for part in inkseam.segment(text="".join(parts), hands=2).segments] == [0, 1, 0]


@pytest.mark.parametrize(
    ("hands", "cause"), [(0, "from 1"), ("few", "from 1"), (30, "cannot hold"), (99, "50")]
)
def test_impossible_hands_are_refused(parts, hands, cause):
    with pytest.raises(InkseamError, match=cause):
        inkseam.segment(text=parts[0], hands=hands)


def test_the_setting_is_for_questioned_texts_and_the_metadata_overrides_it(parts):
    questioned, settings = from_text(parts[0]), Settings(hands="several")
    documents = questioned, replace(questioned, author="Ann"), replace(questioned, metadata={"hands": "3"})
    assert [options_for(document, settings).hands for document in documents] == ["several", None, 3]
