"""Results as the lines that the commands print."""

import re
from dataclasses import fields, is_dataclass
from typing import Any

_BREAKS_A_LINE = re.compile("[\x7f-\x9f\u2028\u2029]")  # for some readers, or steers a terminal


def json_line(path: str, result: Any) -> str:
    """A result without its parts' empty optional figures. Scripts read `borders` as bare offsets."""
    from msgspec import json

    record = {"path": path, **vars(result)}
    if "borders" in record:
        record |= {"borders": [border.offset for border in record["borders"]], "breaches": record["borders"]}
    line = json.format(json.encode(_plain(record)), indent=0).decode()
    return _BREAKS_A_LINE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return float(value)  # numpy's too
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()  # a file's name may not be Unicode
    if isinstance(value, tuple | list):
        return [*map(_plain, value)]
    if isinstance(value, dict):
        return {str(key): _plain(part) for key, part in value.items()}
    if is_dataclass(value):
        parts = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: _plain(part) for field, part in parts if (part, field.default) != (None, None)}
    return value


def percent(probability: float) -> str:
    return "over 99%" if probability > 0.99 else "under 1%" if probability < 0.01 else f"{probability:.0%}"
