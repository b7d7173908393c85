"""A report's records as bytes. Cold and cached builds both render from these, and so cannot differ."""

from collections.abc import Iterator, Mapping
from typing import Any

import orjson


def pack(records: Mapping[str, Any]) -> bytes:
    """A line of JSON with the records' names and sizes, then the records."""
    parts = {name: orjson.dumps(record, option=orjson.OPT_NON_STR_KEYS) for name, record in records.items()}
    return b"".join([orjson.dumps({name: len(part) for name, part in parts.items()}), b"\n", *parts.values()])


class Records(Mapping[str, Any]):
    """Packed records, each parsed only when a page asks for it."""

    def __init__(self, packed: bytes) -> None:
        at = packed.index(b"\n") + 1
        self._parts: dict[str, memoryview] = {}
        for name, size in orjson.loads(packed[:at]).items():
            self._parts[name] = memoryview(packed)[at : at + size]
            at += size

    def __getitem__(self, name: str) -> Any:
        return orjson.loads(self._parts[name])

    def __contains__(self, name: object) -> bool:
        return name in self._parts

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)
