"""The body is the visible text in order, and what is set aside is all the rest."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkseam.reading import reasons
from tests.reading import manuscripts as written
from tests.reading.manuscripts import KINDS, expected, manuscripts
from tests.reading.samples import document

FORMATS = {
    "docx": (written.as_docx, KINDS),
    "odt": (written.as_odt, KINDS),
    "rtf": (written.as_rtf, KINDS),
    "html": (written.as_html, KINDS[:-1]),
    "epub": (written.as_epub, KINDS[:-1]),
    "md": (written.as_md, KINDS[:-1]),
    "xml": (written.as_tei, ("plain", "split", "note", "deleted")),
}
WRAPPING = (reasons.SCRIPTS, reasons.HEADER, reasons.FRONT)  # what the writers add of their own


@pytest.mark.parametrize("suffix", FORMATS)
@given(data=st.data())
def test_every_word_of_a_document_is_in_its_body_or_counted(suffix, data):
    write, kinds = FORMATS[suffix]
    manuscript = data.draw(manuscripts(kinds))
    read = document(write(manuscript), f"a.{suffix}")
    paragraphs, headings, amounts = expected(manuscript)
    assert read.text.split("\n\n") == paragraphs
    assert [(read.text[h.start : h.end], h.level) for h in read.headings if h.end > h.start] == headings
    assert {reason: words for reason, words in read.set_aside.items() if reason not in WRAPPING} == amounts


@settings(max_examples=40)
@given(
    shapes=st.lists(
        st.lists(st.tuples(st.integers(6, 20), st.booleans()), min_size=1, max_size=3), min_size=2, max_size=4
    ),
    order=st.sampled_from(["in turn", "by rows", "backwards"]),
)
def test_every_word_of_a_pdf_is_in_its_body_or_counted(shapes, order):
    words = map(written.word, count())
    lines = (" ".join(next(words) for _ in range(4)) for _ in count())
    pages = [
        [([next(lines) for _ in range(rows)], next(lines) * noted) for rows, noted in page] for page in shapes
    ]
    read = document(written.as_pdf(pages, order), "a.pdf")
    assert read.text.split() == " ".join(line for page in pages for body, _ in page for line in body).split()
    assert read.set_aside.get(reasons.NOTES, 0) == 5 * sum(noted for page in shapes for _, noted in page)
    assert read.set_aside[reasons.HEADS] == 3 * len(pages)
