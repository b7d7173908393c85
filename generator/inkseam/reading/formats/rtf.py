"""Rich Text Format, by striprtf."""

import re

from striprtf.striprtf import rtf_to_text

from inkseam.reading.formats import Extract
from inkseam.reading.formats.markup import LINE, PARAGRAPH, tidy
from inkseam.reading.limits import DAMAGED, Unreadable

# Control words that striprtf would read otherwise than Word shows them, and what it is given in their place.
_REWRITTEN = {
    **dict.fromkeys(("par", "cell", "nestcell", "row", "sect", "page", "\n", "\r"), PARAGRAPH),
    **dict.fromkeys(("deleted", "v", "pntext", "listtext"), r"\*"),  # skips the rest of the group
    "line": LINE,
}
_CONTROL = re.compile(
    r"\\(?:\\|([\r\n])|(par|cell|nestcell|row|sect|page|line|deleted|v|pntext|listtext)(?![a-z0-9]) ?)"
)
_LEFT_OUT = {
    r"\atnid": "comments",
    r"\footnote": "notes",
    r"{\header": "running heads and page numbers",
    r"{\footer": "running heads and page numbers",
    r"\deleted": "tracked deletions",
}


def extract(data: bytes) -> Extract:
    source = data.decode("cp1252", "replace").strip("\0 \t\r\n")  # the format itself is ASCII
    if not (source.startswith(r"{\rtf") and source.endswith("}")):
        raise Unreadable(DAMAGED)
    left_out = sorted({what for control, what in _LEFT_OUT.items() if control in source})
    source = _CONTROL.sub(lambda control: _REWRITTEN.get(control[1] or control[2], control[0]), source)
    # striprtf appends a link's address to its text, unless it fails to see the link.
    source = re.sub(r"(?i)HYPERLINK(?=\s+[\"\\])", "", source)
    text = rtf_to_text(source, errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # \u counts UTF-16 units
    return Extract(tidy(text), left_out=tuple(left_out))
