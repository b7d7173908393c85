"""Who wrote a text, and is it by the author that it is said to have?"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from inkseam.api.sources import Source, opened
from inkseam.errors import InkseamError
from inkseam.shown import Rows

if TYPE_CHECKING:
    from inkseam.attribution.results import Attribution, Claim
    from inkseam.reading.document import Corpus
    from inkseam.settings import Settings


def attribute(source: Source, method: str | None = None, **settings: Any) -> Attribution:
    """A verdict on each questioned text, also on those that could not be read, and the validation."""
    return _attribute(*opened(source, {"attribution": method, **settings}))


def verify(source: Source, claimed: str | None = None, **settings: Any) -> tuple[Claim, ...]:
    """An answer to each claim in the metadata, or to `claimed` for every questioned text."""
    from inkseam.attribution.claims import claiming
    from inkseam.attribution.results import Claim

    corpus, chosen = opened(source, {**settings, "attribution": "default"})
    if claims := _attribute(claiming(corpus, claimed) if claimed else corpus, chosen).claims:
        return Rows.of(Claim, claims)
    if claimed:
        raise InkseamError(
            "no text is questioned; put those to verify in a folder named unknown, or give them no author"
        )
    raise InkseamError("no text has a claim; give --claimed AUTHOR, or a column 'claimed' in the metadata")


def _attribute(corpus: Corpus, settings: Settings) -> Attribution:
    from inkseam.attribution import verdicts
    from inkseam.attribution.detection import segmentations

    questioned = [document for document in corpus.documents if document.author is None]
    found, _ = verdicts.attribute(corpus, settings, segmentations(questioned, settings.detector, settings))
    return replace(
        found, verdicts=tuple(sorted([*found.verdicts, *verdicts.unread(corpus)], key=lambda v: v.path))
    )
