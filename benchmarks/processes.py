"""Whole processes, timed, with their memory summed over all their children."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

INKSEAM = Path(sys.executable).with_name("inkseam")


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:,.0f} MiB"


def measure(*command: object, cache: Path | None = None) -> Cost:
    """Run a command to its end, with an empty cache unless one is given."""
    peak, ended = 0, threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        while not ended.wait(0.1):
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(True)]))

    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"INKSEAM_CACHE_DIR": str(cache or empty)}
        start = time.perf_counter()
        child = psutil.Popen(
            list(map(str, command)), env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        threading.Thread(target=watch, args=(child,), daemon=True).start()
        complaint = child.communicate()[1]
        seconds = time.perf_counter() - start
        ended.set()
    if child.returncode:
        sys.exit(f"{command[:3]} failed: {complaint.decode()[-500:]}")
    return Cost(seconds, peak / 2**20)


def median(costs: list[Cost]) -> Cost:
    return Cost(sorted(c.seconds for c in costs)[len(costs) // 2], max(c.mebibytes for c in costs))


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def run_named(jobs: Mapping[str, Callable[[Path], None]]) -> None:
    """Run the jobs that the command line names after the data folder, or all of them."""
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= jobs.keys():
        sys.exit(f"Give the data folder, and then any of: {', '.join(jobs)}")
    for name in sys.argv[2:] or jobs:
        jobs[name](Path(sys.argv[1]))
