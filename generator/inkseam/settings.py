"""The settings of a report, and `inkseam.toml`, which holds them."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Self

from inkseam.choices import CHOICES, RANGES
from inkseam.decoding import read_text
from inkseam.errors import InkseamError

FILE = "inkseam.toml"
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
class Settings(Selection):
    title: str = "Stylometric report"
    byline: str = ""
    text: bool = True  # False publishes no running text and no rare word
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
    settings = Settings()
    if corpus and (file := corpus / FILE).is_file():
        try:
            settings = _with(settings, tomllib.loads(read_text(file)), corpus)
        except (tomllib.TOMLDecodeError, InkseamError) as error:
            raise InkseamError(f"{file}: {error}") from None
    return _with(settings, {key: value for key, value in given.items() if value is not None}, None)


def _with(settings: Settings, values: dict[str, Any], corpus: Path | None) -> Settings:
    checked = {key: _checked(key, value, corpus) for key, value in values.items()}
    settings = replace(settings.of_family(checked.get("features", settings.features)), **checked)
    if settings.ngram and settings.features not in SIZED_FAMILIES:
        raise InkseamError(f"'ngram' needs 'features' to be one of {', '.join(SIZED_FAMILIES)}")
    return settings


def _checked(key: str, value: Any, corpus: Path | None) -> Any:
    defaults = {field.name: field.default for field in fields(Settings)}
    if key not in defaults:
        if isinstance(value, dict):
            raise InkseamError(f"settings stand at the top of the file; remove the line [{key}]")
        raise InkseamError(f"unknown setting '{key}'; the nearest is '{_nearest(key, defaults)}'")
    if key == "hands":
        return hands_of(value)
    kind: Any = type(defaults[key])
    if kind is tuple:
        return _words(key, value, corpus)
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


def _words(key: str, value: Any, corpus: Path | None) -> tuple[str, ...]:
    """A list of words, or the name of a file of them in which `#` starts a comment, as in stylo."""
    if isinstance(value, str | Path):
        file = Path(corpus or "", value)
        # A corpus from somebody else must not pull this machine's files into a published report.
        if corpus and not file.resolve().is_relative_to(corpus.resolve()):
            raise InkseamError(f"'{key}' names {value}, which lies outside the corpus; move it inside")
        if not file.is_file():
            raise InkseamError(f"'{key}' must be a list of words or a file of them, and {file} is no file")
        return tuple(word for line in read_text(file).splitlines() for word in line.partition("#")[0].split())
    if not isinstance(value, list | tuple) or not all(isinstance(word, str) for word in value):
        raise InkseamError(f"'{key}' must be a list of words in quotes, or a file name, not {value!r}")
    return tuple(value)


def _nearest(name: str, names: Iterable[str]) -> str:
    return get_close_matches(name.lower(), list(names), n=1, cutoff=0)[0]


def word_files(corpus: Path) -> list[Path]:
    """The files of words that the corpus's settings name, which are no texts."""
    try:
        stated = tomllib.loads(read_text(corpus / FILE)) if (corpus / FILE).is_file() else {}
    except (OSError, tomllib.TOMLDecodeError, InkseamError):  # `load_settings` reports these
        return []
    return [corpus / name for key in ("drop_words", "word_list") if isinstance(name := stated.get(key), str)]
