import re

from hypothesis import given, settings
from hypothesis import strategies as st

from inkseam.rendering.anchors import Manuscript, letters_of
from inkseam.report.seals import find_seals, seals_at
from tests.report.examples import address

SENTENCES = [one for one in re.split(r"(?<=\.)\s+", address("1950-Truman-1"))[5:70] if len(one) > 60]
EDITS = {
    "nothing": lambda before, own, after: (before, own, after),
    "a new opening": lambda before, own, after: (["A new 𝔄 line 🙂.", *before], own, after),
    "nothing before": lambda before, own, after: ([], own, after),
    "nothing after": lambda before, own, after: (before, own, []),
    "a new first word": lambda before, own, after: (before, "Yet " + own.partition(" ")[2], after),
    "a word put in": lambda before, own, after: (before, own[:25] + " indeed " + own[25:], after),
    "other spacing": lambda before, own, after: (before, own.replace(" ", "\n").replace("e", "e-", 1), after),
}
quick = settings(derandomize=True, max_examples=60, deadline=None)
numbers = st.integers(2, len(SENTENCES) - 3)


def edited(number, edit):
    """A mark on a sentence; the edited text, its sentences' starts, and the marked one's."""
    before, own, after = SENTENCES[:number], SENTENCES[number], SENTENCES[number + 1 :]
    offset = len(" ".join(before)) + 1
    old = " ".join(SENTENCES)
    mark = {"before": old[offset - 120 : offset], "after": old[offset : offset + 160], "offset": offset}
    before, own, after = edit(before, own, after)
    new = [*before, own, *after]
    starts = [sum(len(one) + 1 for one in new[:count]) for count in range(len(new))]
    return mark, " ".join(new), starts, starts[len(before)]


def found(mark, text, starts):
    manuscript = Manuscript(text, 0, starts)
    match = manuscript.find_words(**mark)
    return match and manuscript.offset_of(match)


@quick
@given(numbers, st.sampled_from(sorted(EDITS)))
def test_a_mark_stays_at_the_start_of_its_sentence(number, name):
    *case, expected = edited(number, EDITS[name])
    assert found(*case) == expected


@quick
@given(numbers)
def test_a_mark_does_not_slide_to_a_neighbour_when_its_sentence_is_deleted(number):
    assert found(*edited(number, lambda before, _, after: (before, "", after))[:3]) is None


def test_of_two_equal_passages_the_nearer_is_taken():
    text = " ".join(SENTENCES[:9] * 2)
    second = text.rindex(SENTENCES[4])
    assert found({"before": "", "after": SENTENCES[4], "offset": second + 300}, text, []) == second


@quick
@given(st.text("ab é語, \n", min_size=1, max_size=400), st.integers(0, 400))
def test_a_seal_is_the_same_when_it_is_made_and_when_it_is_looked_for(text, offset):
    [seal] = seals_at(text + "z", [min(offset, len(text))])
    assert [len(letters_of(text[:offset])), *seal] in find_seals(letters_of(text + "z"), seal[1:])


def test_seals_never_change_since_exports_hold_them():
    assert seals_at("One hand ends. Another begins.", [15]) == [[2132403925, 3907880120]]
