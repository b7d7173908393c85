"""The part of a report that is in one language, with what all of its pages draw on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import pycountry

from inkseam.analysis import Analysis, Similarity
from inkseam.features.table import Table
from inkseam.reading.document import Document
from inkseam.report.links import Links, Record, slugs
from inkseam.report.redaction import Screen, screen_for
from inkseam.settings import Settings
from inkseam.similarity.neighbours import Neighbours

NEIGHBOURS = 5
RIGHT_TO_LEFT = {"ar", "dv", "fa", "he", "ks", "ps", "sd", "syr", "ug", "ur", "yi"}


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    suffix: str  # ends the names of its pages, charts and files; empty for the commonest language
    similarity: Similarity
    authors: dict[str, list[int]]  # the rows of each
    neighbours: Neighbours
    screen: Screen
    links: Links
    settings: Settings

    @property
    def documents(self) -> tuple[Document, ...]:
        return self.similarity.comparison.documents

    @property
    def tables(self) -> dict[str, Table]:
        return self.similarity.comparison.tables

    @cached_property
    def tag(self) -> Record:
        return {
            "code": self.code,
            "suffix": self.suffix,
            "name": name_of(self.code),
            "direction": "rtl" if self.code in RIGHT_TO_LEFT else "auto" if self.code == "und" else "ltr",
        }

    def link(self, row: int) -> Record:
        return self.links.documents[self.documents[row].path]

    def nearest(self, row: int) -> list[Record]:
        pairs = zip(self.neighbours.rows[row].tolist(), self.neighbours.distances[row].tolist(), strict=True)
        return [{**self.link(other), "distance": round(distance, 4)} for other, distance in pairs]

    def nearest_known(self, row: int) -> Record | None:
        return next((other for other in self.nearest(row) if other["author"]), None)

    def columns(self) -> list[str]:
        columns = dict.fromkeys(column for document in self.documents for column in document.metadata)
        return [column for column in columns if column != "pooled"]  # a list of a pool's messages


def name_of(code: str) -> str:
    """A language's name in English, without the dates or remarks that ISO 639 adds in brackets."""
    found = pycountry.languages.get(alpha_2=code) or pycountry.languages.get(alpha_3=code)
    return found.name.partition(" (")[0] if found else code


def languages(analysis: Analysis, settings: Settings, links: Links) -> Iterator[Language]:
    for number, (code, similarity) in enumerate(analysis.similarity.items()):
        comparison = similarity.comparison
        yield Language(
            code,
            f"-{slugs({code: code})[code]}" if number else "",
            similarity,
            comparison.groups(),
            comparison.neighbours(settings.features, settings.measure, NEIGHBOURS),
            screen_for(comparison.documents, settings.text, settings.publish),
            links,
            settings,
        )
