"""What an attributor is. `inkseam.methods` lists the attributors."""

from collections.abc import Sequence
from typing import Protocol

from inkseam.attribution.results import Clue, Finding, Validation, Vote
from inkseam.reading.document import Document
from inkseam.settings import Settings
from inkseam.text.tokens import Tokens


class Attributor(Protocol):
    """A method, fitted to the known texts of one language. A subclass need only write `find`."""

    validation: Validation = Validation(
        "This method gives scores and no probabilities, and is not validated. The default method is."
    )

    def __init__(self, known: Sequence[Document], settings: Settings) -> None: ...

    def find(self, tokens: Tokens, most: int | None = None) -> Finding:
        """The verdict on a passage that has words, with its `most` likely candidates."""

    def clues(self, tokens: Tokens, finding: Finding) -> tuple[Clue, ...]:
        return ()

    def votes(self, tokens: Tokens, most: int | None = None) -> tuple[Vote, ...]:
        return ()
