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


def test_stylos_caret_is_an_apostrophe(tmp_path):
    (tmp_path / "wordlist.txt").write_text("the\nisn^t\n")
    assert load(tmp_path, 'word_list = "wordlist.txt"').word_list == ("the", "isn't")


@pytest.mark.parametrize(("written", "hands"), [("3", 3), ('"several"', "several")])
def test_hands_are_a_number_or_several(tmp_path, written, hands):
    assert load(tmp_path, f"hands = {written}").hands == hands


@pytest.mark.parametrize("written", ["0", "-1", "1.5", "true", '"many"'])
def test_other_hands_are_refused(tmp_path, written):
    with pytest.raises(InkseamError, match="'hands' must be a whole number from 1"):
        load(tmp_path, f"hands = {written}")


def withholding(tmp_path, name):
    (tmp_path / "corpus/Ida").mkdir(parents=True)
    (tmp_path / "corpus" / name).write_text("text = false")
    return tmp_path / "corpus"


@pytest.mark.parametrize("name", ["INKSEAM.TOML", "inkseam.toml.txt", ".inkseam.toml", "../inkseam.toml"])
def test_settings_that_can_only_be_the_corpuss_are_obeyed(tmp_path, name):
    assert load_settings(withholding(tmp_path, name)).text is False


@pytest.mark.parametrize(
    "name",
    ["Ida/inkseam.toml", "inkseam (1).toml", "inkseam.txt", "inkseem.toml", "settings.toml", "inkseam"],
)
def test_settings_that_would_be_ignored_stop_the_command(tmp_path, name):
    with pytest.raises(InkseamError, match=r"looks like settings.*at the top of the corpus as inkseam\.toml"):
        load_settings(withholding(tmp_path, name))


def test_settings_further_down_must_agree_with_those_at_the_top(tmp_path):
    corpus = withholding(tmp_path, "Ida/inkseam.toml")
    (corpus / "pyproject.toml").write_text("[project]\nname = 'x'")
    assert load(corpus, "text = false\ntop = 5").top == 5
    with pytest.raises(InkseamError, match="merge it into"):
        load(corpus, "top = 5")


def test_the_settings_of_a_table_lie_beside_it(tmp_path):
    (tmp_path / "t.csv").write_text("body\nwords")
    (tmp_path / "inkseam.toml").write_text('text_column = "body"')
    assert load_settings(tmp_path / "t.csv").text_column == "body"
