"""An e-mail: what its sender wrote, with the sender's address as its author."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email import errors, message_from_bytes, policy
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime

from inkseam.reading import reasons
from inkseam.reading.formats import Extract, html, is_mailbox, replies, txt
from inkseam.reading.formats.markup import Element, flow
from inkseam.reading.formats.sorter import Sorter, collapsed
from inkseam.reading.limits import Unreadable

DEEPEST = 50  # parts within parts
_DAMAGED = "it is a damaged message ({}); export it again"
_ENCRYPTED = "it is an encrypted message; decrypt it in a mail program and export it again"
_TOO_DEEP = f"its parts nest beyond the limit of {DEEPEST} levels; save its text apart"
_BROKEN_PARTS = (errors.StartBoundaryNotFoundDefect, errors.NoBoundaryInMultipartDefect)
_BROKEN_TEXT = (errors.InvalidBase64CharactersDefect, errors.InvalidBase64LengthDefect)
_PREFIXES = re.compile(
    r"(?i)(?:\s*(?:(?:re|fwd?|aw|wg|tr|sv|vs|odp|rv|antw)(?:\[\d+\])? ?:|\[[^\]]{1,40}\]))*\s*"
)
_FORWARDING = re.compile(r"(?i)(?:\[[^\]]{1,40}\] )?(?:fwd?|wg|tr|rv) ?:")
# What mail programs call their own parts of a message, as a class or an identifier.
_NAMED = {
    **dict.fromkeys(
        ("gmail_signature", "moz-signature", "signature", "applemailsignature"), reasons.SIGNATURE
    ),
    **dict.fromkeys(("protonmail_signature_block", "ms-outlook-mobile-signature"), reasons.SIGNATURE),
    **dict.fromkeys(("yahoo_quoted", "protonmail_quote"), reasons.QUOTED),
    "moz-forward-container": reasons.FORWARDED,
}


def extract(data: bytes) -> Extract:
    data = with_line_feeds(data)
    try:
        message = message_from_bytes(data.partition(b"\n")[2] if is_mailbox(data[:1000]) else data)
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    headers = {name.lower(): collapsed(value) for name, value in reversed(list(message.raw_items()))}
    if headers.keys().isdisjoint(("from", "to", "subject", "date", "content-type")):
        raise Unreadable(_DAMAGED.format("it has no headers"))
    name, address = _sender(headers)
    subject, sorter = _decoded(headers.get("subject", "")), Sorter()
    text = "\n\n".join(_texts(message, sorter))
    if "-----BEGIN PGP MESSAGE-----" in text:
        raise Unreadable(_ENCRYPTED)
    replies.sort(text, name, bool(_FORWARDING.match(subject)), sorter)
    date, thread = _date(headers.get("date", "")), _PREFIXES.sub("", subject, 1)
    metadata = {"sender": address, "name": name, "date": date, "subject": subject, "thread": thread}
    return sorter.extract(title=subject, author=address, metadata={k: v for k, v in metadata.items() if v})


def with_line_feeds(data: bytes) -> bytes:
    """From its first header on. Old Macintosh programs end lines with a carriage return alone."""
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    return data if b"\n" in data[:2000] else data.replace(b"\r", b"\n")


def _decoded(header: str) -> str:
    """The full parser would take ten times as long over every message, so it sees only what needs it."""
    plain = header.isascii() and "=?" not in header
    return header if plain else collapsed(str(policy.default.header_factory("subject", header[:2000])))


def _sender(headers: dict[str, str]) -> tuple[str, str]:
    """The name and the address."""
    stated = headers.get("from", "")
    if " via " in _decoded(stated):  # a mailing list has put its own address there
        name = _decoded(stated).partition(" via ")[0].strip("\"' ")
        others = (headers.get(key, "")[:500] for key in ("x-original-from", "x-mailfrom", "reply-to"))
        addresses = (address for other in others for _, address in getaddresses([other]))
        return name, next((_decoded(one).lower() for one in addresses if one not in stated), name)
    if "@" not in stated:
        stated = stated.replace(" at ", "@", 1)  # as in a list's public archive
    senders = [pair for pair in getaddresses([stated[:500]]) if "@" in pair[1]]
    if not senders:  # Outlook exports a colleague by name alone, and others leave a comma unquoted
        name, _, address = stated.partition("<")
        name = _decoded(name).strip('" ')
        return name, _decoded(address.rstrip(">")).lower() if "@" in address else name
    return _decoded(senders[0][0]), " and ".join(_decoded(address).lower() for _, address in senders)


def _date(header: str) -> str:
    try:
        return parsedate_to_datetime(header).isoformat()
    except ValueError, OverflowError:
        return ""


def _texts(part: Message, sorter: Sorter, depth: int = 0) -> Iterator[str]:
    """The parts that a mail program shows as the message. The others are set aside."""
    kind = part.get_content_type()
    if depth > DEEPEST:
        raise Unreadable(_TOO_DEEP)
    if kind in ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"):
        raise Unreadable(_ENCRYPTED)
    if any(isinstance(one, (*_BROKEN_PARTS, errors.CloseBoundaryNotFoundDefect)) for one in part.defects):
        raise Unreadable(_DAMAGED.format("a part of it is cut off"))
    children: list[Message] = part.get_payload() if part.is_multipart() else []  # type: ignore[assignment]
    attached = part.get_content_disposition() == "attachment" or bool(depth and part.get_filename())
    if kind.startswith("message/") or attached or not (children or kind in ("text/plain", "text/html")):
        reason = reasons.FORWARDED if kind == "message/rfc822" else reasons.ATTACHMENTS
        sorter.amounts[reason] += 0
        for inner in part.walk():
            with suppress(Unreadable):
                sorter.set_aside(reason, content(inner) if inner.get_content_type() == "text/plain" else "")
    elif kind == "multipart/alternative":
        for child in sorted(children, key=lambda one: one.get_content_type() != "text/plain"):
            if (text := "\n\n".join(_texts(child, sorter, depth + 1))).strip():
                yield text
                break
    elif children:
        for child in children:
            yield from _texts(child, sorter, depth + 1)
    elif kind == "text/html":
        yield _from_html(content(part), sorter)
    elif str(part.get_param("format", "")).lower() == "flowed":
        yield replies.unflowed(content(part), str(part.get_param("delsp", "")).lower() == "yes")
    else:
        yield content(part)


def content(part: Message) -> str:
    data = part.get_payload(decode=True)
    if any(isinstance(defect, _BROKEN_TEXT) for defect in part.defects) or not isinstance(data, bytes):
        raise Unreadable(_DAMAGED.format("its text cannot be decoded"))
    charset = part.get_content_charset("ascii")
    try:
        text = data.decode("cp1252" if charset == "iso-8859-1" else charset)  # as every mail program reads it
    except LookupError, ValueError:
        text = txt.extract(data).text
    return text.replace("\r\n", "\n")


def _from_html(source: str, sorter: Sorter) -> str:
    """As plain text, with a bare `>` for each quotation, so that its introduction is found as there."""
    root, page = html.parse(source), Sorter()
    for quotation in list(root.iter("blockquote")):
        if _omit(quotation, "blockquote") == reasons.QUOTED:
            quotation.addprevious(sign := quotation.makeelement("p"))
            sign.text = ">"
    flow(root, html.MARKUP, _omit, page)
    read = page.extract()
    sorter.amounts.update(read.set_aside)
    return read.text


def _omit(element: Element, name: str) -> str | None:
    if name == "blockquote" and not re.search(r"border: ?none", element.get("style", "")):  # else an indent
        return reasons.QUOTED
    labels = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    return next(filter(None, map(_NAMED.get, labels)), None) or html.omit(element, name)
