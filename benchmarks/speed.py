"""Cold and cached jobs beside a baseline. Usage: python -m benchmarks.speed DATA [JOB...]"""

import shutil
import subprocess
import sys
import venv
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import inkseam
from benchmarks.processes import INKSEAM, Cost, measure, median, megabytes, run_named

PEERS = Path(__file__).with_name("peers.py")
RUNS = 3


def one_round(texts: Path) -> tuple[dict[str, Cost], float]:
    """Each job's cost, and the megabytes of the site. One text is questioned before the rebuilds."""
    with TemporaryDirectory() as scratch:
        corpus, site = shutil.copytree(texts, Path(scratch, "corpus")), Path(scratch, "site")

        def build(edited: Path | None = None) -> Cost:
            if edited:
                edited.parent.mkdir(exist_ok=True)
                with edited.open("a") as file:
                    file.write("\nOne more line.\n")
            return measure(INKSEAM, "build", corpus, "-o", site, cache=Path(scratch, "cache"))

        costs = {
            "baseline": measure(sys.executable, PEERS, "plain", corpus),
            "distances": measure(INKSEAM, "distances", corpus),
            "build": build(),
        }
        size = megabytes(site)
        first, *_, last = sorted(corpus.rglob("*.txt"))
        (corpus / "unknown").mkdir(exist_ok=True)
        questioned = last.rename(corpus / "unknown" / "text.txt")
        build()
        return costs | {
            "rebuild, nothing changed": build(),
            "rebuild, one note edited": build(corpus / "_notes" / "index.md"),
            "rebuild, one questioned text changed": build(questioned),
            "rebuild, one known text changed": build(first),
        }, size


def jobs_on(name: str, data: Path) -> None:
    rounds, sizes = zip(*(one_round(data / "corpora" / name) for _ in range(RUNS)), strict=True)
    costs = {job: median([one[job] for one in rounds]) for job in rounds[0]}
    for job, cost in costs.items():
        unit = "build" if job.startswith("rebuild") else "baseline"
        print(f"{name}, {job}: {cost}; {cost.seconds / costs[unit].seconds:.2f} x {unit}")
    print(f"{name}, the site: {sizes[0]:,.0f} MB", flush=True)


def khan(data: Path) -> None:
    for name in ("novels-en", "news"):
        folder = data / "corpora" / name
        millions = sum(document.tokens.word_count for document in inkseam.read(folder).documents) / 1e6
        cost = measure(INKSEAM, "segment", "--method", "khan", "--workers", 1, *folder.rglob("*.txt"))
        print(
            f"{name}, Khan's method on one core: {cost.seconds / millions:.2f} s a million words", flush=True
        )


def start(data: Path) -> None:
    print("--help:", median([measure(INKSEAM, "--help") for _ in range(RUNS)]), flush=True)


def faststylometry(data: Path) -> None:
    """It gets an environment of its own, as its dependencies would slow our imports."""
    with TemporaryDirectory() as scratch:
        venv.create(scratch, with_pip=True)
        python = Path(scratch, "bin/python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", "faststylometry"], check=True)
        for name in ("novels-en", "novels-de"):
            runs = [measure(python, PEERS, "faststylometry", data / "corpora" / name) for _ in range(RUNS)]
            print(f"{name}, faststylometry: {median(runs)}", flush=True)


if __name__ == "__main__":
    corpora = {name: partial(jobs_on, name) for name in ("novels-en", "novels-de", "news")}
    run_named({**corpora, "khan": khan, "start": start, "faststylometry": faststylometry})
