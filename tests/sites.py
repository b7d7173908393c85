"""Helpers for tests that compare whole sites and run the real command."""

import sys
import time
from pathlib import Path

INKSEAM = Path(sys.executable).with_name("inkseam")


def contents(site, hidden=True):
    files = (file for file in site.rglob("*") if file.is_file())
    found = {file.relative_to(site).as_posix(): file.read_bytes() for file in files}
    return {path: content for path, content in found.items() if hidden or not path.startswith(".")}


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found
