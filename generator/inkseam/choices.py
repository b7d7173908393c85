"""The names that settings and options may take. The command line reads them without loading numpy."""

from collections.abc import Collection

from inkseam.methods import ATTRIBUTORS, DETECTORS

CHOICES: dict[str, Collection[str]] = {
    "authors": ("auto", "metadata", "folders", "inner-folders", "headers", "names", "name-ends"),
    "features": ("word-lengths", "words", "word-pairs", "char-4grams", "word-endings", "punctuation"),
    "measure": (
        *("cosine", "euclidean", "manhattan", "minmax", "canberra"),
        *("delta", "cosine-delta", "eder", "argamon"),
    ),
    "sampling": ("none", "slices", "random"),
    "attribution": ATTRIBUTORS,
    "detector": DETECTORS,
    "sensitivity": ("low", "normal", "high"),
}
RANGES = {"top": (1, 100_000), "ngram": (0, 16), "culling": (0, 100), "sample_words": (100, 10_000_000)}
