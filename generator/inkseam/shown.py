"""What every result can do in a notebook. The work is in `inkseam.notebook`, which loads on first use."""

from collections.abc import Iterable
from pkgutil import resolve_name
from typing import Any


class Shown:
    def to_frame(self, table: str | None = None, *, library: str | None = None) -> Any:
        """The main table, or the one named, in "pandas" or "polars". By default, whichever is there."""
        return resolve_name("inkseam.notebook.frames:frame")(self, table, library)

    def _repr_html_(self) -> str:
        return resolve_name("inkseam.notebook.display:html")(self)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """A notebook stores plain text beside the HTML, and `repr` would put every text of a corpus there."""
        return {"text/plain": resolve_name("inkseam.notebook.display:plain")(self)}


class Rows[Row](Shown, tuple[Row, ...]):
    """A tuple of dataclasses that is a result of its own. It knows their `kind` even when it is empty."""

    kind: type[Row]

    @classmethod
    def of(cls, kind: type[Row], rows: Iterable[Row]) -> Rows[Row]:
        made = cls(rows)
        made.kind = kind
        return made
