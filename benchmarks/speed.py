"""Cold and cached jobs, beside a baseline and faststylometry. Usage: python -m benchmarks.speed DATA"""

import shutil
import subprocess
import sys
import venv
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import INKSEAM, Cost, measure, median

PEERS = Path(__file__).with_name("peers.py")
RUNS = 3


def peer_python(folder: Path) -> Path:
    """faststylometry gets an environment of its own, as its dependencies would slow our imports."""
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", "faststylometry"], check=True)
    return folder / "bin/python"


def one_round(novels: Path, peer: Path) -> dict[str, Cost]:
    with TemporaryDirectory() as scratch:
        corpus, cache = shutil.copytree(novels, Path(scratch, "corpus")), Path(scratch, "cache")
        (corpus / "_notes").mkdir()

        def build(edited: Path | None = None) -> Cost:
            if edited:
                with edited.open("a") as file:
                    file.write("\nOne more line.\n")
            return measure(INKSEAM, "build", corpus, "-o", Path(scratch, "site"), cache=cache)

        return {
            "baseline": measure(sys.executable, PEERS, "plain", corpus),
            "faststylometry": measure(peer, PEERS, "faststylometry", corpus),
            "distances": measure(INKSEAM, "distances", corpus),
            "build": build(),
            "rebuild, nothing changed": build(),
            "rebuild, one note edited": build(corpus / "_notes" / "index.md"),
            "rebuild, one text changed": build(min(corpus.glob("*.txt"))),
            "--help": measure(INKSEAM, "--help"),
            "bare Python": measure(sys.executable, "-c", ""),
        }


def main(data: Path) -> None:
    with TemporaryDirectory() as scratch:
        peer = peer_python(Path(scratch))
        for name in ("novels-en", "novels-de"):
            runs = defaultdict(list)
            for _ in range(RUNS):
                for job, cost in one_round(data / "corpora" / name, peer).items():
                    runs[job].append(cost)
            costs = {job: median(found) for job, found in runs.items()}
            for job, cost in costs.items():
                unit = "build" if job.startswith("rebuild") else "baseline"
                print(f"{name}, {job}: {cost}; {cost.seconds / costs[unit].seconds:.2f} x {unit}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
