import pytest

from inkseam.reading import languages
from inkseam.reading.language import code_of, detect
from tests.reading.samples import SENTENCES, document, prose


@pytest.mark.parametrize("language", SENTENCES)
def test_the_language_is_detected_and_its_words_are_whole(language):
    read = document(SENTENCES[language], "a.txt")
    words = [form for form, is_word in zip(read.tokens.forms(), read.tokens.is_word, strict=True) if is_word]
    assert read.language == language
    if language in ("zh", "ja"):
        assert words == list(filter(str.isalpha, SENTENCES[language]))
    elif language != "fr":
        assert words == [word.strip(",.،।") for word in SENTENCES[language].lower().split()]


def test_a_foreign_preface_does_not_decide_the_language():
    assert document(f"{SENTENCES['de']} " * 8 + prose(0, 1500), "a.txt").language == "en"


def test_several_languages_stay_apart(corpus_of):
    corpus = corpus_of("a.txt", "b.txt", {f"{code}.txt": text for code, text in SENTENCES.items()})
    assert {
        document.path: document.language for document in corpus.documents[1:] if document.path != "b.txt"
    } == {f"{code}.txt": code for code in SENTENCES}


def test_short_and_odd_texts_do_not_split_a_corpus_of_one_language(corpus_of):
    odd = [
        "Mamma mia, Antonio!",
        "Hm.",
        "Zyx qwv krrk blrp " * 50,
        "Och aye, it's a braw bricht nicht the nicht, ye ken.",
    ]
    corpus = corpus_of("a.txt", "b.txt", {f"odd{number}.txt": text for number, text in enumerate(odd)})
    assert {(one.language, one.tokens.language) for one in corpus.documents} == {("en", "en")}


def test_metadata_overrules_the_detected_language(corpus_of):
    corpus = corpus_of("a.txt", "b.txt", {"metadata.csv": "file,language\na.txt,French\nb.txt,Elvish"})
    assert [(one.language, one.tokens.language) for one in corpus.documents] == [("fr", "fr"), ("en", "en")]
    assert "'Elvish' (line 3)" in corpus.notices[0].message


@pytest.mark.parametrize(
    ("name", "code"), [("EN", "en"), ("en_GB", "en"), ("deu", "de"), ("Hebrew", "he"), ("?", None)]
)
def test_a_language_may_be_written_in_several_ways(name, code):
    assert code_of(name) == code


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *((code, code) for code in ("grc", "ang", "enm", "fro", "sux", "el")),
        *(("fin", "fi"), ("tur", "tr"), ("lat", "la"), ("ger", "de"), ("gre", "el"), ("iw", "he")),
        *(("Ancient Greek", "grc"), ("Old English", "ang"), ("Greek", "el"), ("qqq", None)),
    ],
)
def test_any_iso_639_code_is_taken(name, code):
    assert code_of(name) == code


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("la", "Nautae autem, cum ventus iam cecidisset, naves ad litus traxerunt atque ibi noctem egerunt."),
        ("grc", "οἱ δὲ ναῦται οὐκ ἐβούλοντο πλεῖν· ὁ γὰρ χειμὼν μέγας ἦν, καὶ ἔμενον ἐν τῷ λιμένι."),
        ("grc", "οι δε ναυται ουκ εβουλοντο πλειν ο γαρ χειμων μεγας ην και εμενον εν τω λιμενι"),
        ("el", "Οἱ ναῦτες δὲν ἤθελαν νὰ φύγουν, γιατὶ ὁ καιρὸς ἦταν κακός, καὶ ἔμειναν στὸ λιμάνι."),
    ],
)
def test_latin_and_the_two_ages_of_greek_are_told_apart(code, text):
    assert detect(text) == code


def test_the_detector_is_spared_like_texts_but_finds_a_stranger_among_them(monkeypatch):
    asked, shares = [], languages.shares
    monkeypatch.setattr(languages, "ASKED", 5)
    monkeypatch.setattr(languages, "shares", lambda passage: asked.append(passage) or shares(passage))
    passages = [prose(number) for number in range(30)]
    passages[7] = SENTENCES["de"]
    assert languages.settle(passages, {}) == ["en"] * 7 + ["de"] + ["en"] * 22
    assert len(asked) < 15


def test_a_text_joins_the_stated_language_of_those_like_it():
    assert (
        languages.settle([prose(number) for number in range(6)], dict.fromkeys(range(5), "enm"))[5] == "enm"
    )


def test_a_repeated_sentence_has_the_language_of_that_sentence():
    assert detect(f"{SENTENCES['en']} " * 40) == "en"
    assert detect("secret one two. " * 50) == "en"


def test_messages_too_short_to_tell_are_judged_together():
    messages = ["Thanks a lot", "See you there", "What a day", "Not before Monday", "I will call you", "OK"]
    assert languages.settle(messages, {}) == ["en"] * 6
