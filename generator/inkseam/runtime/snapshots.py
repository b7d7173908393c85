"""Fitted models in the cache. They are too various for `serialisation.py`, so they are pickled.

Loading builds nothing but arrays and the classes that models are made of, so an entry cannot run code.
"""

import io
import pickle
from collections.abc import Callable, Sequence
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
    "inkseam.reading.document": {"Document", "Heading", "Notice"},
}


class _Saver(pickle.Pickler):
    def __init__(self, entry: io.BytesIO, given: Sequence[object]) -> None:
        super().__init__(entry, pickle.HIGHEST_PROTOCOL)
        self._places = {id(one): place for place, one in enumerate(given)}

    def persistent_id(self, one: object) -> int | None:
        return self._places.get(id(one))


class _Loader(pickle.Unpickler):
    def __init__(self, entry: io.BytesIO, given: Sequence[object]) -> None:
        super().__init__(entry)
        self._given = given

    def persistent_load(self, place: int) -> object:
        return self._given[place]

    def find_class(self, module: str, name: str) -> Any:
        if name in OTHERS.get(module, ()):
            return super().find_class(module, name)
        package, stage, *_ = f"{module}.".split(".")
        if package == "inkseam" and stage in OURS and "." not in name:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a model")


def remembered(cache: Cache, key: str, fit: Callable[[], Result], given: Sequence[object] = ()) -> Result:
    """The model stored under `key`, or else a new one. One that cannot be stored is fitted every time.

    `given` are objects that the key stands for, such as the texts. The entry only refers to them.
    """
    if stored := cache.get(key):
        with suppress(pickle.UnpicklingError):
            return _Loader(io.BytesIO(stored), given).load()
    model = fit()
    if cache.folder:
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            _Saver(entry := io.BytesIO(), given).dump(model)
            cache.put(key, entry.getvalue())
    return model
