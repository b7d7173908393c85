"""Lists and numbers, as notices word them."""

from collections.abc import Sequence

SHOWN = 8


def listed(names: Sequence[str]) -> str:
    """`a, b and c`, cut short where there are many."""
    if len(names) > SHOWN + 1:
        names = [*names[:SHOWN], f"{len(names) - SHOWN:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
