"""Bytes to running text. Each format is a module with `extract(data) -> Extract`, imported when first met."""

from dataclasses import dataclass
from importlib import import_module

from inkseam.reading.limits import Unreadable

FORMATS = {
    **{name: name for name in ("txt", "md", "docx", "odt", "rtf", "html", "epub", "pdf", "tei")},
    **{"text": "txt", "markdown": "md", "docm": "docx", "htm": "html", "xhtml": "html", "xml": "tei"},
}
TO_CONVERT = {
    "doc": "save it as .docx in Word, or run: soffice --headless --convert-to docx FILE",
    **dict.fromkeys(("wpd", "wps", "sxw", "fodt"), "open it in LibreOffice and save it as .odt"),
    **dict.fromkeys(("mobi", "azw", "azw3", "fb2"), "convert it to .epub, for example with Calibre"),
    **dict.fromkeys(("tex", "rst"), "convert it with: pandoc FILE -o FILE.docx"),
    "pages": "export it from Pages as .docx",
    "gdoc": "download it from Google Docs as .docx",
}


@dataclass(frozen=True)
class Extract:
    """A file's running text, and what the file says about itself."""

    text: str
    encoding: str | None = None
    left_out: tuple[str, ...] = ()
    title: str = ""
    author: str = ""


def suffix_of(name: str) -> str:
    stem, _, suffix = name.rpartition("/")[2].rpartition(".")
    return suffix.lower() if stem and " " not in suffix else ""  # `Dr. Who` has none


def format_of(name: str, data: bytes) -> str:
    suffix = suffix_of(name)
    if data.startswith(b"{\\rtf"):  # TextEdit and old word processors save it under any suffix
        return "rtf"
    if suffix in TO_CONVERT:
        raise Unreadable(f".{suffix} files cannot be read; {TO_CONVERT[suffix]}")
    return FORMATS.get(suffix, "txt")


def extract(data: bytes, format: str) -> Extract:
    return import_module(f"{__name__}.{format}").extract(data)
