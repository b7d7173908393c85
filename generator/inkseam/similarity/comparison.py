"""The documents of one language, counted so that they can be compared in any way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inkseam.choices import CHOICES
from inkseam.features.samples import samples
from inkseam.features.table import Table, frequency_table
from inkseam.reading.document import Document
from inkseam.settings import Settings
from inkseam.similarity.measures import among
from inkseam.similarity.neighbours import Neighbours, nearest
from inkseam.text.arrays import Floats


@dataclass(frozen=True, eq=False)
class Comparison:
    documents: tuple[Document, ...]
    tables: dict[str, Table]  # by feature family; a row for each document

    def groups(self, column: str = "author") -> dict[str, list[int]]:
        """The rows of each author, or of each value in a metadata column, in name order."""
        rows: dict[str, list[int]] = {}
        for row, document in enumerate(self.documents):
            if value := document.author if column == "author" else document.metadata.get(column):
                rows.setdefault(value, []).append(row)
        return dict(sorted(rows.items()))

    def between_documents(self, features: str, measure: str) -> Floats:
        return among(self.tables[features].percentages, measure)

    def between_authors(self, features: str, measure: str) -> Floats:
        """Authors in the order of `groups()`: their texts pooled, and standardised by the documents."""
        table = self.tables[features]
        return among(table.pooled(self.groups().values()).percentages, measure, table.percentages)

    def neighbours(self, features: str, measure: str, k: int) -> Neighbours:
        return nearest(self.tables[features].percentages, measure, k)


def compare(
    documents: Sequence[Document], settings: Settings, families: Iterable[str] = CHOICES["features"]
) -> Comparison:
    texts = [document.tokens for document in documents]
    tables = {family: frequency_table(texts, settings.of_family(family)) for family in families}
    return Comparison(tuple(documents), tables)


def sampled(documents: Sequence[Document], settings: Settings) -> tuple[Table, list[tuple[int, int]]]:
    """A row for each sample that the settings ask for, with its document's row and its number from 1."""
    cut = [samples(document.tokens, settings.sampling, settings.sample_words) for document in documents]
    origins = [(row, number + 1) for row, parts in enumerate(cut) for number in range(len(parts))]
    return frequency_table([part for parts in cut for part in parts], settings), origins
