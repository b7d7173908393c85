"""The lines of an e-mail that are not its sender's own: quotations, forwarded text and signatures.

The wordings are model-written, in English, German, French, Spanish, Italian, Dutch, Polish and Russian.
"""

import re

from inkseam.reading.formats.sorter import LINE, PARAGRAPH, Sorter
from inkseam.reading.reasons import ATTACHMENTS, FORWARDED, QUOTED, SIGNATURE

SIGNATURE_LINES = 12  # at most, where no `-- ` opens it
LONGEST = 400  # characters of a line that a mail program wrote

_QUOTE = re.compile(r"\s{0,8}>|\| |\s{0,4}[A-Z]\w{0,9}> ")
_WROTE = re.compile(
    r"(?i)\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|napisała?|pisze|писала?|пишет)\b.*:$"
)
_STAMP = re.compile(r"\d:\d\d|@|\d[/.-]\d+[/.-]\d")  # a time, an address or a date
_FULL_STAMP = re.compile(r"@|(?:\d{4}|\d[/.-]\d+[/.-]\d).{0,20}\d:\d\d")
_OPENS_A_STAMP = re.compile(r"(?:On|Am|Le|El|Il|Op|W dniu|At|In) ")
_ORIGINAL = re.compile(
    r"(?i)-+ ?(?:original(?: message|-?nachricht|-appointment)|reply message|ursprüngliche nachricht"
    r"|message d.origine|mensaje original|messaggio originale|oorspronkelijk bericht|wiadomość oryginalna"
    r"|исходное сообщение) ?-+"
)
_FORWARD = re.compile(
    r"(?i)(?:-+ ?|begin |anfang der |début du |inicio del |inizio )(?:forwarded (?:message|by)"
    r"|weitergeleitete|message (?:transféré|réexpédié)|mensaje reenviado|messaggio inoltrato|doorgestuurd"
    r"|przekazana|пересыла|переслан)"
)
_FORWARD_ENDS = re.compile(r"(?i)-+ ?end (?:of )?forwarded message")
_FIELD = re.compile(
    r"(?i)\*?(from|von|de|da|van|od|от|sent|date|gesendet|datum|envoyé|enviado(?: el)?|fecha|inviato|data"
    r"|verzonden|wysłano|отправлено|дата|to|an|à|para|a|aan|do|кому|cc|subject|betreff|objet|asunto|oggetto"
    r"|onderwerp|temat|тема) ?:"
)
_LABEL = re.compile(r"\*?\w{1,12}(?: \w{1,12})? ?[:：]")
_RULE = re.compile(r"[-_=*]{8,}")
_DEVICE = re.compile(
    r"(?i)(?:sent (?:from|with|via|using)|get|gesendet (?:von|mit)|von meinem|envoyé (?:de|depuis)"
    r"|enviado desde|inviato da) .{0,20}\b(?:iphone|ipad|android|blackberry|samsung|galaxy|outlook for"
    r"|(?:yahoo|proton) ?mail|mail for|smartphone)[^.!?]{0,40}\.?"
)
_NOTICE = re.compile(
    r"(?i)(?=.*\b(?:e-?mail|message|communication|nachricht)\b)(?=.*(?:confidential|privileged|vertraulich))"
    r".*(?:intended (?:only|solely|recipient|for the)|in error|irrtümlich)"
    r"|\S+ mailing list\b.{0,80}@|to unsubscribe\b|you received this message because"
)
_FAREWELL = re.compile(
    r"(?i)(?:(?:with )?(?:best|kind|kindest|warm|many|all the) )?(?:regards|wishes|thanks|thank you|best"
    r"|cheers|love|(?:yours )?(?:sincerely|truly|faithfully)|yours|(?:\w+ ){0,2}gr[üu](?:ß|ss)(?:en?)?"
    r"|(?:bien )?cordialement|saludos|un saludo|(?:cordiali )?saluti|(?:met vriendelijke )?groet(?:en)?"
    r"|pozdrawiam|с уважением)[,.!]?"
)
_POSTSCRIPT = re.compile(r"(?i)p\.? ?p?\.?s\b")
_PICTURE = re.compile(r"\[(?:cid|image):[^\]]{0,200}\]")

