"""A result's tables as data frames."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import narwhals as nw

from inkseam.api.similarity import Matrix
from inkseam.errors import InkseamError
from inkseam.notebook.tables import tables

LIBRARIES = ("pandas", "polars")


def frame(result: Any, table: str | None, library: str | None) -> Any:
    named = tables(result)
    if table is not None and table not in named:
        raise InkseamError(f"this result has no table '{table}'; it has {', '.join(named)}")
    if library is not None and library not in LIBRARIES:
        raise InkseamError(f"'library' must be 'pandas' or 'polars', not {library!r}")
    wanted = [library] if library else LIBRARIES
    if not (installed := [name for name in wanted if find_spec(name)]):
        raise InkseamError(f"a data frame needs {' or '.join(wanted)}; run pip install {wanted[0]}")
    made = nw.from_dict(named[table or next(iter(named))](), backend=import_module(installed[0]))
    return (nw.maybe_set_index(made, made.columns[0]) if isinstance(result, Matrix) else made).to_native()
