"""PDF: the lines of each page, by pdfium. `layout` turns them into running text."""

import re
import threading
from contextlib import closing
from ctypes import c_double

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from inkseam.reading.formats import Extract
from inkseam.reading.formats.layout import Line, running_text
from inkseam.reading.limits import DAMAGED, ENCRYPTED, Unreadable

_ONE_AT_A_TIME = threading.Lock()  # pdfium is not thread-safe, even across documents
_HYPHEN = "\ufffe"  # pdfium's mark for a hyphen at the end of a line, which it then runs on
_LINE = re.compile(rf"[^\s{_HYPHEN}][^\r\n{_HYPHEN}]*{_HYPHEN}?")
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
                    pictures += text.count_chars() < 20 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable(ENCRYPTED if locked else DAMAGED) from None
    return pages, pictures


def _lines(page: pdfium.PdfTextPage) -> list[Line]:
    text, lines = page.get_text_range(errors="replace"), []
    pairs = 0  # pdfium counts a character above U+FFFF as two
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        start, units = match.start() + pairs, len(line.encode("utf-16-le")) // 2
        pairs += units - len(line)
        places = [_place(page, start + at) for at in (0, units // 2, units - 1)]
        lefts, rights, heights, baselines = (sorted(values) for values in zip(*places, strict=True))
        lines.append(Line(line.replace(_HYPHEN, "-"), lefts[0], rights[-1], baselines[1], heights[1]))
    return lines


def _place(page: pdfium.PdfTextPage, at: int) -> tuple[float, float, float, float]:
    """The left and right edges, height and baseline of a character of the page's text."""
    index = raw.FPDFText_GetCharIndexFromTextIndex(page, at)
    box, x, y = raw.FS_RECTF(), c_double(), c_double()
    raw.FPDFText_GetLooseCharBox(page, index, box)
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    return box.left, box.right, box.top - box.bottom, y.value
