"""The command line: the only code that prints. Each command imports what it needs, so that help is quick."""

import gc
import os
import sys

from inkseam.cli import attribution, breaches, corpus, similarity, site  # noqa: F401 (they register commands)
from inkseam.cli.base import commands


def main() -> None:
    # Documents run on our own threads. A second pool beneath them would cost time and repeatability.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # results are many small objects without cycles, not worth scanning often
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    commands()
