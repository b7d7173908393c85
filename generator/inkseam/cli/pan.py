"""Borders in the form that PAN's evaluator reads."""

import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import json

from inkseam.breaches.results import Segmentation
from inkseam.errors import InkseamError

_SUFFIX = re.compile(r"\.\w+$")  # `inbox.mbox#3` has none


def write_truths(folder: Path, found: Mapping[str, Segmentation]) -> None:
    """Write `NAME.truth` for each text read. Only our own answers are replaced, never a set's labels."""
    sources: dict[Path, str] = {}
    for path, one in found.items():
        if one.status == "unreadable":
            continue
        target = folder / f"{_SUFFIX.sub('', Path(path).name)}.truth"
        if sources.setdefault(target, path) != path:
            raise InkseamError(f"{sources[target]} and {path} would both be written to {target}; rename one")
        if target.exists() and b'"by": "inkseam"' not in target.read_bytes():
            raise InkseamError(
                f"{target} exists, and inkseam did not write it; choose another folder for --pan"
            )
    folder.mkdir(parents=True, exist_ok=True)
    for target, path in sources.items():
        truth = {"borders": [border.offset for border in found[path].borders], "by": "inkseam"}
        target.write_bytes(json.format(json.encode(truth), indent=0))
