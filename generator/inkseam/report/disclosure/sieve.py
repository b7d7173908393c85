"""The last check on records and marks: a string that no list covers is blanked, wherever it stands."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from inkseam.report.disclosure import allowed

Rule = Callable[[str, str], bool]  # whether a string may stand under a field


def sieved(value: Any, passes: Rule, field: str = "") -> Any:
    """Plain values without the strings that fail. The items of a list stand under the list's own field."""
    if isinstance(value, dict):
        return {key: sieved(inner, passes, key) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [inner if isinstance(inner, int | float) else sieved(inner, passes, field) for inner in value]
    if isinstance(value, str):
        return value if not value or passes(field, value) else ""
    return value if isinstance(value, int | float) else None


def sieved_marks(marks: Mapping[str, Any], contents: Mapping[str, Any]) -> dict[str, Any]:
    """The marks by page, with only the fields that this site may show."""
    if "unpublished" not in contents:
        return dict(marks)
    fields = allowed.MARKS | _optional(contents["unpublished"])
    return sieved(dict(marks), lambda field, _: field in fields)


def _optional(unpublished: Collection[str]) -> set[str]:
    return {field for field, matter in allowed.OPTIONAL_IN_MARKS.items() if matter not in unpublished}
