"""All that the detector has learned, and the file that holds it: plain arrays, no pickle."""

import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np

from inkseam.breaches.semi_crf.chain import Chain
from inkseam.breaches.semi_crf.lexicon import Lexicon
from inkseam.errors import InkseamError
from inkseam.features.network import Network
from inkseam.text.arrays import Floats

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 1  # raise this when a feature changes its meaning or place


@dataclass(frozen=True, eq=False)
class Model:
    chain: Chain  # where does the text change?
    pair_classifier: Network  # are two different pieces by different writers?
    border_classifier: Network  # does the hand change at this candidate?
    document_classifier: Network  # does it change anywhere in the document?
    false_alarms: Floats  # measured, for each sensitivity
    lexicons: Mapping[str, Lexicon]  # by language


def save(model: Model, file: Path) -> None:
    np.savez_compressed(file, format=FORMAT, **_flattened(model, ""))


def load(file: Path | None = None) -> Model:
    """The model in a file that `save` wrote, or the shipped one. It is read once."""
    file = file or SHIPPED
    try:
        return _read(file, file.stat().st_mtime_ns)
    except OSError as error:
        raise InkseamError(
            f"{file} cannot be opened ({error.strerror}); check the path of the weights"
        ) from None
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
        raise InkseamError(f"{file} holds no weights for this version; train them again") from None


@lru_cache(maxsize=8)
def _read(file: Path, _changed: int) -> Model:
    with file.open("rb") as stream:
        arrays = dict(np.load(stream, allow_pickle=False))
    if arrays["format"] != FORMAT:
        raise ValueError
    languages = sorted({name.split(".")[1] for name in arrays if name.startswith("lexicons.")})
    lexicons = {language: _assembled(Lexicon, arrays, f"lexicons.{language}.") for language in languages}
    return _assembled(Model, arrays, "", lexicons=lexicons)


def _flattened(value: Any, name: str) -> dict[str, Any]:
    if isinstance(value, tuple):
        return {}
    if isinstance(value, np.ndarray):
        return {name[:-1]: value.astype(np.float32) if value.dtype.kind == "f" else value}
    parts = value if isinstance(value, Mapping) else {f.name: getattr(value, f.name) for f in fields(value)}
    return {k: array for key, part in parts.items() for k, array in _flattened(part, f"{name}{key}.").items()}


def _assembled(kind: Any, arrays: Mapping[str, np.ndarray], prefix: str, **given: Any) -> Any:
    for name, part in get_type_hints(kind).items():
        if is_dataclass(part):
            given[name] = _assembled(part, arrays, f"{prefix}{name}.")
        elif name not in given and name != "names":
            array = arrays[prefix + name]
            given[name] = array.astype(float) if array.dtype.kind == "f" else array
    return kind(**given)
