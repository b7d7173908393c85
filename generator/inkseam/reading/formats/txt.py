"""Plain text, exactly as decoded, so that offsets into it are offsets into the user's file."""

from inkseam.decoding import encoding_of
from inkseam.reading.formats import Extract
from inkseam.reading.limits import Unreadable


def extract(data: bytes) -> Extract:
    if not (encoding := encoding_of(data)):
        raise Unreadable("it is not text; correct its suffix, or save it as UTF-8")
    text = data.decode(encoding, "replace")
    return Extract(text, "ASCII" if text.isascii() and len(text) == len(data) else encoding)
