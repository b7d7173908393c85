"""Builds of many words, many texts and many authors. Usage: python -m benchmarks.scale DATA [JOB...]"""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import INKSEAM, measure, megabytes, run_named
from benchmarks.shapes import multiplied, pieces

SERIES: dict[str, dict[str, Callable[[Path, Path], Path]]] = {
    "words": {f"{times} x the novels": partial(multiplied, times=times) for times in (1, 10)},
    "texts": {"25,000 texts by 500 authors": partial(pieces, documents=25_000, authors=500, words=450)},
    "authors": {
        f"{authors:,} authors of four texts": partial(
            pieces, documents=4 * authors, authors=authors, words=450
        )
        for authors in (500, 2000)
    },
}


def builds(corpora: Mapping[str, Callable[[Path, Path], Path]], data: Path) -> None:
    first = 0.0
    for name, make in corpora.items():
        with TemporaryDirectory() as scratch:
            corpus, site = make(data / "corpora/novels-en", Path(scratch, "corpus")), Path(scratch, "site")
            cost = measure(INKSEAM, "build", corpus, "-o", site)
            growth = f"; {cost.seconds / first:.1f} times as long" if first else ""
            print(f"{name}: {cost}; site {megabytes(site):,.0f} MB{growth}", flush=True)
            first = first or cost.seconds


if __name__ == "__main__":
    run_named({name: partial(builds, corpora) for name, corpora in SERIES.items()})
