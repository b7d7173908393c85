"""Data as scripts, since a page opened from a disk cannot fetch; and a large site's pages as data.

Thousands of pages about short texts mostly repeat each other. Deflated together they take a fifth of the
room, and each keeps its address as a stub that unpacks it.
"""

import base64
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import json

from inkseam.output import File

FOLDERS = ("documents/", "authors/")  # whose pages are packed
PAGES_IN_A_PACK = 50
LEVEL = 4  # of deflation; higher ones take twice the time to save a twentieth
STUB = (
    '<!doctype html><html lang="en" data-root="../"><meta charset="utf-8"><title>…</title>'
    '<script src="../static/site.js"></script><script src="../static/unpack.js" data-page="{}/{}"></script>'
    "<noscript>In a report this large, this page needs JavaScript.</noscript>"
)


def script(name: str, value: object, deflated: bool) -> bytes:
    text = json.encode(value)
    if deflated:
        text = b'inkseam.inflate("%b").json()' % base64.b64encode(zlib.compress(text, LEVEL))
    return b"inkseam.receive(%b,%b);\n" % (json.encode(name), text)


def packed(pages: Sequence[File]) -> Iterator[File]:
    yield from (page for page in pages if not page.path.startswith(FOLDERS))
    many = [page for page in pages if page.path.startswith(FOLDERS)]
    for number, first in enumerate(range(0, len(many), PAGES_IN_A_PACK)):
        name, pack = f"pages-{number}", many[first : first + PAGES_IN_A_PACK]
        makers, inputs = [page.make for page in pack], repr([page.inputs for page in pack])
        yield File(f"data/{name}.js", partial(_pack, name, makers), inputs)
        yield from (File(page.path, STUB.format(name, at).encode, page=page) for at, page in enumerate(pack))


def _pack(name: str, makers: Sequence[Callable[[], bytes]]) -> bytes:
    return script(name, [make().decode() for make in makers], deflated=True)
