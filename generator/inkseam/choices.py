"""The names that settings and options may take. The command line reads them without loading numpy."""

CHOICES = {
    "features": ("word-lengths", "words", "word-pairs", "char-4grams", "word-endings", "punctuation"),
    "measure": (
        *("cosine", "euclidean", "manhattan", "minmax", "canberra"),
        *("delta", "cosine-delta", "eder", "argamon"),
    ),
    "sampling": ("none", "slices", "random"),
    "attribution": ("default", "delta", "committee"),
    "sensitivity": ("low", "normal", "high"),
}
RANGES = {"top": (1, 100_000), "ngram": (0, 16), "culling": (0, 100), "sample_words": (100, 10_000_000)}
