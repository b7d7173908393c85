from hypothesis import given, settings
from hypothesis import strategies as st

from inkseam.text import batches
from inkseam.text.tokens import tokenise

PIECES = st.sampled_from(
    [
        *"ab IÉ'’-.,…\n\r\xad\u0301\u200d^]()3日ὰж😀",
        "well-\nknown ",
        "wellknown ",
        "[sic",
        "l'eau",
        "a@b.com",
        "&amp;",
        "&#945;",
        "&#10;",
    ]
)
JOBS = st.tuples(st.lists(PIECES, max_size=12).map("".join), st.sampled_from(["en", "en", "fr", "la", "tr"]))


def told(tokens):
    columns = tokens.starts, tokens.ends, tokens.ids, tokens.counts, tokens.keys, tokens.is_word
    arrays = [(column.dtype, column.tolist()) for column in columns]
    return arrays, tokens.forms(), tokens.language, tokens.addresses, tokens.noted


@settings(max_examples=150)
@given(st.lists(JOBS, max_size=8))
def test_texts_tokenised_together_are_as_if_alone(texts):
    jobs = [(f"head{text}foot", language, (4, 4 + len(text))) for text, language in texts]
    assert [*map(told, batches.tokenise_all(jobs))] == [told(tokenise(*job)) for job in jobs]


def test_batches_hold_every_text_in_order(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 5)
    jobs = [(text, "en", (0, len(text))) for text in ("ab", "abc", "abcdefg", "a", "")]
    assert batches.batches(jobs) == [jobs[:2], jobs[2:3], jobs[3:]]
