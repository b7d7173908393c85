import pytest

from inkseam.errors import InkseamError
from inkseam.reading import health
from inkseam.reading.corpus import read_strings
from inkseam.reading.spellings import alike
from inkseam.settings import Reading
from tests.reading.samples import prose

TEXT = prose(0, 30)


def read(paths, authors="auto"):
    return read_strings(dict.fromkeys(paths.split(), TEXT), Reading(authors=authors))


def authors_in(corpus, paths):
    found = {document.path: document.author or "-" for document in corpus.documents}
    return " ".join(found[path] for path in paths.split())


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("poems/Ida/a letters/Ida/b letters/Max/c", "Ida Ida Max"),
        ("Ida/poems/a Ida/letters/b Max/letters/c", "Ida Ida Max"),
        ("train/Ida/a train/Max/b test/Ida/c test/d", "Ida Max Ida -"),
        ("week1/Ida/a week2/Ida/b week2/Max/c", "Ida Ida Max"),
        ("2019/Ida/a 2020/Ida/b 2020/Max/c", "Ida Ida Max"),
        ("Ida/2019/a Ida/2020/b Max/2020/c", "Ida Ida Max"),
        ("Ida/early/a Ida/late/b", "Ida Ida"),
        ("Ida/reference/a Ida/questioned/b", "Ida -"),
        ("reference_set/Ida_a.txt reference_set/Max_b.txt test_set/Ida_c.txt", "Ida Max -"),
        ("Ida/a Unknowns/b unknown_author/c Others/d", "Ida - - Others"),
        ("001/a 002/b Story/c", "001 002 Story"),
        ("novels/Ida_Salt.txt novels/Max_Rain.txt", "Ida Max"),
        ("Ida_412_assignsubmission_file_/a Max_413_assignsubmission_file_/b", "Ida Max"),
        ("scene_1.txt scene_2.txt epilogue.txt", "- - -"),
        ("canto_1.txt canto_2.txt epilogue.txt", "- - -"),
        ("the_mill.txt salt_and_rain.txt", "- -"),
        ("Ida/a ransom_demand.txt Ida_2.txt", "Ida - Ida"),
        ("ida_salt.txt max_rain.txt mystery_1.txt", "ida max -"),
        ("Ida_Salt.txt Ida_Rain.txt unknown/a.txt", "Ida Ida -"),
        ("Ida_Essay_1.txt Ida_Letter_2.txt Max_Essay_1.txt", "Ida Ida Max"),
        ("Ida_Salt_Marsh.txt Ida_Long_Rain.txt Max_Hills.txt", "Ida Ida Max"),
    ],
)
def test_a_layout_with_one_reading_is_read_without_a_notice(paths, expected):
    corpus = read(paths)
    assert (authors_in(corpus, paths), corpus.notices) == (expected, ())


@pytest.mark.parametrize(
    ("paths", "choice", "expected"),
    [
        ("Rome/Ida/a Oslo/Ida/b Oslo/Max/c", "inner-folders", "Ida Ida Max"),
        ("Ida/Rome/a Ida/Oslo/b Max/Oslo/c", "folders", "Ida Ida Max"),
        ("export/Ida/a export/Max/b unknown/c", "inner-folders", "Ida Max -"),
        ("poems/a letters/b", "folders", "poems letters"),
        ("letter_Holm.txt memo_Varga.txt", "name-ends", "Holm Varga"),
        ("affidavit_Holm.txt summons_Varga.txt", "name-ends", "Holm Varga"),
        ("Appeal_Holm.txt Appeal_Varga.txt Plea_Holm.txt", "name-ends", "Holm Varga Holm"),
        ("Ida_Holm_Salt.txt Ida_Varga_Rain.txt", "names", "Ida Ida"),
        ("Mary_Holm_Salt.txt Mary_Varga_Rain.txt Homer_Iliad.txt", "names", "Mary Mary Homer"),
    ],
)
def test_a_layout_with_two_readings_names_the_doubt_and_the_setting_settles_it(paths, choice, expected):
    doubted, settled = read(paths), read(paths, choice)
    assert set(authors_in(doubted, paths).split()) == {"-"}
    assert [f'authors = "{choice}"' in notice.advice for notice in doubted.notices] == [True]
    assert (authors_in(settled, paths), settled.notices) == (expected, ())


