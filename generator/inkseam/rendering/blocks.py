"""A document's text, cut for reading. Browsers count characters differently, so all cutting is done here."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any


def blocks(layout: Mapping[str, Any]) -> list[list[dict[str, Any]]]:
    """For each segment, its blocks with their text, which has the same length in a browser as here.

    A NUL stands between paragraphs, so that a template escapes a block in one step and not line by line.
    """
    text = layout["text"].replace("\r", " ").replace("\0", " ")
    return [
        [
            {"start": edges[0], "end": edges[-1], "text": "\0".join([text[a:b] for a, b in pairwise(edges)])}
            for edges in segment
        ]
        for segment in layout["segments"]
    ]
