"""Builds at ten times the novels, and of 25,000 short texts. Usage: python -m benchmarks.scale DATA"""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import INKSEAM, measure
from benchmarks.shapes import multiplied, pieces

CORPORA = {
    "the novels": partial(multiplied, times=1),
    "ten times the novels": partial(multiplied, times=10),
    "25,000 texts by 500 authors": partial(pieces, documents=25_000, authors=500, words=450),
}


def main(data: Path) -> None:
    for name, make in CORPORA.items():
        with TemporaryDirectory() as scratch:
            corpus, site = (
                make(data / "corpora" / "novels-en", Path(scratch, "corpus")),
                Path(scratch, "site"),
            )
            cost = measure(INKSEAM, "build", corpus, "-o", site)
            size = sum(file.stat().st_size for file in site.rglob("*")) / 2**20
            print(f"{name}: {cost}; site {size:,.0f} MiB", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
