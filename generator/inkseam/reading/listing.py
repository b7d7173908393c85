"""Every file of a corpus, sorted by its use. This runs before every cached build: keep it light."""

import os
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inkseam.errors import InkseamError
from inkseam.reading import limits
from inkseam.reading.file_kinds import (
    SHEETS,
    TABLES,
    about_file,
    about_folder,
    is_about_the_corpus,
    is_machinery,
)
from inkseam.reading.formats import suffix_of
from inkseam.reading.labels import QUESTIONED, plain
from inkseam.settings import word_files
from inkseam.settings.location import SITE_MANIFEST as SITE_MANIFEST


@dataclass(frozen=True)
class Listing[File]:
    """A corpus's files, by their paths relative to it. A folder that is not entered ends in "/".

    A `File` is on disk, or in an archive.
    """

    texts: dict[str, File] = field(default_factory=dict)  # in path order
    sheets: dict[str, File] = field(default_factory=dict)  # the metadata, the outermost first
    doubtful: dict[str, File] = field(default_factory=dict)  # read only if the metadata names them
    skipped: dict[str, str] = field(default_factory=dict)  # what may be a text, the doubtful too, and why
    passed_over: dict[str, str] = field(default_factory=dict)  # what is plainly none, and why
    links: list[str] = field(default_factory=list)  # links that were followed out of the corpus

    @property
    def files(self) -> dict[str, File]:
        """Every file whose bytes reading depends on. One may turn out to be a broken link or unreadable."""
        return self.texts | self.sheets | self.doubtful

    @property
    def unread(self) -> list[str]:
        """The further names that a report depends on."""
        return [*self.skipped, *self.links, *(path for path in self.passed_over if not is_machinery(path))]


def list_files(source: Path, exclude: Sequence[Path] = ()) -> Listing[Path]:
    """The files of a corpus folder, or a single file, without those in or under `exclude`."""
    if source.is_file():
        return Listing({printable_name(source.name): source})
    if not source.is_dir():
        raise InkseamError(f"{source} does not exist; give a folder of texts, a .zip, a table or one file")
    if os.path.lexists(source / SITE_MANIFEST):
        raise InkseamError(f"{source} is a built site; give the folder of texts that it was built from")
    listing = Listing[Path]()
    files = _walk(source.resolve(), {str(path.resolve()) for path in exclude}, listing)
    return _sorted(files, listing, source)


def list_members[File](source: Path, members: Mapping[str, File]) -> Listing[File]:
    """The files of an archive, as those of the folder that it would unpack to."""
    listing, files = Listing[File](), []
    within: dict[str, set[str]] = {}
    for path in members:
        within.setdefault(path[: path.rfind("/") + 1], set()).add(path.rpartition("/")[2])
    for path in sorted(members, key=lambda path: (path.count("/"), path)):
        folder = ""
        for name in path.split("/")[:-1]:
            unread = about_folder(name, within.get(folder, set()))
            folder += f"{name}/"
            if unread or SITE_MANIFEST in within.get(folder, ()):
                listing.passed_over[folder] = unread.reason if unread else "it is a built site"
                break
        else:
            files.append((path, members[path]))
    return _sorted(files, listing, source)


def _sorted[File](files: Iterable[tuple[str, File]], listing: Listing[File], source: Path) -> Listing[File]:
    texts, word_lists = {}, word_files(source)
    for path, file in files:
        if path in word_lists:
            listing.passed_over[path] = "the settings name it as a word list"
        elif path.rpartition("/")[2].lower() in SHEETS:
            listing.sheets[path] = file
        elif not (unread := about_file(path)):
            texts[path] = file
        elif unread.may_be_text:
            listing.doubtful[path], listing.skipped[path] = file, unread.reason
        else:
            listing.passed_over[path] = unread.reason
        if len(texts) + len(listing.doubtful) > limits.FILES:
            raise InkseamError(f"{source} is over the limit of {limits.FILES:,} texts; give a part of it")
    if "./" in listing.skipped:
        raise InkseamError(f"{source} cannot be opened; check its permissions")
    _pass_over_housekeeping(listing, {path.rpartition("/")[0] for path in texts})
    if not texts and not listing.doubtful:
        raise no_texts(source, listing)
    listing.texts.update(sorted(texts.items(), key=lambda item: item[0]))
    return listing


def _pass_over_housekeeping[File](listing: Listing[File], filled: Collection[str]) -> None:
    above = {
        "/".join(folder.split("/")[:depth]) for folder in filled for depth in range(folder.count("/") + 1)
    }
    for path in list(listing.doubtful):
        folder = path.rpartition("/")[0]
        is_apart = folder in above and folder not in filled and plain(folder) not in QUESTIONED
        if is_about_the_corpus(path, texts_beside=not is_apart):
            del listing.skipped[path]
            listing.passed_over[path] = "its name and place are those of a file about the corpus"


def no_texts[File](source: Path, listing: Listing[File]) -> InkseamError:
    if tables := [path for path in (*listing.passed_over, *listing.sheets) if suffix_of(path) in TABLES]:
        return InkseamError(f"{source} holds no texts; if they are in {tables[0]}, give that as the corpus")
    suffixes = ".txt, .md, .docx, .odt, .rtf, .html, .epub, .pdf, .xml (TEI), .eml or .mbox"
    return InkseamError(f"{source} holds no texts; add files that end in {suffixes}")


def _walk(root: Path, excluded: set[str], listing: Listing[Path]) -> Iterator[tuple[str, Path]]:
    """The files under `root`. Each folder is entered once, so a loop of links ends."""
    waiting, seen = deque([("", root)]), set(excluded)
    while waiting:
        prefix, folder = waiting.popleft()
        if str(folder) in seen:
            continue
        seen.add(str(folder))
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            listing.skipped[prefix or "./"] = "it cannot be opened; check its permissions"
            continue
        names = {entry.name for entry in entries}
        if SITE_MANIFEST in names:
            listing.passed_over[prefix] = "it is a built site"
            continue
        for entry in (entry for entry in entries if entry.path not in excluded):
            path = prefix + printable_name(entry.name)
            target = Path(os.path.realpath(entry)) if entry.is_symlink() else None
            leaves = target is not None and not target.is_relative_to(root)
            if os.path.isdir(entry) if target else entry.is_dir():  # noqa: PTH112 (False for a looped link)
                if unread := about_folder(entry.name, names):
                    listing.passed_over[f"{path}/"] = unread.reason
                elif target and (not leaves or root.is_relative_to(target)):
                    listing.passed_over[f"{path}/"] = "it is a link back to the corpus"
                else:
                    listing.links.extend([path] * leaves)
                    waiting.append((f"{path}/", target or folder / entry.name))
            elif not (target and leaves) or _may_follow(path, target, listing):
                yield path, folder / entry.name


def _may_follow(path: str, target: Path, listing: Listing[Path]) -> bool:
    """A corpus from somebody else must not publish this machine's keys under a text's name."""
    unread = about_file(path)
    if unread and not unread.may_be_text:
        return True
    if suffix_of(target.name) != suffix_of(path) or (
        unread and path.rpartition("/")[2].lower() not in SHEETS
    ):
        listing.skipped[path] = "it is a link to another kind of file; copy the text itself in"
        return False
    listing.links.append(path)
    return True


def printable_name(name: str) -> str:
    """A file name with any bytes that are not UTF-8 spelt out."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")
