from pathlib import Path

import pytest

from inkseam.errors import InkseamError
from inkseam.settings import Settings, load_settings


def load(folder, toml, encoding="utf-8", **given):
    (folder / "inkseam.toml").write_bytes(toml.encode(encoding))
    return load_settings(folder, **given)


def test_a_corpus_needs_no_settings(tmp_path):
    assert load_settings(tmp_path) == Settings()


def test_options_overrule_the_file(tmp_path):
    settings = load(tmp_path, 'top = 200\nmeasure = "eder"\nculling = 50', top=300, measure=None)
    assert (settings.top, settings.measure, settings.culling) == (300, "eder", 50)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_reads_as_editors_save_it(tmp_path, encoding):
    assert load(tmp_path, 'title = "Études sur le théâtre"\r\n', encoding).title == "Études sur le théâtre"


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('titel = "x"', "unknown setting 'titel'; the nearest is 'title'"),
        ('top = "100"', "'top' must be a whole number"),
        ("top = true", "'top' must be a whole number"),
        ("top = 0", "'top' must be from 1"),
        ('measure = "cosine_delta"', "the nearest is 'cosine-delta'"),
        ("drop_words = [1]", "'drop_words' must be a list of words"),
        ('word_list = "../secret.txt"', "outside the corpus"),
        ("[site]\ntitle = 'x'", r"remove the line \[site\]"),
        ("ngram = 3", "'ngram' needs 'features'"),
        ("title = x", "line 1"),
    ],
)
def test_a_mistake_names_the_file_and_the_remedy(tmp_path, toml, message):
    with pytest.raises(InkseamError, match=f"inkseam.toml: .*{message}"):
        load(tmp_path, toml)


def test_a_word_list_file_may_have_stylos_comments(tmp_path):
    (tmp_path / "wordlist.txt").write_text("# a heading\n\nthe\n#of\nand\n")
    assert load(tmp_path, 'word_list = "wordlist.txt"').word_list == ("the", "and")


def test_a_word_list_stays_inside_a_corpus_that_is_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "inkseam.toml").write_text('word_list = "../secret.txt"')
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InkseamError, match="outside the corpus"):
        load_settings(Path())
