"""The records of a report without its texts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from inkseam.analysis import Analysis
from inkseam.reading.document import Corpus, Notice
from inkseam.report.disclosure import allowed
from inkseam.report.disclosure.restriction import public_notices
from inkseam.report.disclosure.sieve import Rule, sieved
from inkseam.report.links import links_for
from inkseam.report.records import report
from inkseam.report.redaction import screen_for
from inkseam.runtime.serialisation import Records, pack
from inkseam.settings import Settings

_CHECKSUM = re.compile("[0-9a-f]{16}|[0-9a-f]{64}")


def public_report(analysis: Analysis, settings: Settings, notices: Iterable[Notice]) -> dict[str, Any]:
    """`analysis` is that of the restricted corpus, and `notices` are those on the corpus as it was read."""
    analysis = replace(analysis, notices=public_notices(analysis.notices, notices))
    passes = rule_for(analysis.corpus, settings)
    records = {
        name: record if name in allowed.WHOLE_RECORDS else sieved(record, passes)
        for name, record in Records(pack(report(analysis, settings))).items()
    }
    published = {*settings.publish, *["notes"] * settings.names}
    records["contents"]["unpublished"] = [name for name in allowed.OPTIONAL if name not in published]
    # No page shows these. Review marks need them to find their words again in a text that has changed.
    return {**records, "withheld": {one.path: one.text for one in analysis.corpus.documents}}


def rule_for(corpus: Corpus, settings: Settings) -> Rule:
    names = {settings.title, settings.byline, *_names(corpus)}
    fields = allowed.OURS | ({"heading"} if "headings" in settings.publish else set())
    screens = [screen_for(group, False, settings.publish) for group in corpus.by_language().values()]

    @cache
    def is_shown(label: str) -> bool:
        families = ("words", "char-4grams", "word-lengths")
        return any(screen.shows(label, family) for screen in screens for family in families)

    def passes(field: str, value: str) -> bool:
        if field in fields or value in names or _CHECKSUM.fullmatch(value):
            return True
        return field in allowed.WORDS and is_shown(value)

    return passes


def _names(corpus: Corpus) -> Iterator[str]:
    for one in (*corpus.documents, *corpus.reference):
        yield from (one.path, one.title, one.author or "", *one.metadata, *one.metadata.values())
    for file in (*corpus.skipped, *corpus.passed_over):
        yield from (file.path, *file.metadata.values())
    links = links_for(corpus.documents)
    for link in (*links.documents.values(), *links.authors.values()):
        yield from (link["slug"], link["url"])
