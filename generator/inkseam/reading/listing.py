"""Which files of a folder belong to the corpus. This runs before every cached build: keep it light."""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inkseam.errors import InkseamError
from inkseam.reading import limits
from inkseam.reading.formats import FORMATS, TO_CONVERT, suffix_of
from inkseam.settings import word_files

SITE_MANIFEST = ".inkseam-manifest.json"
SHEETS = ("metadata.csv", "metadata.tsv")
WORKBOOKS = ("metadata.xlsx", "metadata.xls", "metadata.ods", "metadata.numbers")
_OTHER_FOLDERS = {"_notes", "_templates", "_reviews", "__macosx", "__pycache__", "$recycle.bin"}
_ABOUT_THE_CORPUS = r"read[ _-]?me([._-].*)?|licen[cs]es?([._-](mit|cc|apache|gpl).*)?|copying|metadata"
_FROM_STYLO = (
    r"wordlist|table_with_frequencies.*|(stylo|classify|oppose)_config|final_results|files_to_analyze"
    r"|words_(preferred|avoided)|freq_table_\w+_set|(distance_table|features_analyzed|frequencies_analyzed)_\d.*"
    r"|cross_validation_summary|.*_mf[wc]s?_culled_.*"
)
_NO_TEXT = re.compile(rf"({_ABOUT_THE_CORPUS}|{_FROM_STYLO})(\.\w+)?")


@dataclass(frozen=True)
class Listing:
    """A corpus's files, by their paths relative to it."""

    texts: dict[str, Path] = field(default_factory=dict)  # in path order
    sheets: dict[str, Path] = field(default_factory=dict)  # the metadata, the outermost first
    passed_over: list[str] = field(default_factory=list)  # files without a suffix, and metadata workbooks
    links: list[str] = field(default_factory=list)  # links that were followed out of the corpus
    closed: dict[str, str] = field(default_factory=dict)  # folders and links that were not opened, and why

    @property
    def files(self) -> dict[str, Path]:
        """Every file whose bytes reading depends on. One may turn out to be a broken link or unreadable."""
        return self.texts | self.sheets

    @property
    def unread(self) -> list[str]:
        """The further names that reading's notices depend on."""
        return self.passed_over + self.links + list(self.closed)


def list_files(source: Path, exclude: Sequence[Path] = ()) -> Listing:
    """The files of a corpus folder, or a single file, without those in or under `exclude`."""
    if source.is_file():
        return Listing({printable_name(source.name): source})
    if not source.is_dir():
        raise InkseamError(f"{source} does not exist; give a folder of texts or a single file")
    if os.path.lexists(source / SITE_MANIFEST):
        raise InkseamError(f"{source} is a built site; give the folder of texts that it was built from")
    listing, texts, root = Listing(), {}, source.resolve()
    excluded = {str(path.resolve()) for path in (*exclude, *(root / name for name in word_files(root)))}
    for path, entry in _walk(root, excluded, listing):
        name, suffix = entry.name.lower(), suffix_of(entry.name)
        if name in SHEETS:
            listing.sheets[path] = Path(entry)
        elif name in WORKBOOKS or not (suffix or _NO_TEXT.fullmatch(name)):
            listing.passed_over.append(path)
        elif (suffix in FORMATS or suffix in TO_CONVERT) and not _NO_TEXT.fullmatch(name):
            if entry.is_symlink() and not (target := Path(os.path.realpath(entry))).is_relative_to(root):
                # A corpus from somebody else must not publish this machine's keys under a text's name.
                if suffix_of(target.name) != suffix:
                    listing.closed[path] = "it is a link to another kind of file; copy the text itself in"
                    continue
                listing.links.append(path)
            texts[path] = entry.path
        if len(texts) > limits.FILES:
            raise InkseamError(f"{source} is over the limit of {limits.FILES:,} texts; give a part of it")
    if "." in listing.closed:
        raise InkseamError(f"{source} cannot be opened; check its permissions")
    if not texts:
        suffixes = ".txt, .md, .docx, .odt, .rtf, .html, .epub, .pdf or .xml (TEI)"
        raise InkseamError(f"{source} holds no texts; add files that end in {suffixes}")
    listing.texts.update((path, Path(texts[path])) for path in sorted(texts))
    return listing


def _walk(root: Path, excluded: set[str], listing: Listing) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The visible files under `root`. Each folder is entered once, so a loop of links ends."""
    waiting, seen = deque([("", root)]), set(excluded)
    while waiting:
        prefix, folder = waiting.popleft()
        if str(folder) in seen:
            continue
        seen.add(str(folder))
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            listing.closed[prefix or "."] = "it cannot be opened; check its permissions"
            continue
        names = {entry.name for entry in entries}
        for entry in entries if SITE_MANIFEST not in names else ():
            path = prefix + printable_name(entry.name)
            if entry.name.startswith((".", "~$")) or entry.path in excluded:
                continue
            if entry.is_symlink() and os.path.isdir(entry):  # noqa: PTH112 (it is False for a looped link)
                target = Path(entry).resolve()
                if not (target.is_relative_to(root) or root.is_relative_to(target)):
                    listing.links.append(path)
                    waiting.append((f"{path}/", target))
            elif not entry.is_dir(follow_symlinks=False):
                yield path, entry
            elif entry.name.lower() not in _OTHER_FOLDERS and not _serves_a_page(entry.name, names):
                waiting.append((f"{path}/", Path(entry)))


def _serves_a_page(folder: str, siblings: set[str]) -> bool:
    """Whether this is the folder of pictures and frames that a browser saves beside a page."""
    page = folder.removesuffix("_files")
    return page != folder and not siblings.isdisjoint((f"{page}.html", f"{page}.htm"))


def printable_name(name: str) -> str:
    """A file name with any bytes that are not UTF-8 spelt out."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")
