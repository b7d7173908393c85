"""Every family, measure and method, by command and by API. Usage: python -m benchmarks.breadth DATA"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import inkseam
from benchmarks.processes import INKSEAM, measure
from benchmarks.shapes import pieces
from inkseam.choices import CHOICES

SHAPES = {"4 x 500 words": (4, 2, 500), "3,000 x 100": (3000, 30, 100), "4 x 1,000,000": (4, 2, 1_000_000)}
JOBS = [
    *(("distances", "features", name) for name in CHOICES["features"]),
    *(("distances", "measure", name) for name in CHOICES["measure"]),
    *(("attribute", "method", name) for name in CHOICES["attribution"]),
    *(("segment", "method", name) for name in ("default", "khan")),
]


def timings(corpora: list[Path], job: str, option: str, value: str) -> Iterator[str]:
    for corpus in corpora:
        inputs = sorted(corpus.rglob("*.txt")) if job == "segment" else [corpus]
        by_command = measure(INKSEAM, job, f"--{option}", value, *inputs).seconds
        start = time.perf_counter()
        for source in inputs:
            getattr(inkseam, job)(source, **{option: value})
        yield f"{by_command:.2f} / {time.perf_counter() - start:.2f}"


def main(data: Path) -> None:
    with TemporaryDirectory() as scratch:
        novels = data / "corpora" / "novels-en"
        corpora = [pieces(novels, Path(scratch, name), *shape) for name, shape in SHAPES.items()]
        print("Seconds, command / API", *SHAPES, sep=" | ")
        for job, option, value in JOBS:
            print(f"{job} {value}", *timings(corpora, job, option, value), sep=" | ", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
