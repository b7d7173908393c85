"""Verdicts on the questioned texts of a corpus, each within its own language."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from threadpoolctl import threadpool_limits

from inkseam.attribution import wording
from inkseam.attribution.ballots import Ballot
from inkseam.attribution.calibration import Calibration, prior, shipped
from inkseam.attribution.decisions import FEWEST_WORDS
from inkseam.attribution.judge import Judge
from inkseam.attribution.passages import Segments, by_hand, rolling
from inkseam.attribution.results import Attribution, Candidate, Validation, Verdict
from inkseam.reading.document import Corpus, Document
from inkseam.reading.language import UNKNOWN
from inkseam.settings import Selection
from inkseam.workers import each

VOTES_SHOWN = 5  # candidates in each vote beside the default method's verdict
UNVALIDATED = "This method gives scores and no probabilities, and is not validated. The default method is."


def attribute(
    documents: Sequence[Document],
    method: str = "default",
    hands: Mapping[str, Segments] | None = None,
    selection: Selection | None = None,
    calibration: Calibration | None = None,
) -> Attribution:
    """A verdict on each document that has no author, and a validation for each language of the rest.

    Given `hands`, the breach detector's segments by path, verdicts also cover rolling windows and hands.
    `selection` is Delta's word list. `calibration` replaces the shipped one.
    """

    def verdict(document: Document) -> Verdict:
        if not document.tokens.word_count:
            return Verdict(document.path, "too-short", None, wording.NO_WORDS)
        if not panels:
            return Verdict(document.path, "undecided", None, wording.NO_CANDIDATES)
        if panel := _panel_for(document, panels):
            return panel.verdict(document, None if hands is None else hands.get(document.path, ()))
        reason = wording.other_language(document.language, sorted(panels))
        return Verdict(document.path, "undecided", None, reason, _level(known, method))

    known = tuple(d for d in documents if d.author is not None and d.tokens.word_count)
    questioned = [d for d in documents if d.author is None]
    with threadpool_limits(1):  # sums split among a varying number of threads round differently
        panels = {
            language: _Panel(texts, method, selection or Selection(), calibration or shipped())
            for language, texts in Corpus(known).by_language().items()
        }
        verdicts = each(verdict, questioned, "Attributing")
    return Attribution(tuple(verdicts), {language: panel.validation for language, panel in panels.items()})


class _Panel:
    """The methods, fitted to the known texts of one language."""

    def __init__(
        self, known: Sequence[Document], method: str, selection: Selection, calibration: Calibration
    ) -> None:
        self._known, self._method, self._selection = known, method, selection
        self._judge = Judge(known, calibration) if method == "default" else None
        self.validation = self._judge.validation if self._judge else Validation(UNVALIDATED)

    @cached_property
    def _ballot(self) -> Ballot:
        return Ballot(self._known, self._method, self._selection)

    def verdict(self, document: Document, segments: Segments | None) -> Verdict:
        tokens, find = document.tokens, (self._judge or self._ballot).find
        found = find(tokens)
        clues = self._judge.clues(tokens, found) if self._judge else ()
        votes = self._ballot.votes(tokens, VOTES_SHOWN if self._judge else None)
        verdict = Verdict(
            document.path, found.status, found.author, found.sentence, found.ranking, clues, votes
        )
        if segments is None:
            return verdict
        return replace(verdict, rolling=rolling(tokens, find), hands=by_hand(tokens, segments, find))


def _panel_for(document: Document, panels: Mapping[str, _Panel]) -> _Panel | None:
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
