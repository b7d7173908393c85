"""Records to the files of a site. A file is made only when asked for, so that listing them all is cheap."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from inkseam.output import File
from inkseam.rendering import exports
from inkseam.rendering.marks import published_marks
from inkseam.rendering.notes import read_notes
from inkseam.rendering.owner import files_under
from inkseam.rendering.packing import packed, script
from inkseam.rendering.pages import Pages
from inkseam.resources import resource

OVERRIDES = "_templates"
STATIC = "static/"
PLOTLY = "static/plotly.min.js"
SHOWING_ALL_MARKS = ("index.html", "documents.html", "review.html")


def render(records: Mapping[str, Any], corpus_folder: Path | None) -> Iterator[File]:
    site, contents = records["site"], records["contents"]
    notes = read_notes(corpus_folder, contents)
    marks = published_marks(corpus_folder, records)
    overrides = files_under(corpus_folder, OVERRIDES)
    templates = {name: file for name, file in overrides.items() if not name.startswith(STATIC)}

    pages = Pages(records, notes, marks, templates)
    on_every_page = repr((notes.pages, {name: _digest(file) for name, file in templates.items()}))
    files = []
    for address, template, context in pages:
        shown = marks if address in SHOWING_ALL_MARKS else marks.get(address)
        note = address in notes.on and (notes.on[address], notes.addresses)
        files.append(
            File(address, partial(pages.make, address, template, context), f"{on_every_page}{note}{shown}")
        )
    yield from packed(files) if site["packed"] else files

    every_mark = [mark for found in marks.values() for mark in found]
    yield File("results.json", partial(exports.results, records, every_mark), repr(every_mark))
    for name in contents["data"]:
        yield File(f"data/{name}.js", partial(_script, records, name, site["packed"]))
    for language in site["languages"]:
        for name in exports.DOWNLOADS if language["views"] else ():
            yield File(
                f"downloads/{name.format(language['suffix'])}", partial(_download, records, language, name)
            )

    ours = {STATIC + file.name: file for file in sorted((resource("templates") / STATIC).rglob("*.*"))}
    theirs = {name: file for name, file in overrides.items() if name.startswith(STATIC)} | notes.pictures
    for address, file in (ours | theirs).items():
        yield File(address, file.read_bytes, _digest(file) if address in theirs else "")
    if PLOTLY not in theirs:
        yield File(PLOTLY, _plotly)
    yield File(".nojekyll", bytes)  # or GitHub Pages would drop files whose names start with an underscore


def _script(records: Mapping[str, Any], name: str, deflated: bool) -> bytes:
    return script(name, records[f"data/{name}"], deflated)


def _download(records: Mapping[str, Any], language: Mapping[str, Any], name: str) -> bytes:
    return exports.DOWNLOADS[name](records[f"tables/{language['code']}"]).encode()


def _plotly() -> bytes:
    """With a hint that has Chromium compile it in the background, so that the page answers meanwhile."""
    package = find_spec("plotly")
    assert package and package.origin
    script = Path(package.origin).with_name("package_data") / "plotly.min.js"
    return b"//# allFunctionsCalledOnLoad\n" + script.read_bytes()


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
