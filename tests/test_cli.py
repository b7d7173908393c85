import csv
import io
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from inkseam.attribution.results import Candidate, Part, Verdict
from inkseam.cli import commands
from inkseam.cli.terminal_output import json_line

FRENCH = "Le matin, nous sommes descendus vers la rivière, où les pêcheurs attendaient déjà leurs barques. "


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def records(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def matrix(*arguments):
    return list(csv.reader(io.StringIO(run("distances", *arguments).stdout)))


def test_help_loads_no_numpy():
    code = "import sys, inkseam.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_distances_are_labelled_by_path_with_an_empty_corner(small_corpus):
    header, *rows = matrix(small_corpus, "--measure", "delta", "--top", 100)
    assert header[:2] == ["", "Jefferson/1801.txt"]
    assert [row[0] for row in rows] == header[1:]
    assert [float(row[number]) for number, row in enumerate(rows, 1)] == [0] * 10


def test_authors_are_pooled_without_the_questioned_texts(small_corpus):
    assert matrix(small_corpus, "--by", "author")[0] == ["", "Jefferson", "Obama", "Truman"]


def test_labels_never_enter_a_document_distance(small_corpus):
    before = matrix(small_corpus)
    (small_corpus / "metadata.csv").write_text("path,author\nJefferson/1801.txt,Obama\n")
    assert matrix(small_corpus) == before


def test_the_settings_file_applies_and_options_overrule_it(small_corpus):
    plain, eder = matrix(small_corpus), matrix(small_corpus, "--measure", "eder")
    (small_corpus / "inkseam.toml").write_text('measure = "eder"')
    assert matrix(small_corpus) == eder != plain == matrix(small_corpus, "--measure", "cosine-delta")


def test_samples_are_numbered(small_corpus):
    header = matrix(small_corpus, "--sampling", "slices", "--sample-words", 900)[0]
    assert header[1:3] == ["Jefferson/1801.txt#1", "Jefferson/1801.txt#2"]


def test_a_mixed_folder_covers_the_commonest_language_and_says_so(small_corpus):
    (small_corpus / "Obama" / "récit.txt").write_text(FRENCH * 30, "utf-8")
    assert "This covers en" in run("distances", small_corpus).stderr
    assert matrix(small_corpus, "--language", "fr")[0] == ["", "Obama/récit.txt"]


def test_a_name_like_a_formula_is_inert_in_the_matrix(small_corpus):
    (small_corpus / "Obama").rename(small_corpus / "=1+1")
    assert matrix(small_corpus, "--by", "author")[0][1] == "'=1+1"


@pytest.mark.parametrize(
    ("method", "figure"), [("default", "probability"), ("delta", "score"), ("committee", "score")]
)
def test_every_questioned_text_gets_a_record(small_corpus, method, figure):
    (small_corpus / "unknown" / "damaged.docx").write_bytes(b"PK\x03\x04 and no more")
    damaged, mystery = records("attribute", small_corpus, "--method", method)
    assert (damaged["status"], damaged["author"], damaged["ranking"]) == ("unreadable", None, [])
    assert (mystery["path"], mystery["ranking"][0]["author"]) == ("unknown/mystery.txt", "Jefferson")
    assert figure in mystery["ranking"][0]
    assert "Jefferson" in run("attribute", small_corpus, "--method", method).stdout


def test_segment_answers_for_every_file_as_it_was_given(small_corpus, tmp_path):
    (tmp_path / "short.txt").write_text("Only three words.")
    files = [small_corpus / "Obama/2010.txt", tmp_path / "short.txt", tmp_path / "missing.txt"]
    found = records("segment", *files, files[0], "--method", "khan")
    assert [record["path"] for record in found] == [*map(str, files), str(files[0])]
    assert [record["status"] for record in found] == ["breaches", "too-short", "unreadable", "breaches"]
    assert found[0]["borders"] == [breach["offset"] for breach in found[0]["breaches"]]
    assert run("segment", files[2]).exit_code == 1


def test_pan_answers_replace_our_own_and_never_a_sets_labels(small_corpus, tmp_path):
    file, truth = small_corpus / "Obama/2010.txt", tmp_path / "pan" / "2010.truth"
    for method in ("default", "khan"):
        (record,) = records("segment", file, "--method", method, "--pan", truth.parent)
        assert json.loads(truth.read_text())["borders"] == record["borders"]
    truth.write_text('{"borders": [5]}')
    assert run("segment", file, "--pan", truth.parent).exit_code == 1
    assert truth.read_text() == '{"borders": [5]}'


def test_check_says_how_each_file_was_read(small_corpus):
    first, *rest = records("check", small_corpus)
    assert {"author": "Jefferson", "title": "1801", "language": "en", "notices": []}.items() <= first.items()
    assert len(rest) == 9
    assert "(questioned)" in run("check", small_corpus).stdout


@pytest.mark.parametrize("command", ["build", "check", "distances", "attribute", "serve"])
def test_a_missing_folder_gets_one_line_and_exit_1(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(command, "nowhere")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "nowhere" in result.stderr
    assert not any(tmp_path.iterdir())


def test_wrong_usage_exits_2(small_corpus):
    assert run("distances", small_corpus, "--measure", "nearness").exit_code == 2
    assert run("distances", small_corpus, "--sample-words", "5").exit_code == 2


def test_an_empty_file_is_named_and_only_strict_fails(small_corpus, tmp_path):
    (small_corpus / "Obama" / "empty.txt").touch()
    for arguments in (["build", small_corpus, "-o", tmp_path / "site"], ["distances", small_corpus]):
        assert run(*arguments, "--strict").exit_code == 1
        result = run(*arguments)
        assert (result.exit_code, "empty.txt" in result.stderr) == (0, True)


def test_the_cache_can_be_left_alone_and_cleared(small_corpus, tmp_path):
    def entries():
        return [file for file in (tmp_path / "cache").rglob("*") if file.is_file()]

    run("build", small_corpus, "-o", tmp_path / "site", "--no-cache")
    assert not entries()
    run("build", small_corpus, "-o", tmp_path / "site")
    assert entries()
    run("clear-cache")
    assert not entries()


def test_a_word_list_that_matches_nothing_is_refused(small_corpus, tmp_path):
    (tmp_path / "list.txt").write_text("zzzz")
    result = run("distances", small_corpus, "--word-list", tmp_path / "list.txt")
    assert (result.exit_code, "word list" in result.stderr) == (1, True)


def test_pan_gets_no_answer_for_a_file_that_was_not_read(small_corpus, tmp_path):
    run("segment", small_corpus / "Obama/2010.txt", tmp_path / "absent.txt", "--pan", tmp_path / "pan")
    assert [file.name for file in (tmp_path / "pan").iterdir()] == ["2010.truth"]


def test_no_part_of_a_name_becomes_a_formula_where_semicolons_divide_cells(small_corpus):
    (small_corpus / "Obama").rename(small_corpus / "=a;=2+2")
    assert "'=a;'=2+2" in matrix(small_corpus, "--by", "author")[0]


def test_notes_are_found_under_any_case_and_any_file_name(small_corpus, tmp_path):
    (small_corpus / "_Notes").mkdir()
    (small_corpus / "_Notes" / os.fsdecode(b"caf\xe9.md")).write_text("# Sources and thanks")
    run("build", small_corpus, "-o", tmp_path / "site")
    assert "Sources and thanks" in (tmp_path / "site/index.html").read_text("utf-8")


def test_a_json_line_is_one_line_and_keeps_a_null_that_means_nobody():
    parts, ranking = (Part(0, 9, None, 0.5),), (Candidate("Zoë\u2028", score=1.0),)
    (line,) = json_line("a", Verdict("a\udcff", "mixed", None, "", ranking, parts=parts)).splitlines()
    record = json.loads(line)
    assert (record["author"], record["parts"][0]["author"]) == (None, None)
    assert record["ranking"] == [{"author": "Zoë\u2028", "support": "", "score": 1.0}]


def test_each_row_of_a_table_is_verified_and_segmented_as_its_file_is(small_corpus, tmp_path):
    files, table = sorted(small_corpus.glob("*/*.txt")), tmp_path / "all.jsonl"
    rows = [{"author": file.parent.name, "text": file.read_bytes().decode()} for file in files]
    table.write_text("\n".join(map(json.dumps, rows)))
    [by_row], [by_file] = (records("verify", one, "--claimed", "Obama") for one in (table, small_corpus))
    assert by_row == by_file | {"path": "all.jsonl#10"}
    found = records("segment", table, "--pan", tmp_path / "pan")
    assert found[-1] == records("segment", files[-1])[0] | {"path": "all.jsonl#10"}
    assert {file.stem for file in (tmp_path / "pan").iterdir()} == {one["path"] for one in found}
