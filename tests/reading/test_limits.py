import subprocess
import sys
import zipfile

import pytest

from inkseam.errors import InkseamError
from inkseam.reading import limits
from inkseam.reading.listing import list_files
from tests.reading.samples import document, docx, refusal, run, tei

CAPPED = """
import resource, sys
from pathlib import Path
from inkseam.reading.files import read_file
import inkseam.reading.formats.docx, inkseam.reading.formats.html, inkseam.reading.formats.tei
now = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (now + (100 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
print(read_file(Path(sys.argv[1]), sys.argv[1]).reason)
"""


def too_large(file):
    with file.open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)


def unpacks_too_far(file):
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(limits.UNPACKED_BYTES // limits.MEBIBYTE + 1):
            part.write(b" " * limits.MEBIBYTE)


def understates_its_size(file):
    unpacks_too_far(file)
    data = bytearray(file.read_bytes())
    size_field = data.rindex(b"PK\x01\x02") + 24
    data[size_field : size_field + 4] = (1000).to_bytes(4, "little")
    file.write_bytes(data)


def too_deep(file):
    file.write_text(tei("<div>" * 100_000 + "words" + "</div>" * 100_000))


def too_many_rules(file):
    file.write_text("<style>" + "b p {display: none}" * 1000 + "</style>" + "<p>words" * 10_000)


def multiplies_entities(file):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    file.write_text(tei("<p>&e10;</p>", prolog=f'<!DOCTYPE TEI [<!ENTITY e0 "word ">{entities}]>'))


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("a.txt", too_large, "limit of 200 MiB a file"),
        ("a.docx", unpacks_too_far, "unpacks to more than the limit of 200 MiB"),
        ("a.docx", understates_its_size, "damaged"),
        ("a.xml", too_deep, "limit of 2,048 levels"),
        ("a.html", too_deep, "limit of 2,048 levels"),
        ("a.html", too_many_rules, "limit of 10,000,000"),
        ("a.xml", multiplies_entities, "too large"),
    ],
)
def test_a_file_over_a_limit_is_refused_in_little_memory_and_time(name, write, cause, tmp_path):
    write(tmp_path / name)
    result = subprocess.run([sys.executable, "-c", CAPPED, tmp_path / name], capture_output=True, text=True)
    assert cause in result.stdout, result.stderr


@pytest.mark.parametrize("name", ["a.xml", "a.html"])
def test_nesting_just_under_the_limit_is_read(name):
    depth = limits.XML_DEPTH - 10
    assert "deep words" in document(tei("<div>" * depth + "deep words" + "</div>" * depth), name).text


def test_too_many_texts_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 3)
    for number in range(4):
        (tmp_path / f"{number}.txt").touch()
    with pytest.raises(InkseamError, match="over the limit of 3 texts"):
        list_files(tmp_path)


def test_xml_never_loads_another_file(tmp_path):
    (text := tmp_path / "private.txt").write_text("private words")
    (dtd := tmp_path / "private.dtd").write_text('<!ENTITY outside "private words">')
    for doctype in (
        f'<!DOCTYPE TEI [<!ENTITY outside SYSTEM "{text.as_uri()}">]>',
        f'<!DOCTYPE TEI SYSTEM "{dtd.as_uri()}">',
        f'<!DOCTYPE TEI [<!ENTITY % more SYSTEM "{dtd.as_uri()}"> %more;]>',
    ):
        read = document(tei("<p>own words &outside;</p>", prolog=doctype), "a.xml")
        assert read.text.startswith("own words") and "private" not in read.text
        assert len(read.notices) == 1
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" href="{text.as_uri()}" parse="text"/>'
    assert document(tei(f"<p>own words{include}</p>"), "a.xml").text == "own words"
    assert "entity" in refusal(docx(run("&outside;")), "a.docx")


def test_an_edition_that_only_names_a_dtd_is_read():
    assert (
        document(tei("<p>caf&eacute;</p>", prolog='<!DOCTYPE TEI SYSTEM "tei.dtd">'), "a.xml").text == "café"
    )
