"""OpenDocument text, as it reads with every tracked change accepted."""

from inkseam.reading.formats import Extract
from inkseam.reading.formats.archive import Archive
from inkseam.reading.formats.markup import LINE, PARAGRAPH, UNSAID, flow
from inkseam.reading.limits import DAMAGED, ENCRYPTED, Unreadable

_MARKS = {"p": PARAGRAPH, "h": PARAGRAPH, "line-break": LINE, "s": " ", "tab": " "}
_OMITTED = {
    **dict.fromkeys(("desc", "binary-data", "ruby-text", "number", "object", "forms"), UNSAID),
    "tracked-changes": "tracked deletions",  # deleted text is kept there, and inserted text in its place
    "annotation": "comments",
    "note": "notes",
    "table-of-content": "table of contents",
}
_MANIFEST = "META-INF/manifest.xml"


def extract(data: bytes) -> Extract:
    archive = Archive(data)
    if _MANIFEST in archive.names and archive.xml(_MANIFEST).find(".//{*}encryption-data") is not None:
        raise Unreadable(ENCRYPTED)
    body = archive.xml("content.xml").find("{*}body/{*}text")
    if body is None:
        raise Unreadable(DAMAGED)
    for title in body.findall(".//{*}frame/{*}title"):  # a picture's alternative text
        title.text = None
    text, left_out = flow(body, _MARKS, lambda _, name: _OMITTED.get(name))
    return Extract(text, left_out=left_out)
