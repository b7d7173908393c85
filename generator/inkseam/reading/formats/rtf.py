"""Rich Text Format, as it reads with every tracked change accepted."""

import codecs
import re
from collections import defaultdict
from dataclasses import dataclass

from inkseam.decoding import encoding_of
from inkseam.reading import limits, reasons
from inkseam.reading.formats import Extract
from inkseam.reading.formats.sorter import LINE, PARAGRAPH, UNSAID, Sorter, heading
from inkseam.reading.limits import DAMAGED, TOO_DEEP, Unreadable

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|([{}])|((?:[^\\{}]+|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|\\(.)", re.DOTALL
)
_ESCAPE = re.compile(rb"\\(?:'(..)|(.))")
_CHARACTERS = {
    **dict.fromkeys((b"tab", b"emspace", b"enspace", b"qmspace", b"~"), " "),
    **{
        b"line": LINE,
        b"page": LINE,
        b"column": LINE,
        b"_": "-",
        b"emdash": "—",
        b"endash": "–",
        b"bullet": "•",
    },
    **{
        b"lquote": "‘",
        b"rquote": "’",
        b"ldblquote": "“",
        b"rdblquote": "”",
        b"zwj": "\u200d",
        b"zwnj": "\u200c",
    },
}
_ENDS = {b"par", b"cell", b"nestcell", b"row", b"sect", b"\n", b"\r"}
# Where a group's text goes, if not to the body. Ours are these four, and the reasons.
_BOX, _CODE, _STYLES, _HOLDER = "box", "code", "styles", "holder"
_MARKUP = (
    b"fonttbl colortbl info pict pn pntext listtext listtable listoverridetable revtbl filetbl sp shprslt "
    b"nonshppict nonesttables objdata ftnsep ftnsepc aftnsep aftnsepc atnid atnauthor"
)
_HEADS = b"header headerl headerr headerf footer footerl footerr footerf"
_DESTINATIONS = {
    **dict.fromkeys(_MARKUP.split(), UNSAID),
    **dict.fromkeys(_HEADS.split(), reasons.HEADS),
    **dict.fromkeys((b"shptxt", b"dptxbxtext"), _BOX),
    **dict.fromkeys((b"shpinst", b"do", b"upr"), _HOLDER),  # these have text only in a group further in
    **{b"footnote": reasons.NOTES, b"annotation": reasons.COMMENTS, b"mmath": reasons.FIGURES},
    **{b"xe": reasons.INDEX, b"tc": reasons.CONTENTS, b"fldinst": _CODE, b"stylesheet": _STYLES, b"ud": None},
}
_FIELDS = {"TOC": reasons.CONTENTS, "TOA": reasons.CONTENTS, "INDEX": reasons.INDEX}
_DEFAULT_PAGES = {b"mac": 10000, b"pc": 437, b"pca": 850}
# Each of a font's character sets, and its code page.
_CHARSETS = {0: 1252, 77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254}
_CHARSETS |= {163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}
_CHARSETS |= {78: 932, 79: 949, 80: 936, 81: 950, 85: 10006, 86: 10081, 88: 10029, 89: 10007}
_MAC = {
    10000: "roman",
    10006: "greek",
    10007: "cyrillic",
    10029: "latin2",
    10079: "iceland",
    10081: "turkish",
}


@dataclass
class _Group:
    """The settings that end with a group's closing brace."""

    destination: str | None = None
    hidden: bool = False
    deleted: bool = False
    font: int | None = None
    fallback: int = 1  # characters that follow a Unicode one, for older programs
    style: int = 0
    level: int = 0
    drop_capital: bool = False


def extract(data: bytes) -> Extract:
    data = data.removeprefix(codecs.BOM_UTF8).strip(b"\0 \t\r\n")
    if not (data.startswith(rb"{\rtf") and data.endswith(b"}")):
        raise Unreadable(DAMAGED)
    if not data.isascii() and rb"\bin" not in data and encoding_of(data) == "utf-8":  # as scripts write it
        data = re.sub(r"[^\0-\x7f]+", _escaped, data.decode(errors="replace")).encode()
    reader = _Reader()
    reader.read(data)
    sorter = reader.sorter
    # \u counts UTF-16 units.
    sorter.body = ["".join(sorter.body).encode("utf-16", "surrogatepass").decode("utf-16", "replace")]
    return sorter.extract()


def _escaped(letters: re.Match[str]) -> str:
    units = memoryview(letters[0].encode("utf-16")).cast("H")[1:]
    return r"{\uc0" + "".join(rf"\u{unit}" for unit in units) + "}"


class _Reader:
    def __init__(self) -> None:
        self.sorter, self.group = Sorter(), _Group()
        self.page, self.default_font, self.pages = 1252, 0, dict[int | None, int]()
        self.levels = defaultdict[int, int](int)  # of each style
        self.hiding: set[int] = set()  # styles
        self.boxes: list[str] = []  # they wait for the end of their paragraph
        self.code = ""  # of the latest field
        self.to_skip = 0

    def read(self, data: bytes) -> None:
        outer: list[_Group] = []
        at, optional = 0, False
        while token := _TOKEN.match(data, at):
            word, number, brace, text, symbol = token.groups()
            at = token.end()
            if brace == b"{":
                if len(outer) >= limits.XML_DEPTH:
                    raise Unreadable(TOO_DEEP)
                outer.append(self.group)
                self.group, self.to_skip = _Group(**vars(self.group)), 0
            elif brace:
                if len(outer) == 1:  # some programs close the document early, and write on
                    self._end_paragraph()
                self.group, self.to_skip = outer.pop() if outer else self.group, 0
            elif text:
                self._text(text)
            elif word == b"bin":
                at += max(0, int(number or 0))
            elif symbol == b"*":
                optional = True
            elif self.to_skip:
                self.to_skip -= 1
            else:
                if word in _DESTINATIONS or (optional and word != b"cs"):
                    self._enter(word)
                self._control(word or symbol, int(number) if number else None)
                optional = False
        if outer:
            raise Unreadable(DAMAGED)
        self._end_paragraph()

    def _enter(self, word: bytes) -> None:
        """A destination that is marked as optional and is not known holds no text."""
        new, old = _DESTINATIONS.get(word, UNSAID), self.group.destination
        if new == _BOX and (self.group.hidden or self.group.deleted):  # the box's own text starts afresh
            new = reasons.DELETED if self.group.deleted else reasons.HIDDEN
        if old in (None, _BOX, _HOLDER) or (new in (UNSAID, _CODE) and old != UNSAID):
            self.group.destination = new
            self.boxes += [PARAGRAPH] * (new == _BOX)

    def _control(self, word: bytes, number: int | None) -> None:
        group = self.group
        if word in _ENDS:
            self._end_paragraph()
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == b"u" and number is not None:
            self._write(chr(number % 0x10000))
            self.to_skip = group.fallback
        elif word == b"f":
            group.font = number
        elif word == b"plain":
            group.hidden, group.deleted, group.font = False, False, None
        elif word == b"pard":
            group.style, group.level, group.drop_capital = 0, 0, False
        elif word == b"v":
            group.hidden = number != 0
        elif word == b"deleted":
            group.deleted = number != 0
        elif word == b"field":
            self.code = ""
        elif word == b"fldrslt" and group.destination is None:
            group.destination = _FIELDS.get("".join(self.code.upper().split()[:1]))
        elif word in _DEFAULT_PAGES:
            self.page = _DEFAULT_PAGES[word]
        elif number is not None:
            self._set(word, number)

    def _set(self, word: bytes, number: int) -> None:
        group = self.group
        match word:
            case b"uc":
                group.fallback = max(0, number)
            case b"s" | b"cs":
                group.style, group.level = number, self.levels[number] if word == b"s" else group.level
                group.hidden |= number in self.hiding
            case b"outlinelevel":
                group.level = number + 1 if 0 <= number < 9 else 0
            case b"dropcapli":
                group.drop_capital = number > 0
            case b"ansicpg":
                self.page = number
            case b"deff":
                self.default_font = number
            case b"cpg":
                self.pages[group.font] = number
            case b"fcharset" if number in _CHARSETS:
                self.pages[group.font] = _CHARSETS[number]

    def _text(self, raw: bytes) -> None:
        if self.group.destination in (UNSAID, _HOLDER):
            return
        raw = raw.translate(None, b"\r\n")
        if b"\\" in raw:
            raw = _ESCAPE.sub(lambda escape: escape[2] or bytes([int(escape[1], 16)]), raw)
        raw, self.to_skip = raw[self.to_skip :], max(0, self.to_skip - len(raw))
        if raw.isascii():
            self._write(raw.decode())
            return
        page = self.pages.get(self.default_font if self.group.font is None else self.group.font, self.page)
        try:
            self._write(raw.decode(f"mac_{_MAC[page]}" if page in _MAC else f"cp{page or 1252}", "replace"))
        except LookupError:
            raise Unreadable(f"it is in code page {page}, which is not known; save it as .docx") from None

    def _write(self, text: str) -> None:
        group = self.group
        if group.destination == _CODE:
            self.code = (self.code + text)[:100]
        elif group.destination == _STYLES:
            named = re.match(r"\s*heading ([1-9])", text, re.IGNORECASE)
            self.levels[group.style] = int(named[1]) if named else group.level
            if group.hidden:
                self.hiding.add(group.style)
        elif group.destination not in (None, _BOX):
            self.sorter.aside[UNSAID if group.destination == _HOLDER else group.destination].append(text)
        elif group.hidden or group.deleted:
            self.sorter.aside[reasons.DELETED if group.deleted else reasons.HIDDEN].append(text)
        else:
            self._leave_aside()
            marked = heading(group.level) + text if group.level and text.strip() else text
            (self.boxes if group.destination else self.sorter.body).append(marked)

    def _leave_aside(self) -> None:
        """Keep the last words set aside apart from the next."""
        for pieces in self.sorter.aside.values():
            if pieces[-1] != PARAGRAPH:
                pieces.append(PARAGRAPH)

    def _end_paragraph(self) -> None:
        group = self.group
        self._leave_aside()
        if group.deleted or group.drop_capital:
            return
        if group.destination == _BOX:
            self.boxes.append(PARAGRAPH)
        elif group.destination in (None, *_FIELDS.values()):
            self.sorter.body += PARAGRAPH, *self.boxes, PARAGRAPH
            self.boxes = []
