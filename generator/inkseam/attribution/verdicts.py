"""Verdicts on the questioned texts of a corpus, each within its own language."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from threadpoolctl import threadpool_limits

from inkseam.attribution import wording
from inkseam.attribution.discriminant.calibration import prior
from inkseam.attribution.discriminant.decisions import FEWEST_WORDS
from inkseam.attribution.passages import Segments, by_hand, rolling
from inkseam.attribution.protocol import Attributor
from inkseam.attribution.results import Attribution, Candidate, Verdict
from inkseam.methods import ATTRIBUTORS
from inkseam.reading.document import Corpus, Document
from inkseam.reading.language import UNKNOWN
from inkseam.runtime.workers import each
from inkseam.settings import Settings


def attribute(
    documents: Sequence[Document],
    method: str = "default",
    hands: Mapping[str, Segments] | None = None,
    settings: Settings | None = None,
) -> Attribution:
    """A verdict on each document that has no author, and a validation for each language of the rest.

    Given `hands`, the breach detector's segments by path, verdicts also cover rolling windows and hands.
    """

    def verdict(document: Document) -> Verdict:
        if not document.tokens.word_count:
            return Verdict(document.path, "too-short", None, wording.NO_WORDS)
        if not panels:
            return Verdict(document.path, "undecided", None, wording.NO_CANDIDATES)
        if panel := _panel_for(document, panels):
            return _verdict(panel, document, None if hands is None else hands.get(document.path, ()))
        reason = wording.other_language(document.language, sorted(panels))
        return Verdict(document.path, "undecided", None, reason, _level(known, method))

    known = tuple(d for d in documents if d.author is not None and d.tokens.word_count)
    questioned = [d for d in documents if d.author is None]
    with threadpool_limits(1):  # sums split among a varying number of threads round differently
        panels = {
            language: ATTRIBUTORS[method].load()(texts, settings or Settings())
            for language, texts in Corpus(known).by_language().items()
        }
        verdicts = each(verdict, questioned, "Attributing")
    return Attribution(tuple(verdicts), {language: panel.validation for language, panel in panels.items()})


def _verdict(method: Attributor, document: Document, segments: Segments | None) -> Verdict:
    tokens = document.tokens
    found = method.find(tokens)
    evidence = method.clues(tokens, found), method.votes(tokens)
    verdict = Verdict(document.path, found.status, found.author, found.sentence, found.ranking, *evidence)
    if segments is None:
        return verdict
    return replace(
        verdict, rolling=rolling(tokens, method.find), hands=by_hand(tokens, segments, method.find)
    )


def _panel_for(document: Document, panels: Mapping[str, Attributor]) -> Attributor | None:
    """A text whose language is unsure goes to the commonest one."""
    unsure = document.language == UNKNOWN or document.tokens.word_count < FEWEST_WORDS
    return panels.get(document.language) or (next(iter(panels.values())) if unsure else panels.get(UNKNOWN))


def _level(known: Sequence[Document], method: str) -> tuple[Candidate, ...]:
    """All candidates as they stand before any evidence."""
    authors = sorted({document.author or "" for document in known})
    if method != "default":
        return tuple(Candidate(author, score=0.0) for author in authors)
    return tuple(
        Candidate(author, round(prior(len(authors)), 6), 1.0, wording.support(1.0)) for author in authors
    )
