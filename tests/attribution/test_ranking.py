from collections import Counter

import numpy as np
import pytest

from inkseam.attribution.committee import points
from inkseam.attribution.ranking import sections
from inkseam.features.table import frequency_table, table_like
from inkseam.settings import Settings
from inkseam.similarity.measures import MEASURES, between


@pytest.fixture(scope="module")
def asked(address, document):
    return document(address("Truman", 1951, 18_000))


@pytest.fixture(scope="module")
def committee(attribute, known, asked):
    return attribute([*known, asked], "committee").verdicts[0]


def test_places_score_one_a_half_and_a_quarter_and_equals_share_a_place():
    assert points(np.array([[0.1, 0.9, 0.5], [0.7, 0.7, 0.2]])).tolist() == [[0.25, 1, 0.5], [1, 1, 0.25]]


def test_the_committee_sums_the_places_that_its_variables_give(committee):
    totals = Counter()
    for vote in committee.votes:
        for place, candidate in enumerate(vote.ranking if vote.voter != "committee" else ()):
            totals[candidate.author] += 0.5**place
    assert {candidate.author: candidate.score for candidate in committee.ranking} == totals
    assert committee.author == "Truman"


def test_every_section_votes_once_in_each_variable(committee, asked):
    parts = sections(asked.tokens)
    assert (len(parts), sum(map(len, parts))) == (3, len(asked.tokens))
    assert {sum(vote.sections.values()) for vote in committee.votes if vote.voter != "committee"} == {3}


@pytest.mark.parametrize("measure", MEASURES)
def test_delta_compares_with_pooled_authors_at_the_users_settings(attribute, known, asked, measure):
    settings = Settings(top=50, drop_pronouns=True, measure=measure)
    table = frequency_table([text.tokens for text in known], settings)
    pooled = table.pooled(range(first, first + 4) for first in range(0, 16, 4)).percentages
    row = table_like(table, [asked.tokens], settings).percentages
    distances = between(row, pooled, measure, table.percentages)[0]
    ranking = (
        attribute([*known, asked], "delta", top=50, drop_pronouns=True, measure=measure).verdicts[0].ranking
    )
    expected = {text.author: 1 - distance for text, distance in zip(known[::4], distances, strict=True)}
    assert {candidate.author: candidate.score for candidate in ranking} == pytest.approx(expected, abs=1e-5)


def test_a_method_that_only_ranks_does_not_name_an_only_candidate(attribute, known, asked):
    assert attribute([*known[:4], asked], "delta").verdicts[0].status == "undecided"
