"""The settings of an analysis."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Selection:
    """Which features are counted."""

    features: str = "words"
    top: int = 1000
    ngram: int = 0  # 0 keeps the family's own size
    culling: float = 0  # the least percentage of texts that must have a feature
    drop_words: tuple[str, ...] = ()
    word_list: tuple[str, ...] = ()
