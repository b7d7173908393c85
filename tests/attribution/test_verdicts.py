import json
import textwrap
from dataclasses import asdict, replace
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkseam.runtime.workers import running_on

METHODS = ("default", "delta", "committee", "impostors")
GERMAN = "Am Abend ging der alte Mann noch einmal in den Garten, um nach den Bäumen zu sehen. " * 12


@pytest.fixture(scope="module")
def asked(address, document):
    return [
        document(address("Jefferson", 1805), name="jefferson"),
        document(address("Obama", 2014), name="obama"),
        document(address("Wilson", 1913), name="stranger"),
        document(address("Truman", 1951, 200), name="scrap"),
    ]


@pytest.fixture(scope="module")
def found(attribute, known, asked):
    return attribute([*known, *asked])


def test_an_unseen_address_is_given_to_its_president(found):
    assert [verdict.author for verdict in found.verdicts[:2]] == ["Jefferson", "Obama"]
    assert "Jefferson" in found.verdicts[0].sentence


def test_a_president_who_is_no_candidate_is_not_taken_for_one(found):
    stranger = found.verdicts[2]
    assert stranger.author is None
    assert sum(candidate.probability for candidate in stranger.ranking) < 0.5


def test_a_scrap_gets_a_ranking_and_no_verdict(found):
    assert (found.verdicts[3].status, len(found.verdicts[3].ranking)) == ("too-short", 4)


def test_a_clue_for_the_first_candidate_has_a_rate_nearer_theirs_than_the_runner_ups(found):
    verdict = found.verdicts[0]
    first, second = (candidate.author for candidate in verdict.ranking[:2])
    assert {clue.weight > 0 for clue in verdict.clues} == {True, False}
    for clue in verdict.clues:
        nearer = abs(clue.rate - clue.rates[first]) < abs(clue.rate - clue.rates[second])
        assert nearer == (clue.weight > 0)


def test_a_verdict_shows_how_delta_and_the_committee_voted(found):
    votes = {vote.voter: vote.ranking[0].author for vote in found.verdicts[1].votes}
    assert (len(votes), votes["delta"], votes["committee"]) == (9, "Obama", "Obama")
    assert votes["impostors"] == "Obama"


@pytest.mark.parametrize("method", METHODS)
def test_a_verdict_ignores_other_questioned_texts_the_order_of_files_and_workers(
    attribute, only, known, asked, method
):
    together = attribute([*known, *asked], method).verdicts[1]
    with running_on(workers=1):
        assert only([asked[1], *reversed(known)], method) == together


def test_typography_and_wrapping_change_nothing(only, known, asked, found, document):
    text = asked[1].text.replace("'", "’").replace("--", "—")
    wrapped = textwrap.fill(text, 60, break_on_hyphens=False, break_long_words=False).replace("\n", "\r\n")
    again = only([*known, document(wrapped, name="obama")])
    assert (again.ranking, again.clues, again.votes) == attrgetter("ranking", "clues", "votes")(
        found.verdicts[1]
    )


@pytest.mark.parametrize("method", ["default", "delta"])
def test_ten_times_the_text_does_not_win(only, address, document, method):
    rich = [document(address("Truman", year, 25_000), "Truman", year) for year in range(1947, 1953)]
    poor = [document(address("Eisenhower", year, 7_500), "Eisenhower", year) for year in (1954, 1955)]
    verdict = only([*rich, *poor, document(address("Eisenhower", 1956, 20_000))], method)
    assert verdict.ranking[0].author == "Eisenhower"


@pytest.mark.parametrize("method", METHODS)
def test_the_same_text_under_two_authors_is_a_tie(only, known, address, document, method):
    twins = [document(address("Wilson", 1913), name) for name in ("Ann", "Bea")]
    verdict = only([*known, *twins, document(address("Wilson", 1914))], method)
    first, second = verdict.ranking[:2]
    assert (verdict.status, first.author, replace(second, author="Ann")) == ("undecided", "Ann", first)
    assert "tie" in verdict.sentence


