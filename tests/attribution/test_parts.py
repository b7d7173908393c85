from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import inkseam
from inkseam.attribution.verdicts import attribute as account
from inkseam.breaches.results import Border, Segmentation
from inkseam.reading.document import POOLED, Corpus
from inkseam.settings import Settings


@pytest.fixture(scope="module")
def spliced(address, document):
    return lambda *addresses: document("\n\n".join(address(*one) for one in addresses))


def blind_at(*offsets, given=False, probability=0.95):
    borders = tuple(Border(offset, 0.7) for offset in sorted(offsets))
    chance = None if given else probability
    return {"unknown/text.txt": Segmentation("breaches", probability=chance, borders=borders, given=given)}


def test_a_text_by_two_candidates_in_turn_is_mixed_and_never_given_to_one(only, known, spliced):
    verdict = only([*known, spliced(("Obama", 2014), ("Jefferson", 1805), ("Obama", 2015))])
    assert (verdict.status, verdict.author) == ("mixed", None)
    assert [part.author for part in verdict.parts] == ["Obama", "Jefferson", "Obama"]
    assert [part.start for part in verdict.parts] == pytest.approx([0, 12_000, 24_000], abs=1_500)
    assert [(s.author, round(s.share, 1)) for s in verdict.shares] == [("Obama", 0.7), ("Jefferson", 0.3)]
    assert [(hand.hand, hand.author) for hand in verdict.hands] == [(0, "Obama"), (1, "Jefferson")]
    assert all(part.clues and part.probability > 0.8 for part in verdict.parts)


def test_a_strangers_part_gets_no_name(only, known, spliced):
    verdict = only([*known, spliced(("Obama", 2014), ("Cleveland", 1886))])
    assert [part.author for part in verdict.parts] == ["Obama", None]


def test_two_works_by_one_candidate_are_one_part_whatever_the_blind_detector_says(known, spliced):
    text = spliced(("Obama", 2014), ("Obama", 2015))
    found, divided = account(Corpus((*known, text)), Settings(), blind_at(12_002))
    assert (found.verdicts[0].author, len(found.verdicts[0].parts)) == ("Obama", 1)
    assert (divided[text.path].status, divided[text.path].borders) == ("no-breach", ())
    assert divided[text.path].probability < 0.5


def test_a_mixture_that_is_given_is_kept_and_said_to_be_given(only, known, spliced):
    verdict = only([*known, spliced(("Obama", 2014), ("Obama", 2015))], blind=blind_at(12_002, given=True))
    assert (verdict.status, len(verdict.parts)) == ("mixed", 2)
    assert "given as mixed" in verdict.sentence


def test_a_second_hand_is_found_in_a_known_text(attribute, known, address, document):
    shared = document(address("Truman", 1951) + "\n\n" + address("Obama", 2014), "Truman", "shared")
    found = attribute([*known, shared]).second_hands
    assert {path: [part.author for part in parts] for path, parts in found.items()} == {
        shared.path: ["Truman", "Obama"]
    }


@settings(max_examples=8)
@given(st.sets(st.integers(1, 23_990), max_size=4), st.booleans(), st.sampled_from(["default", "delta"]))
def test_parts_segments_and_windows_give_one_account(known, spliced, offsets, told, method):
    text = spliced(("Truman", 1951), ("Obama", 2014))
    corpus, blind = Corpus((*known[8:], text)), blind_at(*offsets, given=told)
    found, divided = account(corpus, Settings(attribution=method), blind, in_detail=True)
    verdict, segmentation = found.verdicts[0], divided[text.path]
    edges = [0, *(border.offset for border in segmentation.borders), len(text.text)]
    assert [(part.start, part.end) for part in verdict.parts] == list(pairwise(edges))
    assert sum(part.words for part in verdict.parts) == text.tokens.word_count
    assert (verdict.status == "mixed") == (len(verdict.parts) > 1)
    for window in (*verdict.rolling, *verdict.sections):
        around = {
            part.author for part in verdict.parts if part.start < window.end and window.start < part.end
        }
        assert window.author in {None, *around}


def test_pooled_messages_get_one_verdict_unless_the_user_gives_their_hands(known, spliced):
    pooled = replace(spliced(("Obama", 2014), ("Jefferson", 1805)), format=POOLED)
    corpus = Corpus((*known, pooled))
    assert [len(inkseam.attribute(corpus, hands=hands).verdicts[0].parts) for hands in (None, 2)] == [1, 2]


@pytest.mark.parametrize(("sensitivity", "parts"), [("normal", 1), ("high", 2)])
def test_a_faint_breach_that_nothing_supports_leaves_a_text_whole_but_in_doubt(
    known, spliced, sensitivity, parts
):
    text = spliced(("Cleveland", 1886), ("Cleveland", 1887))
    blind, settings = blind_at(12_002, probability=0.8), Settings(sensitivity=sensitivity)
    found, divided = account(Corpus((*known, text)), settings, blind)
    assert len(found.verdicts[0].parts) == len(divided[text.path].segments) == parts
    assert divided[text.path].status == ("undecided", "breaches")[parts - 1]
