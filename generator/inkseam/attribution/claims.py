"""Is a text by the author that it is said to have? All other writers serve as reference."""

from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches

from inkseam.attribution.results import FEWEST_KNOWN, Claim, Verdict
from inkseam.attribution.wording import percent, support
from inkseam.errors import InkseamError
from inkseam.reading.document import Corpus

CONFIRMED = 10  # moderate support; a claim is one hypothesis, where a verdict picks the best of many
DOUBTED = 1 / 20  # a higher ratio would cast doubt on more than about 3 true claims in 100
CLOSER_LOOK = (
    "That is a reason to look closer, and no finding of misconduct: another subject or genre, an editor or "
    "the passing of time can all change a style."
)


def claiming(corpus: Corpus, name: str) -> Corpus:
    """The corpus with every questioned text claimed for one of its authors."""
    authors = {
        document.author.casefold(): document.author for document in corpus.documents if document.author
    }
    if not (author := authors.get(" ".join(name.casefold().split()))):
        raise InkseamError(f"no known text is by '{name}'{nearest_name(name, authors.values())}")
    return replace(
        corpus,
        documents=tuple(replace(d, metadata={**d.metadata, "claimed": author}) for d in corpus.documents),
        skipped=tuple(replace(file, metadata={"claimed": author}) for file in corpus.skipped),
    )


def claim_of(verdict: Verdict, claimed: str, known_words: dict[str, int]) -> Claim:
    """From the default method's verdict, and how many words of their own each author has."""
    candidate = next((one for one in verdict.ranking if one.author == claimed), None)
    if verdict.status in ("too-short", "unreadable"):
        return Claim(verdict.path, claimed, verdict.status, 0.5, 1.0, verdict.sentence)
    if reason := _obstacle(verdict, claimed, known_words):
        return Claim(verdict.path, claimed, "undecided", 0.5, 1.0, reason)

    ratio = candidate.likelihood_ratio or 1.0 if candidate else 1.0
    chance = round(ratio / (1 + ratio), 4)
    figures = chance, ratio
    weight = f"probability {percent(chance)} at even odds; {support(ratio)}"
    whole = verdict.status != "mixed"
    if verdict.author == claimed or (whole and ratio >= CONFIRMED and candidate is verdict.ranking[0]):
        sentence = f"The style is in keeping with {claimed}'s ({weight})."
        return Claim(verdict.path, claimed, "consistent", *figures, sentence, support(ratio))
    if whole and (ratio <= DOUBTED or (verdict.status == "none-of-these" and len(verdict.ranking) == 1)):
        sentence = f"The style is unlike that of {claimed}'s known texts ({weight}). {CLOSER_LOOK}"
        return Claim(verdict.path, claimed, "inconsistent", *figures, sentence, support(ratio))
    sentence = f"The style neither confirms {claimed} nor speaks clearly against it ({weight})."
    if not whole:
        sentence = f"The style changes within the text, so no one author can be confirmed. {CLOSER_LOOK}"
    return Claim(verdict.path, claimed, "undecided", *figures, sentence, support(ratio))


def _obstacle(verdict: Verdict, claimed: str, known_words: dict[str, int]) -> str:
    if claimed not in known_words:
        return f"No known text is by '{claimed}'{nearest_name(claimed, known_words)}."
    if verdict.parts[0].probability is None:  # nothing was compared, and the verdict says why
        return verdict.sentence
    if all(candidate.author != claimed for candidate in verdict.ranking):
        return f"{claimed} has no known text in this text's language, so there is nothing to compare."
    if known_words[claimed] < FEWEST_KNOWN:
        return (
            f"A claim takes at least {FEWEST_KNOWN:,} known words of the author's own, and {claimed} has "
            f"{known_words[claimed]:,}."
        )
    return ""


def nearest_name(name: str, authors: Collection[str]) -> str:
    nearest = get_close_matches(name, authors, n=1, cutoff=0)
    return f"; the nearest name is '{nearest[0]}'" if nearest else ""
