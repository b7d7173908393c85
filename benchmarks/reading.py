"""Reading speed: each format at the size of a novel and at ten times that, tiny texts and a mailbox.

Run `python -m benchmarks.reading DATA`, where DATA/corpora/novels-en holds the English novels of the refcor
collection (cophi-wue/refcor). pandoc and LibreOffice write the files. Times are CPU seconds on one core.
"""

import argparse
import html
import re
import subprocess
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from inkseam.reading import health
from inkseam.reading.corpus import read_corpus
from inkseam.reading.document import Document
from inkseam.reading.files import read_file
from inkseam.runtime.workers import running_on

BY_PANDOC = ("md", "docx", "odt", "rtf", "html", "epub", "tei")
USUAL_WORDS = 100_000
TINY_TEXTS, TINY_WORDS = 25_000, 300


def in_every_format(paragraphs: Sequence[str], stem: Path) -> dict[str, Path]:
    """The paragraphs as `stem` with each suffix, written by pandoc and, for the PDF, LibreOffice."""
    files = {suffix: stem.with_suffix(f".{suffix}") for suffix in ("txt", *BY_PANDOC)}
    files["txt"].write_text("\n\n".join(paragraphs), "utf-8")
    page = "".join(f"<p>{html.escape(paragraph)}</p>\n" for paragraph in paragraphs).encode()
    for suffix in BY_PANDOC:
        command = ["pandoc", "--standalone", "--from", "html", "--output", str(files[suffix])]
        subprocess.run(command, input=page, check=True, capture_output=True)
    return files | {"pdf": by_libreoffice([files["docx"]], "pdf", stem.parent)[0]}


def by_libreoffice(files: Sequence[Path], suffix: str, folder: Path) -> list[Path]:
    profile = f"-env:UserInstallation={(files[0].parent / '.profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", str(folder)]
    subprocess.run([*command, *map(str, files)], check=True, capture_output=True)
    return [folder / f"{file.stem}.{suffix}" for file in files]


def _paragraphs(novels: Path, words: int) -> Iterator[str]:
    for file in sorted(novels.glob("*.txt")):
        for paragraph in re.split(r"\n\s*\n", file.read_text("utf-8-sig")):
            if words <= 0:
                return
            words -= len(paragraph.split())
            yield " ".join(paragraph.split())


def _seconds(work: Callable[[], object]) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _formats(novels: Path, scratch: Path) -> None:
    usual = in_every_format(list(_paragraphs(novels, USUAL_WORDS)), scratch / "usual")
    large = in_every_format(list(_paragraphs(novels, 10 * USUAL_WORDS)), scratch / "large")
    print(f"format  {USUAL_WORDS:,} words  ten times that  growth  words read")
    for suffix in usual:
        first, second = (
            _seconds(partial(read_file, files[suffix], f"x.{suffix}")) for files in (usual, large)
        )
        read = read_file(large[suffix], f"x.{suffix}")
        words = f"{read.tokens.word_count:,}" if isinstance(read, Document) else read.reason
        print(f"{suffix:6}  {first:11.3f} s  {second:12.3f} s  {second / first:6.1f}  {words}", flush=True)


def _tiny_texts(novels: Path, folder: Path, count: int) -> Path:
    words = (word for paragraph in _paragraphs(novels, count * TINY_WORDS) for word in paragraph.split())
    for number in range(count):
        file = folder / f"author{number // 50}" / f"{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(" ".join(islice(words, TINY_WORDS)), "utf-8")
    return folder


def _mailbox(novels: Path, file: Path, count: int) -> Path:
    """Replies of `TINY_WORDS` words, of which half are quoted."""
    words = (word for paragraph in _paragraphs(novels, count * TINY_WORDS) for word in paragraph.split())
    with file.open("w", encoding="utf-8") as mailbox:
        for number in range(count):
            own, quoted = (textwrap.fill(" ".join(islice(words, TINY_WORDS // 2))) for _ in range(2))
            mailbox.write(
                f"From - Tue Jan  5 09:30:00 2021\nFrom: Writer <writer{number // 50}@example.org>\n"
                f"Date: Tue, 5 Jan 2021 09:30:00 +0000\nSubject: Re: Letter {number}\n"
                f"Content-Type: text/plain; charset=utf-8\n\n{own}\n\n"
                f"Somebody wrote:\n{textwrap.indent(quoted, '> ')}\n\n-- \nWriter\n\n"
            )
    return file


def _folder(name: str, folder: Path) -> None:
    with running_on(workers=1):
        reading, corpus = _seconds(partial(read_corpus, folder)), read_corpus(folder)
    checking = _seconds(partial(health.check, corpus))
    print(f"{len(corpus.documents):,} {name}: reading {reading:.2f} s, health {checking:.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    novels = parser.parse_args().data / "corpora" / "novels-en"
    with tempfile.TemporaryDirectory() as scratch:
        _formats(novels, Path(scratch))
        _folder("novels", novels)
        for count in (TINY_TEXTS // 10, TINY_TEXTS):
            _folder(f"texts of {TINY_WORDS} words", _tiny_texts(novels, Path(scratch, str(count)), count))
            _folder("messages", _mailbox(novels, Path(scratch, f"{count}.mbox"), count))


if __name__ == "__main__":
    main()