@pytest.mark.parametrize("method", METHODS)
def test_without_known_authors_the_reason_is_given(only, asked, method):
    assert "nobody to compare" in only(asked[:1], method).sentence


def test_a_few_known_lines_name_nobody(only, address, document):
    known = [document(address(name, year, 1_500), name) for name, year in (("Obama", 2010), ("Polk", 1845))]
    verdict = only([*known, document(address("Obama", 2011))])
    assert verdict.status == "undecided"
    assert "1,000 known words" in verdict.sentence


def test_a_single_candidate_is_verified_with_modest_ratios(attribute, known, asked):
    own, other = attribute([*known[:4], *asked[:2]]).verdicts
    assert 1 < own.ranking[0].likelihood_ratio <= 20
    assert other.status == "none-of-these"


def test_a_text_in_another_language_leaves_the_candidates_level(only, known, document):
    verdict = only([*known[::4], document(GERMAN, language="de")])
    assert (verdict.status, len({c.probability for c in verdict.ranking})) == ("undecided", 1)
    assert "language" in verdict.sentence


def test_a_short_text_taken_for_another_language_keeps_its_ranking(only, known, address, document):
    verdict = only([*known, document(address("Obama", 2014, 450), language="sco")])
    assert verdict.ranking[0].author == "Obama"


def test_each_language_has_its_own_candidates(attribute, known, asked, document):
    result = attribute([*known[::4], document(GERMAN, "Storm", language="de"), asked[0]])
    assert set(result.validations) == {"en", "de"}
    assert "Storm" not in {candidate.author for candidate in result.verdicts[0].ranking}


texts = st.lists(st.sampled_from(["a", "b", "the", "cat", ",", ".", "né", "猫"]), max_size=12).map(" ".join)
labelled = st.tuples(st.sampled_from(["A", "B", "C", None]), texts, st.sampled_from([1, 1, 40, 400]))


@settings(derandomize=True, max_examples=60)
@given(st.lists(labelled, max_size=7), st.sampled_from(("default", *METHODS)))
def test_any_corpus_gets_finite_ordered_answers(attribute, document, corpus, method):
    documents = [document(f"{text} " * times, author, n) for n, (author, text, times) in enumerate(corpus)]
    result = attribute(documents, method)
    json.dumps(asdict(result), allow_nan=False)
    candidates = {d.author for d in documents if d.author and d.tokens.word_count}
    for asked, verdict in zip((d for d in documents if not d.author), result.verdicts, strict=True):
        assert len(verdict.ranking) == (len(candidates) if asked.tokens.word_count else 0)
        values = [c.probability if method == "default" else c.score for c in verdict.ranking]
        assert values == sorted(values, reverse=True)
        assert method != "default" or sum(values) <= 1


def test_a_text_under_two_authors_does_not_hand_the_verdict_to_a_third(only, address, document):
    twins = [document(address("Obama", 2010), name) for name in ("Ann", "Bea")]
    verdict = only([*twins, document(address("Clinton", 1994), "Cy"), document(address("Obama", 2012))])
    assert [candidate.author for candidate in verdict.ranking] == ["Ann", "Bea", "Cy"]
    assert "tie" in verdict.sentence


def test_an_author_whose_texts_are_also_anothers_keeps_them_but_is_not_named(
    attribute, known, address, document
):
    copies = [document(text.text, "Truman", f"copy {n}") for n, text in enumerate(known[-4:])]
    found = attribute([*known, *copies, document(address("Obama", 2014))])
    (verdict,) = found.verdicts
    assert (verdict.status, verdict.ranking[0].author) == ("undecided", "Obama")
    assert "also filed" in verdict.sentence
    assert found.validations["en"].left_out == tuple(copy.path for copy in copies)


def test_two_authors_with_one_text_between_them_tie(only, address, document):
    twins = [document(address("Wilson", 1913), name) for name in ("Ann", "Bea")]
    assert "tie" in only([*twins, document(address("Wilson", 1914))]).sentence
