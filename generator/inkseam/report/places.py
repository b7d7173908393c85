"""Offsets in a text, as a reader would find them again."""

from dataclasses import dataclass
from functools import cached_property

from inkseam.reading.document import Document
from inkseam.report.redaction import Screen
from inkseam.text.arrays import Indices

OPENING = 70  # characters that recall a place in the text


@dataclass(frozen=True)
class Places:
    document: Document
    screen: Screen

    @cached_property
    def _word_starts(self) -> Indices:
        return self.document.tokens.starts.compress(self.document.tokens.is_word)

    def word(self, offset: int) -> int:
        """The number, from 1, of the first word at or after the offset."""
        starts = self._word_starts
        return int(starts.searchsorted(starts.dtype.type(offset))) + 1  # another type would copy them all

    def opening(self, offset: int) -> str:
        end = min(offset + OPENING, self.document.body[1])
        return " ".join(self.screen.quote(self.document, offset, end).split()[:-1])
