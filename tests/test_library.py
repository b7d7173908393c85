from pathlib import Path

import pytest

from inkseam.errors import InkseamError
from training import library


@pytest.fixture
def folder(tmp_path):
    for name in "plays/Ann/a", "plays/Ann/b", "plays/Bo/a", "verse/Ann/a", "verse/Cy/a":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"{name}.txt").write_text(name)
    return tmp_path


@pytest.mark.parametrize(
    ("leave_out", "kept"),
    [
        (["plays"], ["verse/Ann/a", "verse/Cy/a"]),
        (["Ann"], ["plays/Bo/a", "verse/Cy/a"]),
        (["plays/Ann", "Cy"], ["plays/Bo/a", "verse/Ann/a"]),
    ],
)
def test_kinds_and_authors_can_be_left_out(folder, leave_out, kept):
    assert [work.text() for work in library.works(library.read(folder, leave_out))] == kept


def test_a_misspelt_name_or_an_empty_library_is_refused(folder):
    with pytest.raises(InkseamError, match="'Anne'"):
        library.read(folder, ["Anne"])
    with pytest.raises(InkseamError, match="KIND/AUTHOR"):
        library.read(folder / "plays")


def test_provenance_gives_the_command_and_sources_but_no_path(folder):
    given = [str(folder), "--seed", "3", "--leave-out", "Bo", "--output", str(folder / "out")]
    arguments = library.parser("", Path()).parse_args(given)

    def record():
        return library.provenance("training.x", arguments, library.read(folder, arguments.leave_out))

    before = record()
    assert before.command == "python -m training.x LIBRARY --seed 3 --leave-out Bo"
    assert [(one.kind, one.authors, one.works) for one in before.sources] == [
        ("plays", 1, 2),
        ("verse", 2, 2),
    ]
    (folder / "verse/Cy/a.txt").write_text("changed")
    assert [a == b for a, b in zip(before.sources, record().sources, strict=True)] == [True, False]
