"""Trained numbers in a file: any dataclass of arrays and plain values, as compressed JSON. No pickle."""

import base64
import gzip
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import convert, json

from inkseam.errors import InkseamError


def save(model: object, file: Path, provenance: object) -> None:
    """The same model gives the same bytes. `zcat FILE | head -c 4000` shows its `provenance`."""
    content = json.encode({"provenance": provenance, "model": model}, enc_hook=_encoded)
    file.write_bytes(gzip.compress(content, mtime=0))


def load[Model](kind: type[Model], file: Path) -> Model:
    """The model in a file that `save` wrote. It is read once."""
    try:
        model: Model = _read(kind, file, file.stat().st_mtime_ns)  # type: ignore[arg-type]
    except ValueError, KeyError, TypeError, EOFError, gzip.BadGzipFile, zlib.error:
        raise InkseamError(f"{file} holds no weights for this version; train them again") from None
    except OSError as error:
        raise InkseamError(f"{file} cannot be opened ({error.strerror}); check the weights' path") from None
    return model


@lru_cache(maxsize=8)
def _read(kind: type, file: Path, _changed: int) -> Any:
    return convert(json.decode(gzip.decompress(file.read_bytes()))["model"], kind, dec_hook=_decoded)


def _encoded(array: Any) -> Any:
    if isinstance(array, np.generic):
        return array.item()
    array = array.astype("<f4") if array.dtype == float else array
    return array.dtype.str, array.shape, array.tobytes()


def _decoded(_kind: type, stored: Any) -> np.ndarray:
    dtype, shape, content = stored
    array = np.frombuffer(base64.b64decode(content), dtype).reshape(shape)
    return array.astype(np.float32) if array.dtype.kind == "f" else array
