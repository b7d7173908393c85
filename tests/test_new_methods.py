"""The contributors' guide, followed in a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.sites import contents

ROOT = Path(__file__).parents[1]
USES = """
import inkseam
from inkseam.cli import commands

assert "The commas" in inkseam.attribute("corpus", method="commas").verdicts[0].sentence
assert len(inkseam.segment("corpus/Obama/2010.txt", method="halves").borders) == 1
for line in ("attribute corpus --method commas", "segment corpus/Obama/2010.txt --method halves"):
    commands([*line.split(), "--json"], standalone_mode=False)
with open("corpus/inkseam.toml", "w") as settings:
    settings.write('attribution = "commas"\\ndetector = "halves"')
inkseam.build_site("corpus", "site")
"""


def follow_the_guide(checkout):
    guide, table = (ROOT / "CONTRIBUTING.md").read_text("utf-8"), checkout / "generator/inkseam/methods.py"
    for place, code in re.findall(r"^```python\n# (.*?)\n(.*?)^```", guide, re.M | re.S):
        if place.startswith("in "):
            opening = f"{place.removeprefix('in ')} = {{\n"
            table.write_text(table.read_text("utf-8").replace(opening, opening + code), "utf-8")
        else:
            (checkout / place).write_text(code, "utf-8")


def test_a_method_is_one_module_and_one_row(small_corpus, tmp_path):
    checkout = tmp_path / "checkout"
    for folder in ("generator", "templates"):
        shutil.copytree(ROOT / folder, checkout / folder, ignore=shutil.ignore_patterns("__pycache__"))
    before = contents(checkout)
    follow_the_guide(checkout)
    touched = {Path(path).name for path, content in contents(checkout).items() if before.get(path) != content}
    assert touched == {"commas.py", "halves.py", "methods.py"}

    environment = os.environ | {"PYTHONPATH": str(checkout / "generator")}
    printed = subprocess.check_output([sys.executable, "-c", USES], cwd=tmp_path, env=environment)
    verdict, segmentation = map(json.loads, printed.splitlines())
    assert verdict["sentence"].startswith("The commas are most like")
    assert [segment["hand"] for segment in segmentation["segments"]] == [0, 1]

    site = b"".join(contents(tmp_path / "site").values()).decode(errors="replace")
    for words in ("The commas are most like", "ranked by their commas", "cut in the middle"):
        assert words in site
