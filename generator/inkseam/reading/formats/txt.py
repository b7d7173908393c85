"""Plain text, exactly as decoded, so that offsets into it are offsets into the user's file."""

import chardet

from inkseam.reading.formats import Extract
from inkseam.reading.limits import Unreadable


def extract(data: bytes) -> Extract:
    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
    if found["encoding"] is None:
        raise Unreadable(f"it is not text but {found['mime_type']}; correct its suffix, or save it as UTF-8")
    return Extract(data.decode(found["encoding"], "replace"), found["encoding"])
