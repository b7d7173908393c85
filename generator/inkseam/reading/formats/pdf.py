"""PDF: the lines of each page, by pdfium. `layout` turns them into running text."""

import re
import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from ctypes import c_double
from itertools import compress, pairwise
from math import hypot

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from inkseam.reading import reasons
from inkseam.reading.document import Notice
from inkseam.reading.formats import Extract
from inkseam.reading.formats.columns import NARROWEST, Line
from inkseam.reading.formats.layout import Bookmarks, running_text
from inkseam.reading.formats.sorter import Sorter, collapsed
from inkseam.reading.limits import DAMAGED, ENCRYPTED, Unreadable

GUTTER = 9  # points between two columns, at least
_ONE_AT_A_TIME = threading.Lock()  # pdfium is not thread-safe, even across documents
_HYPHEN = "\ufffe"  # pdfium's mark for a hyphen at the end of a line, which it then runs on
_LINE = re.compile(rf"[^\s{_HYPHEN}][^\r\n{_HYPHEN}]*{_HYPHEN}?")
_WORD = re.compile(r"\S+")
_WIDE_BLANK = "\U0010fffe"  # keeps the place of a hidden character that pdfium counts as two
_STOP_IN_FRONT = re.compile(r"^([.,:;!?]+)([\u0590-\u06ff].*)")  # as a right-to-left line comes out
_SCANNED = "it has no text layer, so it is probably a scan; run OCR on it, for example with ocrmypdf"


def extract(data: bytes) -> Extract:
    sorter = Sorter()
    with _ONE_AT_A_TIME:
        pages, pictures, bookmarks = _pages(data, sorter)
    if not any(pages) or pictures > 0.8 * len(pages):
        raise Unreadable(_SCANNED)
    if pictures:
        message = f"has only pictures on {pictures:,} of its {len(pages):,} pages."
        sorter.notices.append(Notice("picture-pages", message, "If they show text, run OCR on the file."))
    running_text(pages, bookmarks, sorter)
    return sorter.extract()


def _pages(data: bytes, sorter: Sorter) -> tuple[list[list[Line]], int, Bookmarks]:
    """The lines of each page, how many pages have a picture and next to no text, and the bookmarks."""
    pages, pictures = [], 0
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    lines = _lines(text, _visible_text(page, text, sorter))
                    pages.append(_within(page.get_bbox(), lines, sorter))
                    pictures += text.count_chars() < 80 and _has_picture(page)
            marks = [(mark.get_dest(), mark.get_title(), mark.level) for mark in document.get_toc()]
            bookmarks = {
                (to.get_index() or 0, collapsed(title)): level + 1 for to, title, level in marks if to
            }
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable(ENCRYPTED if locked else DAMAGED) from None
    return pages, pictures, bookmarks


def _has_picture(page: pdfium.PdfPage) -> bool:
    return any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _is_invisible(item: object) -> bool:
    return raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _visible_text(page: pdfium.PdfPage, layer: pdfium.PdfTextPage, sorter: Sorter) -> str:
    """With spaces for what is drawn invisibly. Over a picture, that is the reading of a scan, and stays."""
    text = layer.get_text_range(errors="replace")
    items = (raw.FPDFPage_GetObject(page.raw, at) for at in range(raw.FPDFPage_CountObjects(page.raw)))
    if not any(map(_is_invisible, items)) or _has_picture(page):
        return text
    index = _indexer(layer, text)
    unseen = [_is_invisible(raw.FPDFText_GetTextObject(layer.raw, index(at))) for at in range(len(text))]
    pairs = list(zip(text, unseen, strict=True))
    sorter.set_aside(reasons.HIDDEN, "".join(letter if hidden else " " for letter, hidden in pairs))
    return "".join(
        (_WIDE_BLANK if letter > "\uffff" else " ") if hidden else letter for letter, hidden in pairs
    )


