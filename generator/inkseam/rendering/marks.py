"""Review marks, as a browser exports them and the owner drops them into the corpus."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from inkseam.errors import InkseamError
from inkseam.rendering.owner import files_under, log, within

FOLDER = "_reviews"
FORMAT, VERSION = "inkseam-review", 1
DECISIONS = ("confirmed", "rejected", "added", "comment")
REQUIRED = {"path": str, "sha256": str, "offset": int, "decision": str}
OPTIONAL = ("comment", "reviewer", "excerpt", "time")

Mark = dict[str, Any]


def read_marks(corpus: Path | None, contents: Mapping[str, Any], text: bool) -> dict[str, list[Mark]]:
    """The marks on each document's page, by its address. Those made on an earlier text are `stale`."""
    files = _files(corpus) if corpus else {}
    marks = [mark for name, file in files.items() for mark in _read(name, file)]
    # Exports overlap: of one reviewer's marks at one place, the last stands.
    latest = {
        (mark["path"], mark["sha256"], mark["offset"], mark["reviewer"]): mark
        for mark in sorted(marks, key=lambda mark: mark["time"])
    }
    by_path = {document["path"]: document for document in contents["documents"]}
    by_hash = {document["hash"]: document for document in contents["documents"]}
    found, homeless = defaultdict(list), set()
    for mark in sorted(latest.values(), key=lambda mark: (mark["offset"], mark["reviewer"])):
        if document := by_path.get(mark["path"]) or by_hash.get(mark["sha256"]):
            shown = {"path": document["path"], "excerpt": mark["excerpt"] if text else ""}
            found[document["url"]].append({**mark, **shown, "stale": mark["sha256"] != document["hash"]})
        else:
            homeless.add(mark["path"])
    for path in sorted(homeless):
        log.warning(
            f"The review marks on {path} stay in their file, unpublished: the corpus has no such text."
        )
    return found


def _files(corpus: Path) -> dict[str, Path]:
    """Exports in the corpus's top two levels, and every JSON file in `_reviews/`."""
    near = sorted([*corpus.glob("*.json"), *corpus.glob("[!.]*/*.json")])
    files = {file.relative_to(corpus).as_posix(): within(corpus, file) for file in near if _is_export(file)}
    kept = {f"{FOLDER}/{name}": file for name, file in files_under(corpus, FOLDER).items()}
    return files | {name: file for name, file in kept.items() if file.suffix.lower() == ".json"}


def _is_export(file: Path) -> bool:
    if file.name.startswith(".") or not file.is_file():
        return False
    with file.open("rb") as opened:  # other JSON may be large; the NULs are those of UTF-16
        return file.name.startswith(FORMAT) or f'"{FORMAT}"'.encode() in opened.read(4096).replace(b"\0", b"")


def _read(name: str, file: Path) -> list[Mark]:
    try:
        export = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InkseamError(f"{name} is not valid JSON ({error}); export the marks again") from None
    if (
        not isinstance(export, dict)
        or export.get("format") != FORMAT
        or type(export.get("marks")) is not list
    ):
        raise InkseamError(f"{name} is not an export of review marks; move it out of the corpus")
    if export.get("version") != VERSION:
        raise InkseamError(
            f"{name} has version {export.get('version')!r} of the review format, and this inkseam reads "
            f"the number {VERSION}; upgrade inkseam, or export the marks again"
        )
    return [_checked(f"{name}, mark {number}", mark) for number, mark in enumerate(export["marks"], 1)]


def _checked(where: str, mark: Any) -> Mark:
    given = mark if isinstance(mark, dict) else {}
    checked: Mark = {key: given.get(key) for key in REQUIRED} | {
        key: given.get(key) or "" for key in OPTIONAL
    }
    for key, value in checked.items():
        if type(value) is not REQUIRED.get(key, str) or (key == "offset" and value not in range(2**31)):
            raise InkseamError(f"{where}: '{key}' must be {'a whole number' if key == 'offset' else 'text'}")
    if checked["decision"] not in DECISIONS:
        raise InkseamError(f"{where}: 'decision' must be one of {', '.join(DECISIONS)}")
    checked["sha256"] = checked["sha256"].strip().lower()
    # JSON can spell half of a surrogate pair, which UTF-8 cannot hold.
    return {
        key: v.encode(errors="replace").decode() if isinstance(v, str) else v for key, v in checked.items()
    }


def published_marks(corpus: Path | None, records: Mapping[str, Any]) -> dict[str, list[Mark]]:
    return read_marks(corpus, records["contents"], records["site"]["text"])
