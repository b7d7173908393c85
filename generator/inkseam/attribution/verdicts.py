"""Verdicts on the questioned texts of a corpus, each within its own language."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from threadpoolctl import threadpool_limits

from inkseam.attribution import wording
from inkseam.attribution.claims import claim_of
from inkseam.attribution.discriminant.policy import prior
from inkseam.attribution.panel import Panel
from inkseam.attribution.parts import divide, shares_of
from inkseam.attribution.passages import by_hand, by_section, rolling
from inkseam.attribution.results import FEWEST_WORDS, Attribution, Candidate, Claim, Part, Verdict
from inkseam.breaches.results import Segmentation
from inkseam.reading.copied_passages import Copies, find_copies
from inkseam.reading.document import Corpus, Document
from inkseam.reading.language import UNKNOWN
from inkseam.runtime.workers import each
from inkseam.settings import Settings

Segmentations = dict[str, Segmentation]  # by path
UNBROKEN = Segmentation("no-breach")


def attribute(
    corpus: Corpus,
    settings: Settings,
    blind: Mapping[str, Segmentation],
    copies: Copies | None = None,
    in_detail: bool = False,
) -> tuple[Attribution, Segmentations]:
    """The verdicts, and for each text that was divided among the candidates, its parts as a segmentation.

    `blind` is what the breach detector made of the questioned texts. `in_detail` adds the verdicts on rolling
    windows, hands and sections.
    """
    copies = copies or find_copies(corpus.documents, corpus.reference)
    known = tuple(d for d in corpus.documents if d.author is not None and d.tokens.word_count)
    questioned = [d for d in corpus.documents if d.author is None]
    reference = Corpus(corpus.reference).by_language()

    def judged(document: Document) -> tuple[Verdict, Segmentation | None]:
        own = copies.without(document)
        panel = _panel_for(document, panels)
        if reason := _obstacle(document, own, panels, copies):
            return _unweighed(document, reason, _level(known, settings)), None
        assert panel
        verdict, found = _verdict(panel, own, blind.get(document.path, UNBROKEN), settings, in_detail)
        absent = (
            sorted({text.author or "" for text in known} - set(panel.known_words)) if len(panels) > 1 else []
        )
        cautions = [
            *verdict.cautions,
            *panel.cautions,
            *wording.copied(copies.passages.get(document.path, ())),
        ]
        return replace(verdict, cautions=(*cautions, *wording.uncompared(absent))), found

    with threadpool_limits(1):  # sums split among a varying number of threads round differently
        panels = {
            language: Panel(texts, reference.get(language, ()), copies, settings)
            for language, texts in Corpus(known).by_language().items()
        }
        results = each(judged, questioned, "Attributing")
        validated = {language: panel.validate() for language, panel in panels.items()}
        second_hands, segmentations = {}, {v.path: found for v, found in results if found}
        for document, method in (suspect for _, suspects in validated.values() for suspect in suspects):
            division = divide(method, document, method.find(document.tokens), UNBROKEN, settings.sensitivity)
            if len(division.parts) > 1 and {part.author for part in division.parts} - {None, document.author}:
                second_hands[document.path], segmentations[document.path] = (
                    division.parts,
                    division.segmentation,
                )

    verdicts = tuple(verdict for verdict, _ in results)
    validations = {language: validation for language, (validation, _) in validated.items()}
    if settings.attribution == "default" or not any(d.metadata.get("claimed") for d in questioned):
        claims = _claims(corpus, verdicts, panels)
    else:  # only the default method can weigh a claim
        claims = attribute(corpus, replace(settings, attribution="default"), blind, copies)[0].claims
    return Attribution(verdicts, validations, claims, second_hands), segmentations


def unread(corpus: Corpus) -> list[Verdict]:
    """On the questioned files that yielded no text."""
    return [
        Verdict(file.path, "too-short" if file.too_short else "unreadable", None, file.reason)
        for file in corpus.skipped
        if file.questioned
    ]


def _verdict(
    panel: Panel, document: Document, blind: Segmentation, settings: Settings, in_detail: bool
) -> tuple[Verdict, Segmentation]:
    tokens = document.tokens
    whole = panel.find(tokens)
    division = divide(panel, document, whole, blind, settings.sensitivity)
    verdict = Verdict(
        *(document.path, whole.status, whole.author, whole.sentence, whole.ranking),
        clues=panel.clues(tokens, whole),
        votes=panel.votes(tokens),
        parts=division.parts,
        cautions=whole.cautions,
    )
    if len(division.parts) > 1:
        shares = shares_of(division.parts)
        sentence = wording.mixed(shares, len(division.parts), blind.given)
        verdict = replace(verdict, status="mixed", author=None, sentence=sentence, shares=shares)
    if in_detail:
        verdict = replace(
            verdict,
            rolling=rolling(panel, tokens, division.parts),
            hands=by_hand(panel, tokens, division),
            sections=by_section(panel, document, division.parts),
        )
    return verdict, division.segmentation


def _obstacle(document: Document, own: Document, panels: Mapping[str, Panel], copies: Copies) -> str:
    """Why a text cannot be compared at all, if it cannot. `own` is the text without what it copies."""
    if not document.tokens.word_count:
        return wording.NO_WORDS
    if not panels:
        return wording.NO_CANDIDATES
    if own is not document and own.tokens.word_count < FEWEST_WORDS:
        return wording.a_copy(copies.passages[document.path])
    return "" if _panel_for(document, panels) else wording.other_language(document.language, sorted(panels))


def _panel_for(document: Document, panels: Mapping[str, Panel]) -> Panel | None:
    """A text whose language is unsure goes to the commonest one."""
    unsure = document.language == UNKNOWN or document.tokens.word_count < FEWEST_WORDS
    return panels.get(document.language) or (
        next(iter(panels.values()), None) if unsure else panels.get(UNKNOWN)
    )


def _unweighed(document: Document, reason: str, level: tuple[Candidate, ...]) -> Verdict:
    if not (words := document.tokens.word_count):
        return Verdict(document.path, "too-short", None, reason)
    return Verdict(
        document.path, "undecided", None, reason, level, parts=(Part(*document.body, None, None, words),)
    )


def _level(known: tuple[Document, ...], settings: Settings) -> tuple[Candidate, ...]:
    """All candidates as they stand before any evidence."""
    authors = sorted({text.author or "" for text in known})
    if settings.attribution != "default":
        return tuple(Candidate(author, score=0.0) for author in authors)
    return tuple(
        Candidate(author, round(prior(len(authors)), 6), 1.0, wording.support(1.0)) for author in authors
    )


def _claims(corpus: Corpus, verdicts: tuple[Verdict, ...], panels: Mapping[str, Panel]) -> tuple[Claim, ...]:
    claimed = {text.path: text.metadata.get("claimed") for text in (*corpus.documents, *corpus.skipped)}  # type: ignore[attr-defined]
    words: Counter[str] = Counter()
    for panel in panels.values():
        words.update(panel.known_words)
    ordered = sorted([*verdicts, *unread(corpus)], key=lambda verdict: verdict.path)
    return tuple(claim_of(verdict, name, words) for verdict in ordered if (name := claimed[verdict.path]))
