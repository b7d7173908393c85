import pytest

from inkseam.settings import Reading
from tests.reading.test_tables import workbook

FILES = ("texts/007.txt", "texts/Café.txt")


@pytest.mark.parametrize(
    "sheet",
    [
        'file,author,year\ntexts/007.txt,"Brontë, Anne",1847\ntexts/Café.txt,Eliot,\n',
        "Year;Author;Filename\r\n;Eliot;Café.txt\r\n1847;Brontë, Anne;007.txt\r\n".encode("cp1252"),
        "My texts, by author;;\n;;\nFile name;AUTHOR;Year\n\n7;Brontë, Anne;1847\n;;\ncafe\u0301;Eliot\n",
        "sep=;\nid;author;year;;\n007; Brontë,  Anne ;1847;;\nCafé;Eliot;;;\n".encode("utf-8-sig"),
        "path\tauthor\tyear\rC:\\me\\texts\\007.txt\tBrontë, Anne\t1847\r./texts/Café\tEliot\t\r".encode(
            "utf-16"
        ),
        ',which one,Author(s),year\n0, 007.txt, "Brontë, Anne", 1847\n1, Café.TXT, Eliot,\n',
    ],
)
def test_a_sheet_reads_as_spreadsheets_save_it(corpus_of, sheet):
    corpus = corpus_of(*FILES, {"metadata.csv": sheet})
    assert [(one.author, one.metadata) for one in corpus.documents] == [
        ("Brontë, Anne", {"year": "1847"}),
        ("Eliot", {}),
    ]
    assert corpus.notices == corpus.skipped == ()


def test_a_sheet_in_a_subfolder_speaks_for_that_folder(corpus_of):
    corpus = corpus_of("one/a.txt", "two/a.txt", {"one/metadata.csv": "file,author\na.txt,Eliot"})
    assert ([one.author for one in corpus.documents], corpus.notices) == (["Eliot", "two"], ())


def test_titles_stay_as_typed(corpus_of):
    corpus = corpus_of("a.txt", {"metadata.csv": "file,title\na.txt,=1+1 <script>{{ 7*7 }}"})
    assert corpus.documents[0].title == "=1+1 <script>{{ 7*7 }}"


def test_a_blank_or_unknown_author_makes_a_text_questioned(corpus_of):
    sheet = "file,author\nfirst_1.txt,Eliot\nmystery_1.txt,\nthird_1.txt,Unknown\nfourth_1.txt,?"
    corpus = corpus_of("first_1.txt", "mystery_1.txt", "third_1.txt", "fourth_1.txt", {"metadata.csv": sheet})
    assert [one.author for one in corpus.documents] == ["Eliot", None, None, None]


def test_whatever_does_not_match_is_reported(corpus_of):
    sheet = "file,author\none.txt,X\nlost.txt,X\nC/two.txt,X\nA/two.txt,Y\ntwo,Z\nB/one.txt,Eliot, George"
    corpus = corpus_of("A/one.txt", "B/one.txt", "A/two.txt", {"metadata.csv": sheet})
    said = {notice.kind: notice.message for notice in corpus.notices}
    assert "'one.txt' (line 2)" in said["metadata-ambiguous"]
    assert "'lost.txt' (line 3) and 'C/two.txt' (line 4)" in said["metadata-no-file"]
    assert "'two' (line 6)" in said["metadata-repeated"]
    assert "'B/one.txt' (line 7)" in said["metadata-cells"]
    assert "A/one.txt and B/one.txt" in said["metadata-no-row"]
    assert [one.author for one in corpus.documents] == ["A", "Y", "B"]


@pytest.mark.parametrize("name", ["Eliot, George", "Eliot,George", "Eliot,-George", "King, Martin, Jr"])
def test_a_claimed_name_may_hold_commas_without_quotes(corpus_of, name):
    corpus = corpus_of(f"{name}/a.txt", "unknown/b.txt", {"metadata.csv": f"file,claimed\nb.txt,{name}\n"})
    assert [one.metadata.get("claimed") for one in corpus.documents] == [None, name]
    assert not corpus.notices


def test_a_sheet_whose_author_column_is_not_recognised_says_so(corpus_of):
    corpus = corpus_of("a.txt", {"metadata.csv": "file,penned by\na.txt,Eliot"})
    assert [notice.kind for notice in corpus.notices] == ["metadata-no-author"]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("", "no row of headings"),
        ("a.txt,Eliot", "no row of headings"),
        ("a.TXT,Eliot", "no row of headings"),
        ('file,author\nb.txt,"Eliot\na.txt,Austen\n', "a quote in line 2 is never closed"),
        ('file,author\nb.txt,"Eliot\na.txt,"Austen"\n', "a quote in line 2 is never closed"),
        ("author,year\nEliot,1860", "file names"),
    ],
)
def test_an_unusable_sheet_is_named_and_the_texts_are_read(corpus_of, sheet, cause):
    corpus = corpus_of("a.txt", {"metadata.csv": sheet})
    assert (len(corpus.documents), corpus.skipped[0].path) == (1, "metadata.csv")
    assert cause in corpus.skipped[0].reason


@pytest.mark.parametrize(
    "sheet",
    [
        '"","doc_id","author"\n"1","3.txt","C"\n"2","1.txt","A"\n"3","2.txt","B"',
        "no,name,author\n1,3,C\n2,1,A\n3,2,B",
        "no,file,author\n1,3.txt,C\n2,1.txt,A\n3,2.txt,B",
        "number,author\n1,A\n2,B\n3,C",
    ],
)
def test_row_numbers_never_stand_in_for_the_column_of_names(corpus_of, sheet):
    corpus = corpus_of("1.txt", "2.txt", "3.txt", {"metadata.csv": sheet})
    assert [one.author for one in corpus.documents] == ["A", "B", "C"]


def test_a_mistyped_name_is_reported_and_not_made_up_for_by_row_numbers(corpus_of):
    sheet = "no,file,author\n1,3.txt,C\n2,1.txt,A\n3,2x.txt,B"
    corpus = corpus_of("1.txt", "2.txt", "3.txt", {"metadata.csv": sheet})
    assert [one.author for one in corpus.documents] == ["A", None, "C"]
    assert [notice.kind for notice in corpus.notices] == ["metadata-no-file", "metadata-no-row"]


def test_two_columns_that_name_different_files_are_not_guessed_between(corpus_of):
    corpus = corpus_of("a.txt", "b.txt", {"metadata.csv": "letter,answers,author\na,b,Ida\nb,a,Max"})
    assert [one.author for one in corpus.documents] == [None, None]
    assert "'letter' and 'answers' name different files" in corpus.skipped[0].reason


def test_the_metadata_may_be_a_workbook_whose_author_column_is_named(corpus_of):
    book = workbook([["My texts"], ["file", "penned by", "year"], ["7", "Eliot", "1860"]])
    corpus = corpus_of("007.txt", {"metadata.xlsx": book}, reading=Reading(author_column="Penned by"))
    assert [(one.author, one.metadata) for one in corpus.documents] == [("Eliot", {"year": "1860"})]
