"""Attribution as a scikit-learn classifier. Only this module needs scikit-learn."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkseam.api.attribution import attribute
from inkseam.api.sources import read
from inkseam.attribution.results import Attribution
from inkseam.errors import InkseamError
from inkseam.reading.document import Corpus, Document
from inkseam.settings import load_settings
from inkseam.text.arrays import Floats

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import Tags
    from sklearn.utils.validation import check_is_fitted, column_or_1d
except ImportError as error:
    raise ImportError("inkseam.estimator needs scikit-learn; run pip install scikit-learn") from error

UNKNOWN = "unknown"


class AuthorClassifier(ClassifierMixin, BaseEstimator):
    """Names the author of each text as `inkseam.attribute` would, or abstains.

    `method` is an attribution method, and `settings` holds further keys of `inkseam.toml`. `reference` is
    a mapping from other writers of the kind to lists of their texts. With `abstain=False`, `predict` gives
    the first candidate however weak the evidence, as a closed-set experiment needs.
    """

    def __init__(
        self,
        method: str = "default",
        *,
        abstain: bool = True,
        reference: Mapping[str, ArrayLike] | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self.method, self.abstain, self.reference, self.settings = method, abstain, reference, settings

    def fit(self, X: ArrayLike, y: ArrayLike) -> AuthorClassifier:
        """Take the known texts `X` and their authors `y`."""
        load_settings(attribution=self.method, **self.settings or {})
        texts, authors = _documents(X, "known"), column_or_1d(y)
        if len(texts) != len(authors) or not texts:
            raise InkseamError(f"fit needs an author for each text, not {len(authors)} for {len(texts)}")
        for row, author in enumerate(authors.tolist()):
            if not isinstance(author, str | int | float) or author != author or author in ("", UNKNOWN):
                raise InkseamError(f"text {row} has no author; fit takes the known texts alone")
        self.classes_ = np.unique(authors)
        self.unknown_ = UNKNOWN if isinstance(self.classes_[0], str) else min(int(self.classes_[0]), 0) - 1
        self.corpus_ = Corpus(
            tuple(replace(text, author=str(author)) for text, author in zip(texts, authors, strict=True)),
            reference=tuple(
                replace(text, author=str(writer))
                for writer, own in (self.reference or {}).items()
                for text in _documents(own, f"reference/{writer}")
            ),
        )
        return self

    def attribute(self, X: ArrayLike) -> Attribution:
        """The whole verdict on each text, in order, with its reasons."""
        check_is_fitted(self)
        corpus = replace(self.corpus_, documents=(*self.corpus_.documents, *_documents(X, "questioned")))
        return attribute(corpus, self.method, **self.settings or {})

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Each text's author or, where the verdict names none, `unknown_`: "unknown", or -1 among numbers."""
        verdicts = self.attribute(X).verdicts
        labels = {str(label): label for label in self.classes_}
        names = [one.author if self.abstain or not one.ranking else one.ranking[0].author for one in verdicts]
        if not self.abstain:
            return np.array([labels.get(name or "", self.classes_[0]) for name in names], self.classes_.dtype)
        kind = object if self.unknown_ == UNKNOWN else None
        return np.array([labels.get(name or "", self.unknown_) for name in names], kind)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Texts x `classes_`. What belongs to "none of these" is shared evenly, so that a row sums to 1.

        A stranger's text thus favours nobody. A lone candidate's probability is left as it is.
        """
        verdicts = self.attribute(X).verdicts
        columns = {str(label): column for column, label in enumerate(self.classes_)}
        chances = np.zeros((len(verdicts), len(columns)))
        for row, verdict in zip(chances, verdicts, strict=True):
            for candidate in verdict.ranking:
                if candidate.probability is None:
                    raise InkseamError(f"the method '{self.method}' gives scores, not probabilities")
                row[columns[candidate.author]] = candidate.probability
        if len(columns) > 1:
            chances += (1 - chances.sum(1, keepdims=True)) / len(columns)
        return chances.clip(0, 1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _documents(X: ArrayLike, name: str) -> list[Document]:
    """One column of strings as documents without authors, whose paths are in the order of the rows."""
    cells = np.asarray(X, object)
    if cells.ndim != 1 and cells.shape[1:] != (1,):
        raise InkseamError("give the texts as a list, a series or a frame of one column")
    for row, cell in enumerate(cells.ravel()):
        if not isinstance(cell, str):
            raise InkseamError(f"text {row} is {cell!r}, not a string; drop that row or fill it")
    documents = read({f"{UNKNOWN}/{row:07}": text for row, text in enumerate(cells.ravel())}).documents
    return [replace(one, path=f"{name}/{row:07}") for row, one in enumerate(documents)]
