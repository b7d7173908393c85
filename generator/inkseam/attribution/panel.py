"""A method fitted to the texts of one language, and kept from resting on texts that repeat each other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from inkseam.attribution import wording
from inkseam.attribution.protocol import Attributor
from inkseam.attribution.results import FEWEST_KNOWN, Candidate, Clue, Finding, Validation, Vote
from inkseam.breaches.results import Border
from inkseam.methods import ATTRIBUTORS
from inkseam.reading.copied_passages import Copies
from inkseam.reading.document import Document
from inkseam.settings import Settings
from inkseam.text.tokens import Tokens

A_REMNANT = 20  # words; a copy may keep a few at its edges


class Panel(Attributor):
    """Copied passages are left out. An author who has too little else keeps them, and is never named.

    Where two such authors have one text, the first keeps it, and the other ties with the first.
    """

    def __init__(
        self, known: Sequence[Document], reference: Sequence[Document], copies: Copies, settings: Settings
    ) -> None:
        own = {text.path: clean for text in (*known, *reference) if (clean := _own(text, copies))}
        self.known_words: Counter[str] = Counter()  # without what is copied
        for text in known:
            self.known_words[text.author or ""] += own[text.path].tokens.word_count if text.path in own else 0

        author_of = {text.path: text.author or "" for text in known}
        keepers: dict[str, str] = {}  # for each author who has too little of their own, who keeps the copies
        for text in sorted(known, key=lambda text: (text.author, text.path)):
            author = author_of[text.path]
            sharers = {author_of.get(one.source, author) for one in copies.passages.get(text.path, ())} - {
                author
            }
            if sharers and self.known_words[author] < FEWEST_KNOWN:
                earlier = (keepers[name] for name in sorted(sharers) if name in keepers)
                if keepers.setdefault(author, next(earlier, author)) == author:
                    own[text.path] = text
        kept, others = (
            [own[text.path] for text in texts if text.path in own] for texts in (known, reference)
        )
        present = {text.author for text in kept}
        self._doubtful, self._twins = (
            set(keepers),
            {a: keeper for a, keeper in keepers.items() if a not in present},
        )
        self._left_out = tuple(text.path for text in known if text.path not in own)
        self.cautions = wording.repeated([text.path for text in reference if text.path not in own])
        self._method: Attributor = ATTRIBUTORS[settings.attribution].load()(kept, settings, others)

    def find(self, tokens: Tokens, most: int | None = None) -> Finding:
        found = self._method.find(tokens, most)
        if not self._doubtful:
            return found
        first, ranking = (
            found.ranking[0].author,
            tuple(twin for one in found.ranking for twin in self._shared(one)),
        )
        if first in self._doubtful and found.status in ("named", "undecided"):
            level = [candidate.author for candidate in self._shared(found.ranking[0])]
            found = replace(found, status="undecided", sentence=wording.doubled(level))
        return replace(found, ranking=tuple(sorted(ranking, key=lambda one: -(one.probability or 0))))

    def _shared(self, keeper: Candidate) -> list[Candidate]:
        names = [keeper.author, *(twin for twin, author in self._twins.items() if author == keeper.author)]
        chance = keeper.probability and keeper.probability / len(names)
        return [replace(keeper, author=name, probability=chance) for name in names]

    def clues(self, tokens: Tokens, finding: Finding) -> tuple[Clue, ...]:
        ranking = tuple(one for one in finding.ranking if one.author not in self._twins)
        return self._method.clues(tokens, replace(finding, ranking=ranking))

    def votes(self, tokens: Tokens, most: int | None = None) -> tuple[Vote, ...]:
        return self._method.votes(tokens, most)

    def borders(self, document: Document) -> tuple[Border, ...]:
        return self._method.borders(document)

    def validate(self) -> tuple[Validation, Sequence[tuple[Document, Attributor]]]:
        validation, suspects = self._method.validate()
        misfits = tuple(misfit for misfit in validation.misfits if misfit.looks_like not in self._doubtful)
        return replace(
            validation, misfits=misfits, left_out=self._left_out
        ), () if self._doubtful else suspects


def _own(text: Document, copies: Copies) -> Document | None:
    clean = copies.without(text)
    return clean if clean.tokens.word_count > A_REMNANT * (clean is not text) else None
