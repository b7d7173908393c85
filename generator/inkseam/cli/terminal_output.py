"""Results as the lines that the commands print."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inkseam.attribution.results import Verdict
    from inkseam.breaches.results import Segmentation


def json_line(path: str, result: Verdict | Segmentation) -> str:
    """A result without its empty optional figures. Scripts read `borders` as bare offsets."""
    record = {"path": path, **vars(result)}
    if "borders" in record:
        record |= {"borders": [border.offset for border in record["borders"]], "breaches": record["borders"]}
    return json.dumps(record, default=lambda part: {k: v for k, v in vars(part).items() if v is not None})


def percent(probability: float) -> str:
    return "over 99%" if probability > 0.99 else "under 1%" if probability < 0.01 else f"{probability:.0%}"
