"""Results as plain values that JSON can hold."""

from typing import Any

import numpy as np
from msgspec import json

from inkseam.report.links import Record
from inkseam.text.arrays import Floats


def plain(result: Any) -> Any:
    """Dataclasses as dicts, and tuples and arrays as lists."""
    return json.decode(json.encode(result, enc_hook=lambda array: array.tolist()))


def rounded(values: Floats, digits: int = 4) -> Any:
    return (np.round(values, digits) + 0.0).tolist()  # adding 0 turns -0 into 0


def chart(kind: str, qualifier: str = "", subject: str = "", note: str = "", /, **data: Any) -> Record:
    """What a figure needs. The owner's notes embed it by its name: the kind, then the qualifier."""
    return {"name": kind + qualifier, "kind": kind, "subject": subject, "note": note, "data": data}
