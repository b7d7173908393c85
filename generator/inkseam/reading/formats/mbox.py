"""A mailbox: messages one after another, each under a line that starts with `From `."""

import re
from itertools import islice, pairwise

from inkseam.reading import limits
from inkseam.reading.formats import MBOX_SEPARATOR, Extract, Several, eml, is_mailbox
from inkseam.reading.limits import Unreadable

# The standard library's `mailbox` reads only from a path, and cuts a message at any line that starts so.
_SEPARATOR = re.compile(b"\n" + MBOX_SEPARATOR)
_ESCAPED = re.compile(rb"\n>(>*From )")


def extract(data: bytes) -> Several:
    data = b"\n" + eml.with_line_feeds(data)
    if not is_mailbox(data[1:1000]):
        raise Unreadable("it does not open with a 'From ' line, as a mailbox does; export it again as mbox")
    spans = [found.span() for found in islice(_SEPARATOR.finditer(data), limits.MESSAGES + 1)]
    if len(spans) > limits.MESSAGES:
        raise Unreadable(f"it is over the limit of {limits.MESSAGES:,} messages; export fewer at a time")
    return [_message(data[start:end]) for (_, start), (end, _) in pairwise([*spans, (len(data), 0)])]


def _message(data: bytes) -> Extract | Unreadable:
    try:
        message = eml.extract(_ESCAPED.sub(rb"\n\1", data))
    except Unreadable as refusal:
        return refusal
    return message if message.author else Unreadable("it names no sender; save it apart, as an .eml file")
