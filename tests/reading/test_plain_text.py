import textwrap
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inkseam
from inkseam.choices import CHOICES
from inkseam.reading.document import Corpus, Document
from inkseam.reading.files import from_bytes, from_text
from inkseam.text.characters import normalise
from inkseam.text.paragraphs import paragraph_starts
from tests.reading.samples import SENTENCES, document, prose, refusal

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
DIALOGUE = "\"We'll find the first café--won't we?\" she said. 'Well, yes--no.'"


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *(("hu", encoding) for encoding in (*UNICODE, "utf-16-le", "utf-16-be", "iso-8859-2", "cp1250")),
        *[("de", "cp1252"), ("fr", "cp1252"), ("fr", "mac-roman"), ("ru", "cp1251"), ("ru", "koi8-r")],
        *[("el", "iso-8859-7"), ("he", "cp1255"), ("ja", "shift-jis"), ("zh", "gb18030")],
    ],
)
def test_a_text_is_the_same_in_every_common_encoding(language, encoding):
    text = f"{SENTENCES[language]}\r\n" * 5
    assert document(text.encode(encoding), "a.txt").text == text


def test_an_accent_far_into_a_file_still_decides_its_encoding():
    text = f"{prose(0)}\n" * 120 + "A naïve café."
    assert document(text.encode(), "a.txt").text == text


@pytest.mark.parametrize(
    ("width", "line_end", "paragraph_end"),
    [
        (10_000, "", "\r\n\r\n"),
        (10_000, "", "\n"),
        (70, "\n", "\n\n"),
        (70, "\r", "\r\r"),
        (70, "\r\n\r\n", "\r\n\r\n\r\n\r\n"),
        (70, "\n", "\n"),
    ],
)
def test_wrapping_and_spacing_change_neither_words_nor_paragraphs(width, line_end, paragraph_end):
    paragraphs = [" ".join([SENTENCES["en"]] * 4)] * 5
    plain = from_text("\n\n".join(paragraphs))
    saved = document(
        paragraph_end.join(line_end.join(textwrap.wrap(one, width)) for one in paragraphs), "a.txt"
    )
    assert saved.tokens.forms() == plain.tokens.forms()
    assert paragraph_starts(saved.text, saved.tokens).tolist() == list(range(0, len(plain.tokens), 76))


TYPOGRAPHY = [
    lambda text: text.replace('"We', "“We").replace('"', "”").replace("'Well", "‘Well").replace("'", "’"),
    lambda text: text.replace("--", "—"),
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: text.replace("fi", "ﬁ"),
    lambda text: text.replace("tion", "\u00adtion"),
]


@given(
    st.sampled_from(UNICODE),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.lists(st.sampled_from(TYPOGRAPHY), unique=True),
    st.sampled_from(CHOICES["features"]),
)
def test_encoding_line_ends_and_typography_never_change_a_distance(encoding, line_end, changes, features):
    text = saved = f"{DIALOGUE}\n\n{textwrap.fill(prose(0), break_on_hyphens=False)}"
    for change in changes:
        saved = change(saved)
    files = [text.encode(), saved.replace("\n", line_end).encode(encoding), prose(1), prose(2)]
    corpus = Corpus(tuple(document(data, f"{number}.txt") for number, data in enumerate(files)))
    distances = inkseam.distances(corpus, features=features, measure="delta").values
    assert distances[0, 1] == pytest.approx(0, abs=1e-9)
    assert distances[1, 2] == pytest.approx(distances[0, 2])
    assert distances[0, 2] > 0


@given(st.text(), st.sampled_from(UNICODE[1:]))
def test_spans_always_index_the_text_as_it_was_saved(ending, encoding):
    text = f"{SENTENCES['en']}\r\n{ending}"
    read = document(text.encode(encoding), "a.txt")
    assert read.text == text
    spans = zip(read.tokens.starts, read.tokens.ends, strict=True)
    assert [normalise(f"\0{text[start:end]}\0")[1:-1] for start, end in spans] == read.tokens.forms()


@given(st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("'’\"“-—….ﬁİß\u0301\u00ad ")))
def test_normalising_twice_changes_nothing_more(text):
    once = "\0".join(["", *from_text(text).tokens.forms(), ""])
    assert normalise(once) == once


@given(st.binary(), st.sampled_from(["txt", "md", "docx", "odt", "rtf", "html", "epub", "pdf", "xml"]))
def test_any_bytes_give_a_document_or_a_reason(data, suffix):
    read = from_bytes(data, f"a.{suffix}")
    assert read.tokens.word_count if isinstance(read, Document) else "; " in read.reason


def test_apostrophes_and_dashes_part_words_as_the_language_does():
    assert document("We'll do well, yes--no", "a.txt").tokens.forms() == [
        "we'll",
        "do",
        "well",
        ",",
        "yes",
        "—",
        "no",
    ]
    assert document(SENTENCES["fr"], "a.txt").tokens.forms()[-3:] == ["l'", "été", "."]


def test_one_endless_line_without_punctuation_is_read_whole():
    assert document("and then the river rose " * 40_000, "a.txt").tokens.word_count == 200_000


def test_a_picture_named_as_a_text_is_refused():
    assert "it is not text" in refusal(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a.txt")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("start", "end"),
    [
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK MILL ***",
            "*** END OF THE PROJECT GUTENBERG EBOOK MILL ***",
        ),
        (
            "***START OF THIS PROJECT GUTENBERG EBOOK THE\nMILL***\n\nProduced by two\nvolunteers",
            "End of Project Gutenberg's The Mill\n\n*** END OF THIS PROJECT GUTENBERG EBOOK THE MILL ***",
        ),
        (
            "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
            "End of the Project Gutenberg Etext of The Mill",
        ),
    ],
)
def test_a_gutenberg_book_is_analysed_without_header_and_licence(start, end, line_end):
    parts = ["The Project Gutenberg eBook\nTitle: The Mill", start, prose(0), end, "Terms of use follow."]
    text = "\n\n".join(parts).replace("\n", line_end)
    book = document(text, "pg1.txt")
    assert (book.text, book.title) == (text, "The Mill")
    assert text[slice(*book.body)].strip() == prose(0)
    assert np.array_equal(book.tokens.keys, from_text(prose(0)).tokens.keys)
    assert book.left_out == ("Project Gutenberg header and licence",)


@pytest.mark.parametrize(
    "mention",
    [
        "Project Gutenberg marks a book with *** START OF THE PROJECT GUTENBERG EBOOK *** at its top.",
        "End of Project Gutenberg's monopoly: that is what some foretold.",
        "*** START OF THE PROJECT GUTENBERG EBOOK MILL ***\n\nThat line opens each of the project's books.",
    ],
)
def test_an_essay_that_mentions_gutenberg_is_untouched(mention):
    essay = document(f"{prose(0)}\n\n{mention}\n\n{prose(1)}", "essay.txt")
    assert (essay.body, essay.left_out) == ((0, len(essay.text)), ())
