"""A report's records as bytes. Cold and cached builds both render from these, and so cannot differ."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Raw, msgpack


def pack(records: Mapping[str, Any]) -> bytes:
    return msgpack.encode(records, enc_hook=lambda number: number.item())


class Records(Mapping[str, Any]):
    """Packed records, each parsed only when a page asks for it."""

    def __init__(self, packed: bytes) -> None:
        self._parts = msgpack.decode(packed, type=dict[str, Raw])

    def __getitem__(self, name: str) -> Any:
        return msgpack.decode(self._parts[name])

    def __contains__(self, name: object) -> bool:
        return name in self._parts

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)
