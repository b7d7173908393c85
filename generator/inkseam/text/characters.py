"""What each character does in a text, and how typography is normalised for counting."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from inkseam.text.arrays import Codes

# A run of one kind is a token, up to SINGLE, whose every character is one. The kinds after it depend on
# their neighbours, and the tokeniser settles each as one of the first five.
SPACE, LETTER, DASH, DOTS, SINGLE, HYPHEN, APOSTROPHE, STOP, COMMA, DIGIT, IDEOGRAPH, COMBINING = range(12)
_UNSEEN = 255

APOSTROPHES = "'’‘ʼ`´′"
QUOTES = APOSTROPHES + '"“”„‟‚‛«»‹›″「」『』＂'
HYPHENS = "-‐‑\u00ad"
DASHES = "‒–—―−⸺⸻"
_EMPHASIS = "_*"  # plain text's stand-ins for italics
_UNSPACED = (
    "CJK",
    "HIRAGANA",
    "KATAKANA",
    "HALFWIDTH KATAKANA",
    "IDEOGRAPHIC",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
)
_LISTED = {
    **dict.fromkeys(_EMPHASIS + "\u200b\ufffd", SPACE),
    **dict.fromkeys(APOSTROPHES, APOSTROPHE),
    **dict.fromkeys(HYPHENS, HYPHEN),
    **dict.fromkeys(DASHES, DASH),
    ".": STOP,
    "…": DOTS,
    ",": COMMA,
}
_kinds = np.full(0x110000, _UNSEEN, np.uint8)  # filled as characters are met: all of it takes 0.5 s


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if character in _LISTED:
        return _LISTED[character]
    if category[0] == "L":
        return IDEOGRAPH if unicodedata.name(character, "").startswith(_UNSPACED) else LETTER
    if category == "Cf":
        return COMBINING
    return {"M": COMBINING, "N": DIGIT, "P": SINGLE, "S": SINGLE}.get(category[0], SPACE)


def kinds_of(codes: Codes) -> NDArray[np.uint8]:
    kinds = _kinds.take(codes, mode="wrap")
    if len(kinds) and kinds.max() == _UNSEEN:
        for code in np.unique(codes[kinds == _UNSEEN]).tolist():
            _kinds[code] = _kind(chr(code))
        return _kinds.take(codes)
    return kinds


_INVISIBLE = "\u00ad\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_BEFORE = {
    **dict.fromkeys(_INVISIBLE + "\r\t ", ""),
    **dict.fromkeys(QUOTES, "'"),
    **dict.fromkeys(DASHES + "‐‑", "-"),
}
_BARE_MARKS = [
    (re.compile(r"\0-+(?=\0)"), "\0—"),
    (re.compile(r"\0'(?=\0)"), '\0"'),
    (re.compile(r"\.\.+"), "…"),
]


def normalise(spellings: str) -> str:
    """Tokens, each between NULs, as they are counted: lower case, one quote mark, one dash, one ellipsis."""
    for old, new in _BEFORE.items():
        spellings = spellings.replace(old, new)
    spellings = unicodedata.normalize("NFKC", spellings.replace("\n", "").replace("…", "..."))
    spellings = unicodedata.normalize("NFC", spellings.lower()).replace(" ", "")
    for pattern, new in _BARE_MARKS:
        spellings = pattern.sub(new, spellings)
    return spellings
