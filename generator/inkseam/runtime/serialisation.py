"""Results as bytes, without pickle. Cold and cached builds both go through these, and so cannot differ."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Raw, msgpack


def pack(result: object) -> bytes:
    return msgpack.encode(result, enc_hook=lambda number: number.item())


def unpack[Result](packed: bytes, kind: type[Result]) -> Result:
    return msgpack.decode(packed, type=kind)


class Records(Mapping[str, Any]):
    """Packed records, each parsed only when a page asks for it."""

    def __init__(self, packed: bytes) -> None:
        self._parts = unpack(packed, dict[str, Raw])

    def __getitem__(self, name: str) -> Any:
        return msgpack.decode(self._parts[name])

    def __contains__(self, name: object) -> bool:
        return name in self._parts

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)
