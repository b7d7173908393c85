"""Who wrote a text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from inkseam.api.sources import Source, read, settings_for

if TYPE_CHECKING:
    from inkseam.attribution.results import Attribution


def attribute(source: Source, method: str | None = None, **settings: Any) -> Attribution:
    """A verdict on each questioned text, also on those that could not be read, and the validation."""
    from inkseam.attribution import verdicts
    from inkseam.attribution.results import Attribution, Verdict

    chosen, corpus = settings_for(source, {"attribution": method, **settings}), read(source)
    found = verdicts.attribute(corpus.documents, chosen.attribution, settings=chosen)
    unread = [
        Verdict(file.path, "too-short" if file.too_short else "unreadable", None, file.reason)
        for file in corpus.skipped
        if file.questioned
    ]
    return Attribution(tuple(sorted([*found.verdicts, *unread], key=lambda v: v.path)), found.validations)
