"""Verdicts in plain words. They speak of what a style resembles, never of who wrote a text."""

from collections.abc import Sequence
from functools import lru_cache

from inkseam.attribution.results import Candidate, Status

SCALE = ((2, "no"), (10, "weak"), (100, "moderate"), (1_000, "moderately strong"), (10_000, "strong"))
TIE = 0.02  # probabilities closer than this share of the larger are a tie
NO_CANDIDATES = "No text has a known author, so there is nobody to compare this one with."
NO_WORDS = "This text has no words to compare."


@lru_cache(4096)
def support(ratio: float) -> str:
    """A likelihood ratio on the forensic verbal scale."""
    grade = next((words for most, words in SCALE if max(ratio, 1 / ratio) <= most), "very strong")
    if grade == "no":
        return "no support either way"
    return f"{grade} support" if ratio > 1 else f"{grade} support for another writer"


def other_language(language: str, known: Sequence[str]) -> str:
    return (
        f"This text's language ({language}) is not that of any known text ({', '.join(known)}), and styles "
        "can only be compared within a language. The candidates stand level."
    )


def too_short(words: int, fewest: int) -> str:
    return (
        f"With {words} word{'s' * (words != 1)} this text is too short for a verdict, which takes at least "
        f"{fewest}; about 1,000 give a dependable one."
    )


def tied(names: Sequence[str]) -> str:
    shown = [*names[:3], f"{len(names) - 3} more"] if len(names) > 4 else names
    return f"A tie: the style is as close to {shown[0]}'s as to that of {' or '.join(shown[1:])}."


def too_little_known(author: str, words: float, fewest: int) -> str:
    return (
        f"Undecided: a verdict needs at least {fewest:,} known words by {author}, and there are "
        f"{words:,.0f}. Two or more separate texts of 2,000 words would serve well."
    )


def doubled(author: str) -> str:
    return (
        f"Undecided: the style is nearest to {author}'s, but that author's known texts are also filed under "
        "somebody else. Keep each under its true author only."
    )


def weighed(status: Status, ranking: Sequence[Candidate], may_name: bool, bar: float) -> str:
    """The default method's verdict among two candidates or more."""
    first, chances = ranking[0], [candidate.probability or 0.0 for candidate in ranking]
    chance, nobody = _percent(chances[0]), _percent(1 - sum(chances))
    if status == "named":
        return f"The style points to {first.author} (probability {chance})."
    if status == "none-of-these":
        return f"The style matches none of the candidates (probability of another writer {nobody})."
    level = [c.author for c, p in zip(ranking, chances, strict=True) if p >= (1 - TIE) * chances[0]]
    if len(level) > 1:
        return tied(level)
    if not may_name:
        return (
            f"Undecided: the style is nearest to {first.author}'s, but with one known work an author, a "
            "stranger's could be as near. Add a second, separate text by each candidate."
        )
    if 0.5 < chances[0] <= bar:
        return (
            f"Undecided: the style is nearest to {first.author}'s (probability {chance}). That is not "
            f"enough: in this corpus, a name for a text this long takes a probability above {_percent(bar)}."
        )
    return (
        f"Undecided: the style is nearest to {first.author}'s (probability {chance}), but it could be "
        f"{ranking[1].author}'s ({_percent(chances[1])}) or an unknown writer's ({nobody})."
    )


def verified(status: Status, only: Candidate, works: int) -> str:
    """The default method's verdict on a single candidate."""
    if works < 2:
        return (
            f"Undecided: one known text cannot show how much {only.author}'s style varies. Add a second, "
            "separate text by that author, or better still texts by other writers of the same kind."
        )
    figures = f"probability {_percent(only.probability or 0)}; {only.support}"
    if status == "named":
        return f"The style is in keeping with {only.author}'s, the only candidate ({figures})."
    if status == "none-of-these":
        return f"The style is unlike {only.author}'s, the only candidate ({figures})."
    return (
        f"Undecided about {only.author}, the only candidate ({figures}). Texts by a few other writers of "
        "the same kind and time would allow a much sharper test."
    )


def nearest(voter: str, author: str) -> str:
    return f"{voter} puts {author} first. It always prefers somebody, even if the writer is no candidate."


def unopposed(author: str) -> str:
    return f"Undecided: this method only ranks, and {author} is the only candidate. Try the default method."


def _percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
