"""Stylometry: whose writing is alike, who wrote a text, and where the hand changes.

The names below load on first use, so that `inkseam --help` does not wait for numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from inkseam.errors import InkseamError

if TYPE_CHECKING:
    from inkseam.api import attribute, check, distances, frequencies, read, segment, views, zeta
    from inkseam.build import build_site
    from inkseam.demo import write_demo_corpus
    from inkseam.workers import running_on

__all__ = [
    "InkseamError",
    "attribute",
    "build_site",
    "check",
    "distances",
    "frequencies",
    "read",
    "running_on",
    "segment",
    "views",
    "write_demo_corpus",
    "zeta",
]
_HOMES = {"build_site": "build", "write_demo_corpus": "demo", "running_on": "workers"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'inkseam' has no attribute '{name}'")
    return getattr(import_module(f"inkseam.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