def _within(box: tuple[float, float, float, float], lines: list[Line], sorter: Sorter) -> list[Line]:
    """Without the lines that lie outside the page."""
    left, bottom, right, top = box
    inside = [
        left < line.right and line.left < right and bottom - line.size < line.baseline < top for line in lines
    ]
    sorter.set_aside(
        reasons.HIDDEN, " ".join(line.text for line, on in zip(lines, inside, strict=True) if not on)
    )
    return list(compress(lines, inside))


def _indexer(page: pdfium.PdfTextPage, text: str) -> Callable[[int], int]:
    """From a place in the text to pdfium's number of that character. It counts one above U+FFFF as two."""
    pairs = [match.start() for match in re.finditer(r"[\U00010000-\U0010ffff]", text)]
    return lambda at: raw.FPDFText_GetCharIndexFromTextIndex(page.raw, at + bisect_left(pairs, at))


def _lines(page: pdfium.PdfTextPage, text: str) -> list[Line]:
    index, handle = _indexer(page, text), page.raw
    box, x, y, scale = raw.FS_RECTF(), c_double(), c_double(), raw.FS_MATRIX()

    def edges(at: int) -> tuple[float, float]:
        raw.FPDFText_GetLooseCharBox(handle, index(at), box)
        return box.left, box.right

    def lam_first(pair: re.Match[str]) -> str:
        """pdfium reverses the two letters of the lam-alef ligature, which share one box."""
        one_glyph = page.get_charbox(index(pair.start())) == page.get_charbox(index(pair.start() + 1))
        return pair[0][::-1] if one_glyph else pair[0]

    def line(start: int, end: int) -> Line:
        words = text[start:end].rstrip()
        first, last = edges(start), edges(start + len(words) - 1)
        middle = index(start + len(words[: len(words) // 2 + 1].rstrip()) - 1)  # a space may have no size
        raw.FPDFText_GetCharOrigin(handle, middle, x, y)
        raw.FPDFText_GetMatrix(handle, middle, scale)
        size = abs(raw.FPDFText_GetFontSize(handle, middle)) * hypot(scale.c, scale.d)
        words = _STOP_IN_FRONT.sub(r"\2\1", words) if words[0] in ".,:;!?" else words
        return Line(
            words.replace(_HYPHEN, "-"), min(first[0], last[0]), max(first[1], last[1]), y.value, size
        )

    def cut(start: int, end: int) -> list[int]:
        """Where the line starts, crosses into further columns, and ends."""
        words = [(word.start(), word.end() - 1) for word in _WORD.finditer(text, start, end)]
        gaps = ((after, edges(before)[1], edges(after)[0]) for (_, before), (after, _) in pairwise(words))
        return [
            start,
            *(at for at, a, b in gaps if b - a > GUTTER and any(a < g < b + 1 for g in gutters)),
            end,
        ]

    text = (re.sub("[اأإآ]ل", lam_first, text) if "ل" in text else text).replace(_WIDE_BLANK, " ")
    spans = [match.span() for match in _LINE.finditer(text)]
    gutters = _gutters(page, len(spans))
    if gutters:
        spans = [piece for span in spans for piece in pairwise(cut(*span))]
    return [line(*span) for span in spans]


def _gutters(page: pdfium.PdfTextPage, lines: int) -> list[float]:
    """Where further columns start, on a page that is drawn row by row: pdfium makes one line of each row."""
    pieces = page.count_rects()
    if pieces < 1.3 * lines:
        return []
    pairs = ((page.get_rect(at), page.get_rect(at + 1)) for at in range(0, pieces - 1, pieces // 60 | 1))
    starts = Counter(
        round(b[0] / 3) * 3 for a, b in pairs if b[0] - a[2] > GUTTER and b[1] < a[3] and a[1] < b[3]
    )
    margin = min(page.get_rect(at)[0] for at in range(min(pieces, 10))) if starts else 0
    return [start - 3 for start, count in starts.items() if count >= 3 and start - margin > NARROWEST]
