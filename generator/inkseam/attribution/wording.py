"""Verdicts in plain words. They speak of what a style resembles, never of who wrote a text."""

from collections.abc import Sequence
from functools import lru_cache

from inkseam.attribution.results import FEWEST_KNOWN, FEWEST_WORDS, Candidate, Share, Status
from inkseam.reading.copied_passages import Copied
from inkseam.reading.wording import counted, listed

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


def percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"


def weighed(status: Status, ranking: Sequence[Candidate], nobody: float, alone: bool) -> str:
    """`nobody` is an unknown writer's probability, and `alone` says that no like rival is at hand."""
    first, chances = ranking[0], [candidate.probability or 0.0 for candidate in ranking]
    chance = percent(chances[0])
    if len(ranking) == 1:
        figures = f"{first.author}'s, the only candidate (probability {chance}; {first.support})"
        advice = " Texts by other writers of the same kind and time would allow a sharper test." * alone
        sentences = {
            "named": f"The style is in keeping with {figures}.",
            "none-of-these": f"The style is unlike {figures}.",
        }
        return sentences.get(status, f"Undecided whether the style is {figures}.{advice}")
    if status == "named":
        return f"The style points to {first.author} (probability {chance})."
    if status == "none-of-these":
        return f"The style matches none of the candidates (probability of another writer {percent(nobody)})."
    level = [c.author for c, p in zip(ranking, chances, strict=True) if p >= (1 - TIE) * chances[0] > 0.05]
    if len(level) > 1:
        return tied(level)
    return (
        f"Undecided: the style is nearest to {first.author}'s (probability {chance}), but it could be "
        f"{ranking[1].author}'s ({percent(chances[1])}) or an unknown writer's ({percent(nobody)})."
    )


def mixed(shares: Sequence[Share], parts: int, given: bool) -> str:
    opening = (
        "The text is given as mixed, and falls into"
        if given
        else "The style changes within the text, which falls into"
    )
    named = [f"{percent(share.share)} points to {share.author}" for share in shares if share.author]
    if not named:
        return f"{opening} {parts} parts. None of them points to a candidate."
    rest = [f"{percent(share.share)} to no candidate" for share in shares if not share.author]
    return f"{opening} {parts} parts: {'; '.join([*named, *rest])}."


def other_language(language: str, known: Sequence[str]) -> str:
    return (
        f"This text's language ({language}) is not that of any known text ({', '.join(known)}), and styles "
        "can only be compared within a language. The candidates stand level."
    )


def too_short(words: int) -> str:
    return (
        f"With {counted(words, 'word')} this text is too short for a verdict, which takes at least "
        f"{FEWEST_WORDS}; about 1,000 give a dependable one."
    )


def tied(names: Sequence[str]) -> str:
    shown = [*names[:3], f"{len(names) - 3} more"] if len(names) > 4 else names
    return f"A tie: the style is as close to {shown[0]}'s as to that of {' or '.join(shown[1:])}."


def too_little_known(author: str, words: float) -> str:
    return (
        f"Undecided: a verdict needs at least {FEWEST_KNOWN:,} known words by {author}, and there are "
        f"{words:,.0f}. Two or more separate texts of 2,000 words would serve well."
    )


def doubled(names: Sequence[str]) -> str:
    opening = tied(names) if len(names) > 1 else f"Undecided: the style is nearest to {names[0]}'s."
    return f"{opening} Those known texts are also filed under somebody else. Keep each under its true author."


def a_copy(passages: Sequence[Copied]) -> str:
    return (
        f"Undecided: this text repeats {_sources(passages)}. That shows copying, one way or the other, and "
        "leaves too little to show a style. The candidates stand level."
    )


def nearest(voter: str, author: str) -> str:
    return f"{voter} puts {author} first. It gives no probability, and the writer may be no candidate at all."


def unopposed(author: str) -> str:
    return f"Undecided: this method only ranks, and {author} is the only candidate. Try the default method."


def outdone(author: str) -> str:
    return f"Undecided: {author} comes first, but an impostor is nearer in at least half of the trials."


# Cautions


def unlike(authors: Sequence[str], candidates: int) -> str:
    whose = listed(authors) if len(authors) < candidates or candidates == 1 else "all the candidates"
    return (
        f"The known texts of {whose} seem to differ from this text in genre, period or edition. Such "
        "rivals lend a verdict no weight, and a difference from them says little about the writer."
    )


def atypical(author: str) -> str:
    return (
        f"The text is nearer to {author} than to the other writers, but far less near than {author}'s known "
        "texts are to each other. An imitator, or a change of genre or period, would look so."
    )


def edition(author: str) -> str:
    return (
        f"Much of the likeness to {author} lies in punctuation and spelling, which an editor may have "
        "set. That part was limited in the verdict."
    )


def copied(passages: Sequence[Copied]) -> list[str]:
    words = sum(passage.words for passage in passages)
    return [f"{words:,} words also stand in {_sources(passages)}, and were left out."] if words else []


def repeated(paths: Sequence[str]) -> list[str]:
    return [f"Reference texts that repeat another text were left out: {listed(paths)}."] if paths else []


def uncompared(authors: Sequence[str]) -> list[str]:
    return [f"Not compared, for lack of a known text in this language: {listed(authors)}."] if authors else []


def _sources(passages: Sequence[Copied]) -> str:
    return listed(sorted({passage.source for passage in passages}))
