import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.tokenize.punkt import PunktSentenceTokenizer

from inkseam.breaches.semi_crf.passages import PASSAGES, cut
from inkseam.reading.files import from_text
from inkseam.text.sentences import sentence_starts
from inkseam.text.tokens import tokenise


def marked(text):
    tokens = tokenise(text)
    for offset in tokens.starts[sentence_starts(text, tokens)][::-1]:
        text = f"{text[:offset]}|{text[offset:]}"
    return text


@pytest.mark.parametrize(
    "expected",
    [
        'She said "Go." |Then Mr. Smith left.',
        '"Why?" he asked. |(Nobody knew.) |So did I. |It ended.',
        "Ask J. K. Smith, e.g. The Times. |It was 1875. |We left.",
        "He paused . . . |And went on.",
        "« Oui. » |Il partit. |— Non ! |Jamais.",
        "„Komm!“ |Sie kam. |»Gut.« |Er ging.",
        "Он ушёл. |Она осталась.",
        "你好。|我很好！|「是。」|他说",
        "See example.Com for more.",
    ],
)
def test_sentences_start_after_a_stop_and_its_closing_marks(expected):
    assert marked(expected.replace("|", "")) == expected


def test_sentences_agree_with_punkt_on_real_prose(speech):
    text = speech("1801-Jefferson-1", 3000)
    tokens = tokenise(text)
    ours = set(tokens.starts[sentence_starts(text, tokens)].tolist())
    theirs = {start for start, _ in PunktSentenceTokenizer().span_tokenize(text)} - {0}
    assert len(ours & theirs) >= 0.97 * len(ours | theirs)


@given(st.text(alphabet='aA I.?"»。)\n1', max_size=60))
def test_sentence_starts_are_inner_tokens_in_order(text):
    tokens = tokenise(text)
    starts = sentence_starts(text, tokens)
    assert (np.diff([0, *starts]) > 0).all()
    assert (starts < len(tokens)).all()


@pytest.mark.parametrize("words", [400, 20_000])
def test_passages_tile_the_text_in_whole_sentences(speech, words):
    text = speech("1946-Truman-1", words)
    passages = cut(from_text(text))
    assert passages.edges[0] == 0
    assert passages.sizes.sum() == len(passages.tokens)
    assert passages.sizes.min() > 0
    assert np.isin(passages.edges[:-1], passages.sentences).all()
    assert len(passages) == len(passages.sentences) or 0.9 * PASSAGES < len(passages) <= PASSAGES
