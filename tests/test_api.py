import pytest

import inkseam


def test_strings_and_files_give_the_same_answers(small_corpus):
    texts = {
        f.relative_to(small_corpus).as_posix(): f.read_text("utf-8") for f in small_corpus.rglob("*.txt")
    }
    assert (inkseam.distances(texts).values == inkseam.distances(str(small_corpus)).values).all()
    assert inkseam.attribute(texts) == inkseam.attribute(small_corpus)
    assert inkseam.segment(text=texts["Obama/2010.txt"]) == inkseam.segment(small_corpus / "Obama/2010.txt")


def test_the_tree_groups_each_presidents_addresses(small_corpus):
    views = inkseam.views(small_corpus)
    forks = [sorted(str(views.rows[leaf].author) for leaf in tree.leaves) for tree in views.dendrogram.walk()]
    assert ["Obama"] * 3 in forks
    assert ["Jefferson"] * 3 + ["None"] in forks


def test_zeta_contrasts_any_two_groups_of_the_metadata(small_corpus):
    (small_corpus / "metadata.csv").write_text("path,era\nJefferson/1801.txt,early\nObama/2010.txt,late\n")
    zetas = {marker.word: marker.zeta for marker in inkseam.zeta(small_corpus, "late", "early", column="era")}
    assert (zetas["jobs"], zetas["the"]) == (1, 0)
    with pytest.raises(inkseam.InkseamError, match="Jefferson, Obama, Truman"):
        inkseam.zeta(small_corpus, "Lincoln")


def test_a_misspelt_keyword_names_the_nearest_setting(small_corpus):
    with pytest.raises(inkseam.InkseamError, match="'measure'"):
        inkseam.distances(small_corpus, mesure="delta")
