"""Neutral labels for authors and texts, and the key to them, which stays with the corpus."""

import csv
import hashlib
import io
from collections.abc import Collection
from pathlib import Path

from inkseam.decoding import read_text
from inkseam.errors import InkseamError
from inkseam.spreadsheets import csv_line, inert

KEY = "inkseam-key.csv"
HEADINGS = ["label", "stands for"]


class Labels:
    """A name keeps its label from build to build, and no label is ever given to another."""

    def __init__(self, corpus: Path) -> None:
        self.file = corpus / KEY if corpus.is_dir() else corpus.with_name(f"{corpus.name}.{KEY}")
        self.rows = self._read() if self.file.exists() else []

    def of(self, kind: str, names: Collection[str], secret: str) -> dict[str, str]:
        """Labels such as "Author 03". `secret` shuffles the new ones, or they would keep the names' order."""
        known = {name: label for label, name in self.rows if label.startswith(f"{kind} ")}
        new = [name for name in names if inert(name) not in known]
        last = max((int(label.split()[1]) for label in known.values()), default=0)
        new.sort(key=lambda name: hashlib.sha256(f"{secret}{name}".encode()).digest())
        for number, name in enumerate(new, last + 1):
            cell = str(inert(name))
            known[cell] = f"{kind} {number:0{len(str(last + len(new)))}}"
            self.rows.append([known[cell], cell])
        if new:
            self._write()
        return {name: known[str(inert(name))] for name in names}

    def _read(self) -> list[list[str]]:
        text = read_text(self.file)
        try:
            # A spreadsheet may have saved it again with its own separator.
            lines = csv.reader(io.StringIO(text), delimiter=text[len(HEADINGS[0])])
            headings, *rows = (line[:2] for line in lines if "".join(line).strip())
            numbers = {(label.split()[0], int(label.split()[1])) for label, _ in rows}
            if headings != HEADINGS or len(numbers) < len(rows):
                raise ValueError
        except ValueError, IndexError, csv.Error:
            raise InkseamError(
                f"{self.file} is damaged: under the headings '{', '.join(HEADINGS)}', each row needs a label "
                "of its own and a name; restore it, or remove it to get new labels"
            ) from None
        return rows

    def _write(self) -> None:
        draft = self.file.with_name(f".{self.file.name}")
        try:
            draft.unlink(missing_ok=True)  # or a link of that name would be written through
            draft.touch(0o600)
            draft.write_text("".join(f"{csv_line(row)}\n" for row in [HEADINGS, *self.rows]), "utf-8-sig")
            draft.replace(self.file)
        except OSError as error:
            raise InkseamError(
                f"the key to the labels cannot be saved as {self.file} ({error.strerror}); "
                "move the corpus to a folder that you can write to"
            ) from None
