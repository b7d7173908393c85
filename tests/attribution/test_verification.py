"""One suspect, other writers, claims, and the rivals and editions that must not mislead."""

from dataclasses import replace

import pytest

import inkseam
from inkseam.errors import InkseamError

NEIGHBOURS = {
    "Jackson": 1833,
    "VanBuren": 1837,
    "Tyler": 1841,
    "Polk": 1845,
    "Pierce": 1853,
    "Buchanan": 1857,
}


@pytest.fixture(scope="module")
def terms(address, document):
    """Four addresses by each of six presidents of one period."""
    return {
        name: [document(address(name, year), name, year) for year in range(first, first + 4)]
        for name, first in NEIGHBOURS.items()
    }


@pytest.fixture(scope="module")
def strangers(terms):
    return [replace(text, author=None) for name in ("Jackson", "Tyler", "Pierce") for text in terms[name]]


def ratios(found):
    return [next(c.likelihood_ratio for c in v.ranking if c.author == "Polk") for v in found.verdicts]


def test_rivals_of_another_age_never_make_a_verdict_surer(attribute, terms, strangers, address, document):
    rivals = [
        document(address(n, y), n, y)
        for n, first in (("Obama", 2010), ("Clinton", 1994))
        for y in (first, first + 1)
    ]
    found = attribute([*terms["Polk"], *rivals, *strangers])
    alone = ratios(attribute([*terms["Polk"], *strangers]))
    assert all(among <= max(1, without) for among, without in zip(ratios(found), alone, strict=True))
    assert all("genre, period" in " ".join(verdict.cautions) for verdict in found.verdicts)


def test_other_writers_in_one_ordinary_folder_do_not_hand_strangers_to_the_suspect(
    attribute, terms, strangers
):
    others = [replace(text, author="Others") for name in ("VanBuren", "Buchanan") for text in terms[name]]
    assert "Polk" not in {
        verdict.author for verdict in attribute([*terms["Polk"], *others, *strangers]).verdicts
    }


def test_reference_writers_sharpen_a_verdict_and_are_never_candidates(attribute, terms):
    texts = [
        *terms["Polk"][::2],
        replace(terms["Polk"][1], author=None),
        replace(terms["Jackson"][1], author=None),
    ]
    reference = [text for name in NEIGHBOURS if name != "Polk" for text in terms[name][::2]]
    alone, among = attribute(texts), attribute(texts, reference=reference)
    assert [verdict.author for verdict in among.verdicts] == ["Polk", None]
    assert {len(verdict.ranking) for verdict in among.verdicts} == {1}
    assert ratios(among)[0] > ratios(alone)[0] and ratios(among)[1] < ratios(alone)[1]


def test_a_reference_text_that_copies_the_questioned_one_is_no_evidence(only, terms):
    asked = replace(terms["Polk"][3], author=None)
    verdict = only(
        [*terms["Polk"][:3], asked], reference=[replace(asked, path="reference/x.txt", author="x")]
    )
    assert (verdict.status, verdict.ranking[0].likelihood_ratio) == ("undecided", 1)
    assert "repeats reference/x.txt" in verdict.sentence


def test_a_quotation_from_the_suspect_is_left_out_of_the_evidence(only, terms, document):
    quoting = document(terms["Tyler"][0].text[:6_000] + "\n\n" + terms["Polk"][0].text)
    verdict = only([*terms["Polk"], *terms["Pierce"], quoting])
    assert verdict.author is None
    assert "also stand in Polk/1845.txt" in " ".join(verdict.cautions)


def test_an_editors_punctuation_cannot_carry_a_verdict(attribute, terms, document):
    def edited(text, author):
        return document(
            text.text.replace(",", " —").replace(" of ", " of: ").replace(".", "!"), author, text.path
        )

    suspect, asked = (
        [edited(text, author) for text in terms[name]] for name, author in (("Polk", "Polk"), ("Tyler", None))
    )
    found = attribute([*suspect, *terms["Pierce"], *terms["Jackson"], *terms["Buchanan"], *asked])
    assert not any(verdict.author for verdict in found.verdicts)
    assert all(
        clue.editorial == (not clue.label.replace(" ", "").isalpha()) for clue in found.verdicts[0].clues[:3]
    )


def test_general_impostors_verifies_one_candidate_against_the_reference(attribute, known, address, document):
    asked = [document(address("Obama", 2014), name="own"), document(address("Truman", 1951), name="other")]
    own, other = attribute([*known[12:], *asked], "impostors", reference=known[:12]).verdicts
    assert (own.author, other.author) == ("Obama", None)
    assert own.ranking[0].score > 0.9 > 0.5 > other.ranking[0].score


@pytest.fixture(scope="module")
def claims(attribute, known, address, document):
    handed_in = {
        "true": (address("Obama", 2014), "Obama"),
        "false": (address("Jefferson", 1805), "Obama"),
        "misspelt": (address("Truman", 1951), "Trueman"),
        "short": (address("Truman", 1952, 200), "Truman"),
        "thin": (address("Wilson", 1914), "Wilson"),
    }
    asked = [
        replace(document(text, name=name), metadata={"claimed": by}) for name, (text, by) in handed_in.items()
    ]
    found = attribute([*known, document(address("Wilson", 1913, 2_000), "Wilson"), *asked], "delta")
    return {claim.path[8:-4]: claim for claim in found.claims}


def test_a_true_claim_is_consistent(claims):
    assert claims["true"].status == "consistent"
    assert claims["true"].probability > 0.9


def test_a_false_claim_is_a_reason_to_look_closer(claims):
    assert claims["false"].status == "inconsistent"
    assert "no finding of misconduct" in claims["false"].sentence


@pytest.mark.parametrize(
    ("name", "status", "reason"),
    [
        ("misspelt", "undecided", "'Truman'"),
        ("short", "too-short", "too short"),
        ("thin", "undecided", "1,000"),
    ],
)
def test_a_claim_that_cannot_be_weighed_says_why_and_stays_at_even_odds(claims, name, status, reason):
    assert (claims[name].status, claims[name].probability, claims[name].likelihood_ratio) == (status, 0.5, 1)
    assert reason in claims[name].sentence


def test_one_claim_for_all_covers_unreadable_files_and_is_checked_against_the_authors(small_corpus):
    (small_corpus / "unknown" / "scan.pdf").write_bytes(b"damaged")
    found = inkseam.verify(small_corpus, "jefferson")
    assert [(claim.claimed, claim.status) for claim in found] == [
        ("Jefferson", "consistent"),
        ("Jefferson", "unreadable"),
    ]
    with pytest.raises(InkseamError, match="nearest name is 'Jefferson'"):
        inkseam.verify(small_corpus, "Jeferson")
    with pytest.raises(InkseamError, match="--claimed"):
        inkseam.verify(small_corpus)
