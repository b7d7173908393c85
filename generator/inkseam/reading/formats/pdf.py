"""PDF: the lines of each page, by pdfium. `layout` turns them into running text."""

import re
import threading
from bisect import bisect_left
from contextlib import closing
from ctypes import c_double
from math import hypot

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from inkseam.reading.formats import Extract
from inkseam.reading.formats.layout import Line, running_text
from inkseam.reading.limits import DAMAGED, ENCRYPTED, Unreadable

_ONE_AT_A_TIME = threading.Lock()  # pdfium is not thread-safe, even across documents
_HYPHEN = "\ufffe"  # pdfium's mark for a hyphen at the end of a line, which it then runs on
_LINE = re.compile(rf"[^\s{_HYPHEN}][^\r\n{_HYPHEN}]*{_HYPHEN}?")
_STOP_IN_FRONT = re.compile(r"^([.,:;!?]+)([\u0590-\u06ff].*)")  # as a right-to-left line comes out
_SCANNED = "it has no text layer, so it is probably a scan; run OCR on it, for example with ocrmypdf"


def extract(data: bytes) -> Extract:
    with _ONE_AT_A_TIME:
        pages, pictures = _pages(data)
    if not any(pages) or pictures > 0.8 * len(pages):
        raise Unreadable(_SCANNED)
    text, left_out = running_text(pages)
    if pictures:
        left_out += (f"{pictures:,} of {len(pages):,} pages, which hold only pictures",)
    return Extract(text, left_out=left_out)


def _pages(data: bytes) -> tuple[list[list[Line]], int]:
    """The lines of each page, and how many pages have a picture and next to no text."""
    pages, pictures = [], 0
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    pages.append(_lines(text))
                    pictures += text.count_chars() < 80 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable(ENCRYPTED if locked else DAMAGED) from None
    return pages, pictures


def _lines(page: pdfium.PdfTextPage) -> list[Line]:
    text, lines = page.get_text_range(errors="replace"), []
    # pdfium counts a character above U+FFFF as two.
    pairs = [match.start() for match in re.finditer(r"[\U00010000-\U0010ffff]", text)]

    def index(at: int) -> int:
        return raw.FPDFText_GetCharIndexFromTextIndex(page, at + bisect_left(pairs, at))

    def lam_first(pair: re.Match[str]) -> str:
        """pdfium reverses the two letters of the lam-alef ligature, which share one box."""
        one_glyph = page.get_charbox(index(pair.start())) == page.get_charbox(index(pair.start() + 1))
        return pair[0][::-1] if one_glyph else pair[0]

    for match in _LINE.finditer(re.sub("[اأإآ]ل", lam_first, text)):
        line, start = match[0].rstrip(), match.start()
        ends = [page.get_charbox(index(at), loose=True) for at in (start, start + len(line) - 1)]
        left, right = min(box[0] for box in ends), max(box[2] for box in ends)
        middle = start + len(line) // 2 - (line[len(line) // 2] == " ")  # a space may have no size
        line = _STOP_IN_FRONT.sub(r"\2\1", line.replace(_HYPHEN, "-"))
        lines.append(Line(line, left, right, *_setting(page, index(middle))))
    return lines


def _setting(page: pdfium.PdfTextPage, index: int) -> tuple[float, float]:
    """A character's baseline and its type size on the page."""
    x, y, scale = c_double(), c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    raw.FPDFText_GetMatrix(page, index, scale)
    return y.value, abs(raw.FPDFText_GetFontSize(page, index)) * hypot(scale.c, scale.d)
