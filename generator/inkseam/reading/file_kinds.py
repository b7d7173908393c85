"""What a file's name says of it: a text, plainly none, or perhaps one."""

import re
from dataclasses import dataclass
from pathlib import Path

from inkseam.reading.formats import FORMATS, TO_CONVERT, suffix_of
from inkseam.settings.location import is_settings

SHEETS = ("metadata.csv", "metadata.tsv", "metadata.xlsx")
TABLES = {"csv": "csv", "tsv": "tsv", "jsonl": "jsonl", "ndjson": "jsonl", "xlsx": "xlsx", "xlsm": "xlsx"}
OTHER_TABLES = ("xls", "xlsb", "ods", "numbers", "json", "parquet")
OWN_FOLDERS = {"_notes": "notes", "_templates": "templates", "_reviews": "review marks"}
_SYSTEM = {"__macosx", "__pycache__", "$recycle.bin", "thumbs.db", "desktop.ini", "icon\r"}
_NO_TEXTS = {
    "a picture, a sound or a film": "png jpg jpeg gif svg webp tif tiff bmp heic ico eps mp3 wav m4a flac "
    "ogg mp4 mov avi mkv webm",
    "a program's file": "py pyc r rmd rproj rdata rds ipynb js css sh bat exe dll so toml yaml yml ini "
    "cfg lock db sqlite npy npz pkl ttf otf woff woff2 xsd xsl dtd rng odd bib lnk url",
}
_NO_TEXT = {suffix: kind for kind, suffixes in _NO_TEXTS.items() for suffix in suffixes.split()}
_ARCHIVES = ("zip", "7z", "rar", "gz", "tgz", "bz2", "xz", "tar")
_ABOUT = re.compile(r"(read[ _-]?me|licen[cs]es?([._-](mit|cc|apache|gpl).*)?|copying)(\.\w+)?")
_PERHAPS_ABOUT = re.compile(r"read[ _-]?me[._-].*|(wordlist|final_results)\.txt")
_FROM_STYLO = re.compile(
    r"(table_with_frequencies.*|(stylo|classify|oppose)_config|files_to_analyze|words_(preferred|avoided)"
    r"|freq_table_\w+_set|(distance_table|features_analyzed|frequencies_analyzed)_\d.*"
    r"|cross_validation_summary|.*_mf[wc]s?_culled_.*)\.\w+"
)
_TO_READ = "if it is a text, rename it or give it a row in metadata.csv"


@dataclass(frozen=True)
class Unread:
    """Why a file is not read."""

    reason: str
    may_be_text: bool = False


def holds_several(file: Path) -> bool:
    """Whether this one file stands for a corpus, as a table, an archive or a mailbox does."""
    suffix = suffix_of(file.name)
    return suffix in (*TABLES, *OTHER_TABLES, "zip") or FORMATS.get(suffix) == "mbox"


def is_machinery(path: str) -> bool:
    """Whether this comes and goes without bearing on the corpus, like a lock file or the owner's notes."""
    name = path.rstrip("/").rpartition("/")[2].lower()
    if name.startswith((".", "~$")):
        return name.startswith(("._", "~$", ".~", ".#")) or suffix_of(name.lstrip(".")) not in FORMATS
    return (
        name in _SYSTEM or name in OWN_FOLDERS or name.endswith(("inkseam-key.csv", "~")) or is_settings(name)
    )


def about_folder(name: str, siblings: set[str]) -> Unread | None:
    page = name.removesuffix("_files")
    if page != name and not siblings.isdisjoint((f"{page}.html", f"{page}.htm")):
        return Unread("it holds the pictures and frames of a saved web page")
    if name.lower() in OWN_FOLDERS:
        return Unread(f"it holds the site's {OWN_FOLDERS[name.lower()]}")
    return (
        Unread("it is hidden, or the system's") if name.startswith(".") or name.lower() in _SYSTEM else None
    )


def about_file(path: str) -> Unread | None:
    """None for a text."""
    name = path.rpartition("/")[2].lower()
    suffix = suffix_of(name)
    if is_machinery(name):
        is_ours = is_settings(name) or name.endswith("inkseam-key.csv")
        return Unread("it is one of inkseam's own files" if is_ours else "it is hidden, or the system's")
    if name.startswith("."):
        return Unread(f"it is hidden, since its name starts with a dot; {_TO_READ}", True)
    if re.fullmatch(r"meta[ _-]?data([ ._(-].*)?", name):
        return Unread(
            "it looks like metadata, but is not read under this name; save it as metadata.csv", True
        )
    if _FROM_STYLO.fullmatch(name):
        return Unread("stylo wrote it")
    if _ABOUT.fullmatch(name) or ("/" not in path and _PERHAPS_ABOUT.fullmatch(name)):
        return Unread(f"its name is that of a file about the corpus; {_TO_READ}", True)
    if suffix in FORMATS or suffix in TO_CONVERT:
        return None
    if suffix in TABLES or suffix in OTHER_TABLES:
        return Unread("it is a table or data, which is read only when given as the corpus")
    if suffix in _NO_TEXT:
        return Unread(f"it is {_NO_TEXT[suffix]}")
    if suffix in _ARCHIVES:
        return Unread("it is an archive; unpack it if it holds texts", True)
    what = f"the suffix .{suffix} names no known format" if suffix else "it has no suffix"
    return Unread(f"{what}; if it is plain text, add .txt to its name or give it a row in metadata.csv", True)


def is_about_the_corpus(path: str, texts_beside: bool) -> bool:
    """Whether a README, a licence or stylo's list lies where no text would: at the top, or above them."""
    name = path.rpartition("/")[2]
    if not (_ABOUT.fullmatch(name.lower()) or name.lower() in ("wordlist.txt", "final_results.txt")):
        return False
    by_custom = name.partition(".")[0].isupper() or name.lower().startswith(("read", "licen", "wordlist"))
    return not texts_beside or ("/" not in path and by_custom)
