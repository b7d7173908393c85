"""Stylometry: whose writing is alike, who wrote a text, and where the hand changes.

The names below load on first use, so that `inkseam --help` does not wait for numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from inkseam.errors import InkseamError as InkseamError

if TYPE_CHECKING:
    from inkseam.api.attribution import *  # noqa: F403
    from inkseam.api.breaches import *  # noqa: F403
    from inkseam.api.similarity import *  # noqa: F403
    from inkseam.api.sources import *  # noqa: F403
    from inkseam.build import *  # noqa: F403
    from inkseam.demo import *  # noqa: F403
    from inkseam.runtime.workers import running_on as running_on

_NAMES = {
    "api.sources": ("read", "check", "text_of"),
    "api.similarity": ("frequencies", "distances", "views", "zeta"),
    "api.attribution": ("attribute", "verify"),
    "api.breaches": ("segment",),
    "build": ("build_site",),
    "demo": ("write_demo_corpus",),
    "errors": ("InkseamError",),
    "runtime.workers": ("running_on",),
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}
if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'inkseam' has no attribute '{name}'")
    return getattr(import_module(f"inkseam.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
