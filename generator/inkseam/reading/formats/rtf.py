"""Rich Text Format, by striprtf."""

import re

from striprtf.striprtf import remove_pict_groups, rtf_to_text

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
    try:
        return _extract(data)
    except (ValueError, TypeError, LookupError, OverflowError):  # striprtf has no error of its own
        raise Unreadable(DAMAGED) from None


def _extract(data: bytes) -> Extract:
    source = data.decode("latin-1").strip("\0 \t\r\n")
    if not (source.startswith(r"{\rtf") and source.endswith("}")):
        raise Unreadable(DAMAGED)
    left_out = sorted({what for control, what in _LEFT_OUT.items() if control in source})
    # A byte above 127 stands for its escape, and so follows the document's code page.
    source = re.sub("[\x80-\xff]", lambda byte: rf"\'{ord(byte[0]):x}", remove_pict_groups(source))
    source = _CONTROL.sub(lambda control: _REWRITTEN.get(control[1] or control[2], control[0]), source)
    # striprtf appends a link's address to its text, unless it fails to see the link.
    source = re.sub(r"(?i)HYPERLINK(?=\s+[\"\\])", "", source)
    text = rtf_to_text(source, errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # \u counts UTF-16 units
    return Extract(tidy(text), left_out=tuple(left_out))