Verdicts = list[str | None]  # for each line, the reason to set it aside


def unflowed(text: str, delete_spaces: bool) -> str:
    """Lines that the sender's program wrapped, and marked so with a space at their end, made whole."""
    pieces = []
    lines = text.split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        soft = line.endswith(" ") and line != "-- " and following and ">" not in (line[0], following[0])
        pieces.append(line.removeprefix(" ")[: -1 if delete_spaces else None] if soft else f"{line}\n")
    return "".join(pieces)


def sort(text: str, sender: str, forwarding: bool, into: Sorter) -> None:
    """`sender` is a name, and `forwarding` says that the subject calls the message a forwarded one."""
    if _PICTURE.search(text):
        into.amounts[ATTACHMENTS] += 0
    raw = _PICTURE.sub("", text).split("\n")
    filled = [at for at, line in enumerate(raw) if line and not line.isspace()]
    lines = [raw[at].strip() for at in filled]
    opens = [at == 0 or not raw[at - 1].strip() for at in filled]  # a paragraph
    verdicts = _quotations(lines, opens, FORWARDED if forwarding else QUOTED)
    _signatures(lines, opens, [raw[at] == "-- " for at in filled], sender, verdicts)
    for line, opening, reason, before in zip(lines, opens, verdicts, [None, *verdicts], strict=False):
        (into.aside[reason] if reason else into.body).append(
            (PARAGRAPH if opening or before else LINE) + line
        )


def _quotations(lines: list[str], opens: list[bool], usual: str) -> Verdicts:
    marked = [bool(_QUOTE.match(line)) for line in lines]
    verdicts: Verdicts = [usual if mark else None for mark in marked]
    rest = None  # the reason for all that follows, where the other's text has no marks
    for at, line in enumerate(lines):
        if rest:
            verdicts[at], rest = rest, None if _FORWARD_ENDS.match(line) else rest
        elif marked[at] or len(line) > LONGEST:
            continue
        elif found := _introduction(lines, opens, marked, at):
            first, reason = found[0], found[1] or usual
            end = next((later for later in range(at + 1, len(lines)) if not marked[later]), len(lines))
            verdicts[first:end] = [reason] * (end - first)
            rest = None if end > at + 1 else reason
        elif _is_overflow(lines, opens, marked, at):
            verdicts[at] = usual
    return verdicts


def _is_overflow(lines: list[str], opens: list[bool], marked: list[bool], at: int) -> bool:
    """Whether this is the end of a quoted line that was wrapped a second time, and so lost its mark."""
    enclosed = 0 < at < len(lines) - 1 and marked[at - 1] and marked[at + 1] and not any(opens[at : at + 2])
    return enclosed and len(lines[at - 1]) > 60 and len(lines[at]) < 25 and not lines[at][0].isupper()


def _introduction(lines: list[str], opens: list[bool], marked: list[bool], at: int) -> tuple[int, str] | None:
    """If line `at` introduces another's text: where that starts, and the reason if it shows one."""
    line, before = lines[at], lines[at - 1][:LONGEST] if at and not marked[at - 1] else ""
    if _FORWARD.match(line):
        return at, FORWARDED
    if _ORIGINAL.match(line):
        return at, ""
    if line.endswith((":", "：")):
        wrapped = not opens[at] and bool(_OPENS_A_STAMP.match(before) and _STAMP.search(before))
        stamped, wrote = wrapped or _STAMP.search(line), _WROTE.search(line)
        if any(marked[at + 1 : at + 2]):
            if (wrote and len(line.split()) < 6) or (stamped and (wrote or "@" in line or line[0].isdigit())):
                return at - wrapped, ""
        elif wrote and _FULL_STAMP.search(f"{before * wrapped} {line}"):
            return at - wrapped, ""
    if _FIELD.match(line):
        fields = {found[1].lower() for other in lines[at : at + 8] if (found := _FIELD.match(other))}
        if len(fields) > 2:
            first = at - bool(_RULE.fullmatch(before))
            if line.lower().startswith("to"):  # Lotus Notes puts the sender and the time above, unlabelled
                first -= bool(re.search(r"\d/\d+/\d+ \d+:\d\d", before))
                first -= 0 < first < at and not opens[first] and len(lines[first - 1]) < 60
            return first, ""
    ruled = before.startswith(("-----", "_____"))
    if (ruled or "@" in line) and _is_header_block(lines[at : at + 4]):
        return at - ruled, ""
    return None