def test_the_origin_of_the_authors_is_stated(corpus_of):
    files = ("Ida/a.txt", "Ida/b.txt", "c.txt", "unknown/d.txt", "reference/x/e.txt")
    assert corpus_of(*files, {"metadata.csv": "file,author\nc,Max"}).origin == (
        "The authors come from folders (2 texts) and the metadata (1 text). Questioned: 1 text. "
        "Reference, never named: 1 text by 1 writer."
    )


def test_the_marks_of_an_empty_cell_are_nobody_but_like_names_are_authors(corpus_of):
    names = ["#N/A", "NULL", "NaN", "<NA>", "None", "Unknown author", "#REF!", "-", "Nan", "Null", "李"]
    sheet = "file,author\n" + "".join(f"{at:02}.txt,{name}\n" for at, name in enumerate(names))
    corpus = corpus_of({f"{at:02}.txt": TEXT for at in range(len(names))}, {"metadata.csv": sheet})
    assert [one.author for one in corpus.documents] == [None] * 8 + names[8:]


@pytest.mark.parametrize(
    "names",
    [
        "Tolstoi Tolstoy",
        "Smith Smyth",
        "Shakespear Shakespeare",
        "Dostoevsky Dostoyevski",
        "Chekhov Tschechow",
        "Green Greene",
        "Mueller Müller",
    ],
)
def test_spellings_of_one_name_are_alike(names):
    assert alike(names.split()) == [tuple(names.split())]


def test_each_subfolder_loose_file_and_marked_row_is_one_reference_writer(corpus_of):
    others = (
        "Impostors/a.txt",
        "Impostors/b.txt",
        "Impostors/x/c.txt",
        "Impostors/x/d.txt",
        "e.txt",
        "f.txt",
    )
    sheet = "file,author\ne.txt,reference\nf.txt,Reference\nIda/g.txt,"
    corpus = corpus_of(*others, "Ida/g.txt", {"metadata.csv": sheet})
    assert [one.path for one in corpus.documents] == ["Ida/g.txt"]
    writers = [one.author for one in corpus.reference]
    assert [writers.index(writer) for writer in writers] == [0, 1, 2, 2, 4, 5]


@pytest.mark.parametrize(
    ("paths", "told"),
    [
        ("reference/a reference/b unknown/c", True),
        ("Ida/a Ida/b background/c background/d", True),
        ("Ida/a reference/b reference/c", False),
        ("Ida/a Ida/b reference/x/c", False),
    ],
)
def test_a_reference_folder_that_may_be_an_author_gets_a_notice(paths, told):
    assert [notice.kind for notice in read(paths).notices] == ["reference"] * told


def test_a_candidate_is_never_their_own_reference():
    corpus = read("Ida/a reference/ida/b reference/Max/c")
    assert [one.path for one in corpus.reference] == ["reference/Max/c"]
    assert "Ida is a candidate" in corpus.skipped[0].reason


def test_a_reference_text_that_copies_another_is_pointed_out():
    notices = health.check(read("Ida/a reference/x/b"))
    assert "Ida and a reference writer" in next(one.message for one in notices if one.kind == "duplicate")


def test_reference_writers_alone_get_a_plain_reason():
    with pytest.raises(InkseamError, match="reference writers alone"):
        read("reference/a reference/b").usable()


def test_a_claim_questions_its_text_and_is_spelt_as_the_known_author(corpus_of):
    sheet = "file,Claimed author,Hands\nb.txt,ida  HOLM,2.0\nc.txt,Nobody Else,Several\nd.txt,Ida Holm,NA"
    corpus = corpus_of("Ida Holm/a.txt", "Ida Holm/b.txt", "c.txt", {"d.txt": "", "metadata.csv": sheet})
    assert [(one.author, one.metadata) for one in corpus.documents] == [
        ("Ida Holm", {}),
        (None, {"claimed": "Ida Holm", "hands": "2"}),
        (None, {"claimed": "Nobody Else", "hands": "several"}),
    ]
    assert [(one.questioned, one.metadata) for one in corpus.skipped] == [(True, {"claimed": "Ida Holm"})]
    assert corpus.notices == ()


def test_impossible_hands_name_their_line(corpus_of):
    with pytest.raises(InkseamError, match=r"metadata\.csv, line 2: 'hands' must be a whole number from 1"):
        corpus_of("a.txt", {"metadata.csv": "file,hands\na.txt,0"})
