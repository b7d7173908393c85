"""Delta: pooled authors, ranked by the measure and word list in the settings."""

from collections.abc import Sequence

from inkseam.attribution.ranking import Ranking, voter
from inkseam.attribution.sampling import by_author
from inkseam.reading.document import Document
from inkseam.settings import Settings
from inkseam.text.arrays import Floats
from inkseam.text.tokens import Tokens


class Delta(Ranking):
    title = "Delta"

    def __init__(
        self, known: Sequence[Document], settings: Settings, reference: Sequence[Document] = ()
    ) -> None:
        self.authors, documents, author_of = by_author(known)
        texts = [document.tokens for document in documents]
        self._voter = voter("delta", settings, settings.measure, texts, author_of)

    def scores(self, passages: Sequence[Tokens]) -> dict[str, Floats]:
        return {"delta": self._voter.scores(passages)}
