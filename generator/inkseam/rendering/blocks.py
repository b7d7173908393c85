"""A document's text, cut for reading. Browsers count characters differently, so all cutting is done here."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise
from operator import sub
from typing import Any

from msgspec import json


def blocks(layout: Mapping[str, Any]) -> list[list[dict[str, Any]]]:
    """For each segment, its blocks with their text, which has the same length in a browser as here.

    A NUL stands between paragraphs, so that a template escapes a block in one step and not line by line.
    `sentences` gives each sentence's start as a step from the one before.
    """
    text, starts = layout["text"].replace("\r", " ").replace("\0", " "), layout["sentences"]

    def block(edges: list[int]) -> dict[str, Any]:
        start, end = edges[0], edges[-1]
        own = starts[bisect_left(starts, start) : bisect_left(starts, end)]
        return {
            "start": start,
            "end": end,
            "text": "\0".join([text[a:b] for a, b in pairwise(edges)]),
            "sentences": json.encode(list(map(sub, own, [start, *own], strict=False)))[1:-1]
            .decode()
            .replace(",", " "),
            "seals": [seal for seal in layout["seals"] if start <= seal[0] < end],
        }

    return [[block(edges) for edges in segment] for segment in layout["segments"]]
