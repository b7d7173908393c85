"""Bytes to running text. Each format is a module with `extract(data)`, imported when first met."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Literal, overload

from inkseam.reading.limits import Unreadable

if TYPE_CHECKING:  # listing a folder must not load numpy
    from inkseam.reading.document import Notice
    from inkseam.reading.headings import Heading

FORMATS = {
    **{
        name: name
        for name in ("txt", "md", "docx", "odt", "rtf", "html", "epub", "pdf", "tei", "eml", "mbox")
    },
    **{"text": "txt", "markdown": "md", "docm": "docx", "htm": "html", "xhtml": "html", "xml": "tei"},
    "mbx": "mbox",
}
TO_CONVERT = {
    "doc": "save it as .docx in Word, or run: soffice --headless --convert-to docx FILE",
    **dict.fromkeys(("wpd", "wps", "sxw", "fodt"), "open it in LibreOffice and save it as .odt"),
    **dict.fromkeys(("mobi", "azw", "azw3", "fb2"), "convert it to .epub, for example with Calibre"),
    **dict.fromkeys(("tex", "rst"), "convert it with: pandoc FILE -o FILE.docx"),
    **dict.fromkeys(("msg", "pst", "ost", "emlx"), "export the mail as .eml files or as .mbox"),
    "pages": "export it from Pages as .docx",
    "gdoc": "download it from Google Docs as .docx",
}

MBOX_SEPARATOR = rb"From [^\r\n]{0,300}\d\d:\d\d[^\r\n]{0,40}\r?\n(?=[!-9;-~]+:)"


@dataclass(frozen=True)
class Extract:
    """A file's running text, and what the file says about itself."""

    text: str
    encoding: str | None = None
    set_aside: Mapping[str, int] = field(default_factory=dict)  # words, by their `reasons`
    title: str = ""
    author: str = ""
    metadata: Mapping[str, str] = field(default_factory=dict)
    headings: tuple[Heading, ...] = ()
    notices: tuple[Notice, ...] = ()  # each message goes on from the file's name


type Several = list[Extract | Unreadable]  # the texts of a mailbox or a TEI corpus


def suffix_of(name: str) -> str:
    stem, _, suffix = name.rpartition("/")[2].rpartition(".")
    return suffix.lower() if stem and " " not in suffix else ""  # `Dr. Who` has none


def is_mailbox(head: bytes) -> bool:
    """Whether a file opens as an mbox does. Mail programs give theirs no suffix, and list archives `.txt`."""
    return bool(re.match(MBOX_SEPARATOR, head))


def format_of(name: str, data: bytes) -> str:
    suffix = suffix_of(name)
    if data.startswith(b"{\\rtf"):  # TextEdit and old word processors save it under any suffix
        return "rtf"
    if FORMATS.get(suffix, "txt") == "txt" and is_mailbox(data):
        return "mbox"
    if suffix in TO_CONVERT:
        raise Unreadable(f".{suffix} files cannot be read; {TO_CONVERT[suffix]}")
    return FORMATS.get(suffix, "txt")


@overload
def extract(data: bytes, format: Literal["txt"]) -> Extract: ...
@overload
def extract(data: bytes, format: str) -> Extract | Several: ...
def extract(data: bytes, format: str) -> Extract | Several:
    try:
        return import_module(f"{__name__}.{format}").extract(data)
    except RecursionError:
        raise Unreadable("its parts nest too deeply; save it as plain text") from None
