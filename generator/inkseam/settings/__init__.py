"""The settings of a report, and `inkseam.toml`, which holds them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Self

from inkseam.choices import CHOICES, RANGES
from inkseam.errors import InkseamError
from inkseam.settings.location import FILE as FILE
from inkseam.settings.location import WORD_LISTS, Stated, find, words_in

NUMBERS: dict[type, Any] = {int: Integral, float: Real}  # which take in numpy's
SIZED_FAMILIES = ("word-pairs", "char-4grams", "word-endings")


@dataclass(frozen=True)
class Selection:
    """Which features are counted."""

    features: str = "words"
    top: int = 1000
    ngram: int = 0  # 0 keeps the family's own size
    culling: float = 0.0  # the least percentage of texts that must have a feature
    drop_pronouns: bool = False
    drop_words: tuple[str, ...] = ()
    word_list: tuple[str, ...] = ()

    def of_family(self, features: str) -> Self:
        return self if features == self.features else replace(self, features=features, ngram=0)


@dataclass(frozen=True)
class Reading:
    """How a source is read."""

    authors: str = "auto"  # where the authors' names come from
    text_column: str = ""  # of a table; "" finds the usual heading
    author_column: str = ""
    id_column: str = ""
    pool: str = ""  # questioned texts that agree in this column are joined


@dataclass(frozen=True)
class Settings(Reading, Selection):
    title: str = "Stylometric report"
    byline: str = ""
    text: bool = True  # False publishes no running text and no rare word
    names: bool = True  # False also gives authors and files neutral labels
    publish: tuple[str, ...] = ()  # what else a report without texts may show: "titles", a metadata column
    measure: str = "cosine-delta"
    sampling: str = "none"
    sample_words: int = 10_000
    attribution: str = "default"
    detector: str = "default"
    sensitivity: str = "normal"
    khan: bool = False  # add Khan's segmentation as a layer
    hands: int | str | None = None  # how many hands the user knows a questioned text to have, or "several"


def load_settings(corpus: Path | None = None, **given: Any) -> Settings:
    """The defaults, then the corpus's `inkseam.toml`, then those of `given` that are not None."""
    stated = _stated(corpus)
    try:
        settings = _with(Settings(), stated.values)
    except InkseamError as error:
        raise InkseamError(f"{stated.file}: {error}") from None
    return _with(settings, {key: value for key, value in given.items() if value is not None})


def stated_settings(corpus: Path | None) -> dict[str, Any]:
    """The keys that are written in the corpus's settings file."""
    return _stated(corpus).values


def word_files(corpus: Path) -> tuple[str, ...]:
    """The files of words that the corpus's settings name, which are no texts."""
    try:
        return _stated(corpus).word_files
    except OSError, InkseamError:  # `load_settings` reports these
        return ()


def _stated(corpus: Path | None) -> Stated:
    return find(corpus, [field.name for field in fields(Settings)]) if corpus else Stated()


def _with(settings: Settings, values: dict[str, Any]) -> Settings:
    checked = {key: _checked(key, value) for key, value in values.items()}
    settings = replace(settings.of_family(checked.get("features", settings.features)), **checked)
    if settings.ngram and settings.features not in SIZED_FAMILIES:
        raise InkseamError(f"'ngram' needs 'features' to be one of {', '.join(SIZED_FAMILIES)}")
    return settings


def _checked(key: str, value: Any) -> Any:
    defaults = {field.name: field.default for field in fields(Settings)}
    if key not in defaults:
        if isinstance(value, dict):
            raise InkseamError(f"settings stand at the top of the file; remove the line [{key}]")
        raise InkseamError(f"unknown setting '{key}'; the nearest is '{_nearest(key, defaults)}'")
    if key == "hands":
        return hands_of(value)
    kind: Any = type(defaults[key])
    if kind is tuple:
        return _words(key, value)
    if not isinstance(value, NUMBERS.get(kind, kind)) or isinstance(value, bool) != (kind is bool):
        wanted = {str: "text in quotes", bool: "true or false", int: "a whole number", float: "a number"}
        raise InkseamError(f"'{key}' must be {wanted[kind]}, not {value!r}")
    if key in CHOICES and value not in CHOICES[key]:
        raise InkseamError(f"'{key}' cannot be '{value}'; the nearest is '{_nearest(value, CHOICES[key])}'")
    if key in RANGES and not RANGES[key][0] <= value <= RANGES[key][1]:
        raise InkseamError(f"'{key}' must be from {RANGES[key][0]:,} to {RANGES[key][1]:,}, not {value}")
    return kind(value)


def hands_of(value: Any) -> int | str:
    """A number of hands as an option, a setting or a spreadsheet gives it."""
    written = str(value).strip().lower().removesuffix(".0")
    if written == "several":
        return written
    if not (written.isdecimal() and len(written) < 10 and int(written)):
        raise InkseamError(f"'hands' must be a whole number from 1, or \"several\", not {value!r}")
    return int(written)


def _words(key: str, value: Any) -> tuple[str, ...]:
    """A list of words. A word list may also be the name of a file."""
    if isinstance(value, str | Path):
        if key not in WORD_LISTS:
            return (str(value),)
        if not Path(value).is_file():
            raise InkseamError(f"'{key}' must be a list of words or a file of them, and {value} is no file")
        return tuple(words_in(Path(value)))
    if not isinstance(value, list | tuple) or not all(isinstance(word, str) for word in value):
        raise InkseamError(f"'{key}' must be a list of words in quotes, not {value!r}")
    return tuple(value)


def _nearest(name: str, names: Iterable[str]) -> str:
    return get_close_matches(name.lower(), list(names), n=1, cutoff=0)[0]
