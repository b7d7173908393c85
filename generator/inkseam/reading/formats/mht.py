"""A web page saved with its pictures in one file, the usual form of a part that a Word document imports."""

from email import message_from_bytes

from inkseam.reading.formats import Extract, eml, html
from inkseam.reading.formats.sorter import Sorter
from inkseam.reading.limits import DAMAGED, Unreadable


def extract(data: bytes) -> Extract:
    for part in message_from_bytes(eml.with_line_feeds(data)).walk():
        if part.get_content_type() == "text/html":
            return html.from_source(eml.content(part), Sorter())
    raise Unreadable(DAMAGED)
