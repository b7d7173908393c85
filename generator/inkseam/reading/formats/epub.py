"""EPUB books: the pages of the spine, in reading order."""

import posixpath
from urllib.parse import unquote

from inkseam.reading.formats import Extract, html
from inkseam.reading.formats.archive import Archive
from inkseam.reading.formats.markup import Element, plain
from inkseam.reading.limits import DAMAGED, ENCRYPTED, Unreadable

_ENCRYPTION = "META-INF/encryption.xml"


def extract(data: bytes) -> Extract:
    archive = Archive(data)
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    if rootfile is None:
        raise Unreadable(DAMAGED)
    package_name = rootfile.get("full-path", "")
    package = archive.xml(package_name)
    names = _spine(package, posixpath.dirname(package_name))
    # Many books list only their fonts here, and can be read.
    locked = archive.xml(_ENCRYPTION).iter("{*}CipherReference") if _ENCRYPTION in archive.names else ()
    if {unquote(reference.get("URI", "")) for reference in locked}.intersection(names):
        raise Unreadable(ENCRYPTED)
    pages = [html.extract(page) for page in archive.read(names)]
    return Extract(
        "\n\n".join(page.text for page in pages if page.text),
        left_out=tuple(sorted({what for page in pages for what in page.left_out})),
        title=plain(package.find("{*}metadata//{*}title")),
    )


def _spine(package: Element, folder: str) -> list[str]:
    """The names of the pages that are read in turn, without the cover and the table of contents."""
    apparatus = {
        reference.get("href")
        for reference in package.iterfind("{*}guide/{*}reference")
        if reference.get("type") in ("cover", "toc", "title-page", "copyright-page")
    }
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
        if item.get("href") not in apparatus
    }
    order = [
        entry.get("idref") for entry in package.iterfind("{*}spine/{*}itemref") if entry.get("linear") != "no"
    ]
    return list(dict.fromkeys(pages[key] for key in order if key in pages))
