"""How much is read, and the refusal of a file."""

MEBIBYTE = 1 << 20
FILE_BYTES = 200 * MEBIBYTE
UNPACKED_BYTES = 200 * MEBIBYTE  # of the parts of an archive that hold text; pictures are never unpacked
XML_DEPTH = 2048  # libxml2 enforces this one
STYLE_TESTS = 10_000_000  # a page's elements, times the rules of its stylesheet that might hide them
MESSAGES = 100_000  # in one mailbox
FILES = 100_000
FEWEST_WORDS = 5

DAMAGED = "it is damaged, or not what its suffix says; save or download it again"
ENCRYPTED = "it is encrypted; save a copy without a password or DRM"
TOO_DEEP = f"its elements nest beyond the limit of {XML_DEPTH:,} levels; save it as plain text"


class Unreadable(Exception):
    """A file yields no text. The message gives the cause, then a semicolon and the remedy."""


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Unreadable(f"it is over the limit of {FILE_BYTES // MEBIBYTE} MiB a file; split it into parts")
