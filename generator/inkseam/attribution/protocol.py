"""What an attributor is. `inkseam.methods` lists the attributors."""

from collections.abc import Sequence
from typing import Protocol

from inkseam.attribution.results import Clue, Finding, Validation, Vote
from inkseam.breaches.results import Border
from inkseam.reading.document import Document
from inkseam.settings import Settings
from inkseam.text.tokens import Tokens

UNVALIDATED = "This method gives scores and no probabilities, and is not validated. The default method is."


class Attributor(Protocol):
    """A method, fitted to the texts of one language. A subclass need only write the first two functions."""

    def __init__(
        self, known: Sequence[Document], settings: Settings, reference: Sequence[Document] = ()
    ) -> None: ...

    def find(self, tokens: Tokens, most: int | None = None) -> Finding:
        """The verdict on a passage that has words, with its `most` likely candidates."""

    def clues(self, tokens: Tokens, finding: Finding) -> tuple[Clue, ...]:
        return ()

    def votes(self, tokens: Tokens, most: int | None = None) -> tuple[Vote, ...]:
        return ()

    def borders(self, document: Document) -> tuple[Border, ...]:
        """Where the known texts show that the writer changes."""
        return ()

    def validate(self) -> tuple[Validation, Sequence[tuple[Document, Attributor]]]:
        """How well it does on the known texts, and those that may have a second hand.

        With each of those comes an attributor that has not seen it.
        """
        return Validation(UNVALIDATED), ()
