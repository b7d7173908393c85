"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
from dataclasses import fields
from pathlib import Path

import pytest

import inkseam
from inkseam.cli import commands
from inkseam.settings import Settings, load_settings
from tests.sites import INKSEAM

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def test_the_first_report_can_be_followed(tmp_path):
    script = "".join(blocks(ROOT / "docs/first-report.md", "sh"))
    path = f"{INKSEAM.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    assert all((tmp_path / site / "index.html").is_file() for site in ("demo-site", "report", "public"))


def test_the_api_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks(ROOT / "docs/api.md", "python")), {})
    printed = capsys.readouterr().out.splitlines()
    assert (printed[0], printed[-1]) == ("52 texts", "too-short")


def test_the_notebook_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks(ROOT / "docs/notebooks.md", "python")), {})
    author, accuracy = capsys.readouterr().out.splitlines()
    assert author == "Ronald Reagan"
    assert float(accuracy) > 0.6


@pytest.mark.parametrize("toml", [block for page in PAGES for block in blocks(page, "toml")])
def test_example_settings_load(toml, tmp_path):
    (tmp_path / "inkseam.toml").write_text(toml, "utf-8")
    assert load_settings(tmp_path) != Settings()


def test_every_setting_is_documented():
    documented = re.findall(r"^\| `(\w+)`", (ROOT / "docs/settings.md").read_text("utf-8"), re.M)
    assert sorted(documented) == sorted(field.name for field in fields(Settings))


def test_every_command_and_function_is_documented():
    def documented(page):
        return set(re.findall(r"^\| `([\w-]+)", (ROOT / "docs" / page).read_text("utf-8"), re.M))

    assert documented("commands.md") == set(commands.commands)
    assert documented("api.md") == set(inkseam.__all__) - {"InkseamError"}


def test_links_lead_to_pages_and_headings_that_exist():
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
