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
