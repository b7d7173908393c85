import csv
import io
import json

import pytest
import xlsxwriter
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import inkseam
from inkseam.cli import commands
from inkseam.errors import InkseamError
from inkseam.reading import limits
from inkseam.reading.tables import read_table
from inkseam.settings import Reading
from tests.reading.samples import prose, refusal

ROWS = [
    ["ID", "Author", "Text", "year"],
    ["m1", "Holm, Ida", 'She said "no; never",\n\nand went out | into the rain.', "1901"],
    ["m2", "max", "Thanks", ""],
    ["m3", "Max", '"Quite so," he said,\tand no more than that.', "1903"],
    ["m4", "", "Who wrote this one, then?", "1904"],
]
EXPECTED = [(key, author or None, text, year or None) for key, author, text, year in ROWS[1:]]


def delimited(rows, separator=",", **options):
    csv.writer(text := io.StringIO(), delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    with xlsxwriter.Workbook(data := io.BytesIO(), {"strings_to_numbers": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def table(content, format="csv", **reading):
    data = content.encode() if isinstance(content, str) else content
    return read_table(data, f"t.{format}", format, Reading(**reading))


def contents(corpus):
    return [(one.path, one.author, one.text, one.metadata.get("year")) for one in corpus.documents]


TITLED = [["Messages, by year"], [], *ROWS[:3], ["", "", "", ""], *ROWS[3:]]
SAVED = {
    "plain.csv": delimited(ROWS),
    "excel.csv": delimited(TITLED, ";").encode("utf-8-sig"),
    "bars.CSV": delimited(ROWS, "|", quoting=csv.QUOTE_ALL),
    "unicode.tsv": delimited(TITLED, "\t").encode("utf-16"),
    "lines.jsonl": "\n\n".join(json.dumps(dict(zip(ROWS[0], row, strict=True))) for row in ROWS[1:]),
    "book.xlsx": workbook([["About these messages"]], TITLED),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_is_saved(tmp_path, name):
    content = SAVED[name]
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    corpus = inkseam.read(tmp_path / name)
    assert (contents(corpus), corpus.skipped, corpus.notices) == (EXPECTED, (), ())


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_data_frame_is_a_corpus(library):
    columns = {name: [cell or None for cell in cells] for name, *cells in zip(*ROWS, strict=True)}
    frame = pytest.importorskip(library).DataFrame(columns | {"year": [1901, None, 1903, 1904]})
    assert contents(inkseam.read(frame)) == EXPECTED


CELLS = st.text('ab ,;|"\t\n', max_size=12).map("word {}".format)


@given(st.lists(CELLS, min_size=1, max_size=5), st.sampled_from(",;|\t"))
def test_any_cell_is_read_as_written_and_traced_to_its_row(texts, separator):
    corpus = table(delimited([["author", "text"], *(["Ida", text] for text in texts)], separator))
    assert [(one.path, one.text) for one in corpus.documents] == [
        (f"t.csv#{row}", text) for row, text in enumerate(texts, 2)
    ]


def test_a_table_gives_the_distances_of_the_same_texts_in_folders(corpus_of):
    texts = {"Ida/a.txt": prose(0), "Ida/b.txt": prose(1), "Max/c.txt": prose(2)}
    rows = [["name", "who", "body"], *([path, path[:3], text] for path, text in texts.items())]
    read = table(delimited(rows), text_column="Body", author_column="who", id_column="name")
    ours, theirs = inkseam.distances(read), inkseam.distances(corpus_of(texts))
    assert (ours.rows, ours.values.tolist()) == (theirs.rows, theirs.values.tolist())
    assert len({one.sha256 for one in read.documents}) == 3


def test_quotes_are_text_in_tsv_that_was_written_without_quoting():
    texts = ['"Quite so," he said', '"An open quote', "plain words", 'and its end"']
    corpus = table("author\ttext\n" + "".join(f"Ida\t{text}\n" for text in texts), "tsv")
    assert [one.text for one in corpus.documents] == texts


@pytest.mark.parametrize(
    ("content", "format"),
    [
        ('author,text\nIda,first one\nIda,"never closed\nMax,last one\n', "csv"),
        ('author,text\nIda,first one\nIda,"never closed\nMax,"last one"\n', "csv"),
        ("author,text\nIda,first one\nIda,a comma, unquoted\nMax,last one\n", "csv"),
        ("author,text\nIda,first one\nIda\nMax,last one\n", "csv"),
        ('\n{"text": "first one"}\n{"text": "cut\n{"text": "last one"}', "jsonl"),
    ],
)
def test_a_damaged_row_is_named_and_the_rest_is_read(content, format):
    corpus = table(content, format)
    assert [one.text for one in corpus.documents] == ["first one", "last one"]
    assert [(one.path, one.questioned) for one in corpus.skipped] == [(f"t.{format}#3", False)]


@pytest.mark.parametrize(
    ("content", "reading", "message"),
    [
        (
            "Title\nwho;body\nIda;words",
            {},
            "no column 'text'; .*--text-column. Its columns are: 'who', 'body'",
        ),
        ("text,Text\na,b", {}, "several columns that may hold the text"),
        ("text,text\na,b", {}, "several columns that may hold the text"),
        ("text,who\na,b", {"author_column": "by"}, "no column 'by'; name one with --author-column"),
        ("text,who\na,b", {"pool": "thread"}, "no column 'thread' to pool by; there are: row and who"),
        ("", {}, "no column 'text'"),
    ],
)
def test_a_missing_or_ambiguous_column_lists_the_columns(content, reading, message):
    with pytest.raises(InkseamError, match=message):
        table(content, **reading)


def test_rows_that_share_an_id_go_by_their_numbers():
    corpus = table("id,author,text\na,Ida,one\na,Ida,two\nb,Ida,three")
    assert [one.path for one in corpus.documents] == ["t.csv#2", "t.csv#3", "b"]
    assert [notice.kind for notice in corpus.notices] == ["metadata-repeated"]


def test_a_second_sheet_of_texts_is_named():
    assert [one.path for one in table(workbook(ROWS, ROWS), "xlsx").skipped] == ["t.xlsx#Sheet2"]


def test_a_table_past_the_limits_is_refused(tmp_path, monkeypatch):
    (tmp_path / "far.xlsx").write_bytes(workbook({0: ["text"], 1_000_000: [*[""] * 99, "far"]}))
    with pytest.raises(InkseamError, match=r"far\.xlsx: a sheet spans more than the limit"):
        inkseam.read(tmp_path / "far.xlsx")
    monkeypatch.setattr(limits, "FILES", 3)
    with pytest.raises(InkseamError, match="over the limit of 3 rows"):
        table(delimited(ROWS))


def test_questioned_messages_are_pooled_by_a_column_and_get_one_verdict(tmp_path):
    rows = [["who", "text", "Account"], ["Ida", prose(0), "x"], ["Max", prose(1), "y"]]
    rows += [["", "First of two.", "x"], ["", "On its own.", ""], ["?", "Second of two.", "x"]]
    (file := tmp_path / "t.csv").write_text(delimited(rows), "utf-8", newline="")
    pooled = inkseam.read(file, author_column="who", pool="account").documents[2]
    assert (pooled.text, pooled.metadata["pooled"]) == ("First of two.\n\nSecond of two.", "t.csv#4, t.csv#6")
    options = ["--json", "--author-column", "who", "--pool", "Account"]
    lines = CliRunner().invoke(commands, ["attribute", str(file), *options]).stdout.splitlines()
    verdicts = [(one["path"], one["status"]) for one in map(json.loads, lines)]
    assert verdicts == [("account=x", "too-short"), ("t.csv#5", "too-short")]


def test_an_authors_many_files_of_a_few_words_all_count(corpus_of):
    corpus = corpus_of({f"Ida/{number}.txt": "See you there" for number in range(5)})
    assert (len(corpus.documents), corpus.skipped) == (5, ())


def test_an_author_merged_over_several_rows_is_each_rows():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 1, ["text", "first one", "second one", "third one"])
        sheet.write(0, 0, "author")
        sheet.merge_range(1, 0, 2, 0, "Ida")
    assert [one.author for one in table(data.getvalue(), "xlsx").documents] == ["Ida", "Ida", None]


def test_a_table_is_never_read_as_one_text():
    assert "it is a table" in refusal("author,text\nAnn,The wheel is mended.", "export.CSV")