def _is_header_block(lines: list[str]) -> bool:
    """In any language: the sender, the time, the recipient and the subject, each after its label."""
    return len(lines) == 4 and all(map(_LABEL.match, lines)) and bool(_FULL_STAMP.search(lines[1][:LONGEST]))


def _signatures(
    lines: list[str], opens: list[bool], dashes: list[bool], sender: str, verdicts: Verdicts
) -> None:
    """Each stretch of the sender's own lines may end in one."""
    start = 0
    for end, reason in enumerate([*verdicts, QUOTED]):
        if reason:
            if start < end:
                own = slice(start, end)
                signed = _signed(lines[own], opens[own], dashes[own], sender)
                verdicts[own] = [SIGNATURE if sign else None for sign in signed]
            start = end + 1


def _signed(lines: list[str], opens: list[bool], dashes: list[bool], sender: str) -> list[bool]:
    end = len(lines)
    for at in reversed(range(end)):
        near = end - at <= SIGNATURE_LINES
        if (
            dashes[at]
            or lines[at] == "-----BEGIN PGP SIGNATURE-----"
            or (near and lines[at] == "--" and all(len(line) < 100 for line in lines[at:end]))
            or (near and (opens[at] or _RULE.fullmatch(lines[at - 1])) and _is_notice(lines, opens, at, end))
            or (at == end - 1 and (_RULE.fullmatch(lines[at]) or _DEVICE.fullmatch(lines[at])))
        ):
            end = at
    postscript = next((at for at in range(1, end) if _POSTSCRIPT.match(lines[at])), end)
    name = _name_line(lines[:postscript], sender)
    armour = 2 if lines[0].startswith("-----BEGIN PGP SIGNED") else 0
    return [at < armour or name <= at < postscript or at >= end for at in range(len(lines))]


def _is_notice(lines: list[str], opens: list[bool], at: int, end: int) -> bool:
    """Whether a firm's disclaimer or a list's footer starts here."""
    last = next((later for later in range(at + 1, end) if opens[later]), end)
    return at > 0 and bool(_NOTICE.match(" ".join(lines[at:last])[: 3 * LONGEST]))


def _name_line(lines: list[str], sender: str) -> int:
    """Where the sender signs, above short lines such as a title. The farewell is the writer's own."""
    names, found = set(re.findall(r"\w+", sender.lower())), len(lines)
    for at in range(len(lines) - 1, max(0, len(lines) - SIGNATURE_LINES - 1), -1):
        line = lines[at]
        words = re.findall(r"[^\W\d]+", line[:LONGEST])
        if len(line) > 100 or (
            len(words) > 2 and line[-1] in ".?!" and words[-1].islower() and "." not in line[:-1]
        ):
            break
        own = (
            bool(words)
            and len(words) <= 4
            and names >= {word.lower() for word in words if len(word) > 1} != set()
        )
        after_farewell = (
            _FAREWELL.fullmatch(lines[at - 1]) and len(words) <= 4 and line.lstrip("-– ")[:1].isupper()
        )
        if own or (after_farewell and line[-1] not in "?!" and all(word[0].isupper() for word in words[-1:])):
            found = at
    return found
