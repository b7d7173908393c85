"""Corpora of extreme shapes, cut from a folder of novels. They serve for timing, never for accuracy."""

import random
from pathlib import Path


def _novels(folder: Path) -> dict[Path, str]:
    return {file: file.read_text("utf-8-sig") for file in sorted(folder.glob("*.txt"))}


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def multiplied(novels: Path, target: Path, times: int) -> Path:
    """Each novel `times` over, with the words of each line shuffled, so that no text is another's copy."""
    shuffler = random.Random(0)
    for file, text in _novels(novels).items():
        lines = [line.split() for line in text.splitlines()]
        for copy in range(times):
            _write(target / f"{file.stem}-{copy}.txt", "\n".join(map(" ".join, lines)))
            for line in lines:
                shuffler.shuffle(line)
    return target


def pieces(novels: Path, target: Path, documents: int, authors: int, words: int) -> Path:
    """Consecutive passages of `words` words, dealt in runs to `authors`; one in fifty is questioned."""
    stream = " ".join(_novels(novels).values()).split(maxsplit=documents * words)
    for number in range(documents):
        author = "unknown" if number % 50 == 1 else f"author{number * authors // documents:03}"
        _write(target / author / f"{number:05}.txt", " ".join(stream[number * words : (number + 1) * words]))
    return target
