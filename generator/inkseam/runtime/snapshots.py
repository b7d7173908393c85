"""Fitted models in the cache. They are too various for `serialisation.py`, so they are pickled.

Loading builds nothing but arrays and the classes that models are made of, so an entry cannot run code.
"""

import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from inkseam.runtime.cache import Cache
from inkseam.runtime.serialisation import Result

OURS = ("attribution", "breaches", "features", "settings", "text")  # modules of inkseam
OTHERS = {
    "numpy": {"dtype", "ndarray"},
    "numpy._core.multiarray": {"_reconstruct", "scalar"},
    "numpy._core.numeric": {"_frombuffer"},
    "collections": {"Counter"},
}


class _Loader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name in OTHERS.get(module, ()):
            return super().find_class(module, name)
        package, stage, *_ = f"{module}.".split(".")
        if package == "inkseam" and stage in OURS and "." not in name:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a model")


def remembered(cache: Cache, key: str, fit: Callable[[], Result]) -> Result:
    """The model stored under `key`, or else a new one. One that cannot be stored is fitted every time."""
    if stored := cache.get(key):
        with suppress(pickle.UnpicklingError):
            return _Loader(io.BytesIO(stored)).load()
    model = fit()
    if cache.folder:
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            cache.put(key, pickle.dumps(model, pickle.HIGHEST_PROTOCOL))
    return model
