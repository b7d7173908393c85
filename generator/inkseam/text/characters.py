"""What each character does in a text, and how typography is normalised for counting."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from inkseam.text.arrays import Codes

# A run of one kind is a token, up to SINGLE, whose every character is one. The kinds after it depend on
# their neighbours, and the tokeniser settles each as one of the first five.
SPACE, LETTER, DASH, DOTS, SINGLE = range(5)
HYPHEN, APOSTROPHE, BRACKET, STOP, COMMA, DIGIT, IDEOGRAPH, COMBINING = range(5, 13)
_UNSEEN = 255
_BLOCK = 1 << 16  # characters looked up at once, so that they stay in the processor's cache

APOSTROPHES = "'’‘ʼ`´′\u05f3\u05f4\u1fbd\u1fbf"
UNKNOWN_LETTER = "\ue000"  # what readers write for a letter that they cannot make out
QUOTES = APOSTROPHES + '"“”„‟‚‛«»‹›″「」『』＂'
HYPHENS = "-‐‑\u05be"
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
_MUTABLE = (
    "HANGUL CHOSEONG",
    "HANGUL JUNGSEONG",
    "HANGUL JONGSEONG",
    "HANGUL LETTER",
    "HALFWIDTH",
)  # these compose
_LISTED = {
    **dict.fromkeys(_EMPHASIS + "\u200b\ufffd", SPACE),
    **dict.fromkeys(map(chr, range(0xF020, 0xF100)), SPACE),  # private use, but Word's bullets and dingbats
    **dict.fromkeys(APOSTROPHES + "^", APOSTROPHE),  # stylo writes `don^t` and `to^day`
    **dict.fromkeys("[]", BRACKET),  # an editor's, whoever wrote the words between them
    "⁊": LETTER,  # the scribes' `and`
    **dict.fromkeys(HYPHENS, HYPHEN),
    **dict.fromkeys(DASHES, DASH),
    ".": STOP,
    "…": DOTS,
    ",": COMMA,
}
_kinds = np.full(0x110000, _UNSEEN, np.uint8)  # filled as characters are met: all of it takes 0.5 s
_folded = np.zeros(0x110000, np.uint32)  # likewise
INTRICATE = 1  # stands for a character that cannot be normalised on its own


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if character in _LISTED:
        return _LISTED[character]
    if category[0] == "L" or category == "Co":
        return IDEOGRAPH if unicodedata.name(character, "").startswith(_UNSPACED) else LETTER
    if category == "Cf":
        return COMBINING
    if category == "No":  # a footnote's raised number is no part of the word before it
        return SPACE
    return {"M": COMBINING, "N": DIGIT, "P": SINGLE, "S": SINGLE}.get(category[0], SPACE)


def _fold(character: str) -> int:
    """What `normalise` makes of a letter or digit, where that is one character whatever its neighbours."""
    if _kind(character) not in (LETTER, IDEOGRAPH, DIGIT) or unicodedata.name(character, "").startswith(
        _MUTABLE
    ):
        return INTRICATE
    form = normalise(character)
    return ord(form) if len(form) == 1 and character != "Σ" else INTRICATE


def folded(codes: Codes) -> Codes:
    """Characters that `kinds_of` has seen, each normalised on its own."""
    return _folded.take(codes)


def kinds_of(codes: Codes) -> NDArray[np.uint8]:
    kinds = np.empty(len(codes), np.uint8)
    for at in range(0, len(codes), _BLOCK):
        _kinds.take(codes[at : at + _BLOCK], out=kinds[at : at + _BLOCK], mode="wrap")
    if len(kinds) and kinds.max() == _UNSEEN:
        for code in np.unique(codes[kinds == _UNSEEN]).tolist():
            _folded[code] = _fold(chr(code))
            _kinds[code] = _kind(chr(code))
        return _kinds.take(codes)
    return kinds


_INVISIBLE = [
    0xAD,
    0x61C,
    0xFE0F,
    0xFEFF,
    *range(0x200C, 0x2010),
    *range(0x202A, 0x202F),
    *range(0x2060, 0x206A),
]
_PLAIN = {
    **dict.fromkeys([*map(chr, _INVISIBLE), *"\t []"], ""),
    "\r": "\n",
    **dict.fromkeys(QUOTES.replace("'", ""), "'"),
    **dict.fromkeys(DASHES + HYPHENS[1:], "-"),
    "…": "...",
}
_PLAIN_ASCII = [pair for pair in _PLAIN.items() if pair[0].isascii()]
_CARET = re.compile(r"(?<=\w)\^(?=((?:[tsdm]|ll|ve|re|em|im|clock)\b)?)")
_BARE_MARKS = re.compile(r"\0([-'.])[-.]*(?=\0)")


def normalise(spellings: str, others: Callable[[], str] = str) -> str:
    """Tokens, each between NULs, as they are counted: lower case, one quote mark, one dash, one ellipsis.

    `others` gives the text's further forms, should a word that is broken over a line need them.
    """
    for old, new in _PLAIN_ASCII if spellings.isascii() else _PLAIN.items():
        if old in spellings:
            spellings = spellings.replace(old, new)
    spellings = unicodedata.normalize("NFKC", spellings).lower().replace(" ", "").replace("i\u0307", "i")
    if "^" in spellings:
        spellings = _CARET.sub(lambda caret: "'" if caret[1] else "-", spellings)
    if "\n" in spellings:
        spellings = _unwrapped(spellings, others())
    return _BARE_MARKS.sub(_mark, unicodedata.normalize("NFC", spellings))


def _unwrapped(spellings: str, others: str) -> str:
    """Keep the hyphens at line ends, unless the text's other words show that a printer put most there."""
    forms = spellings.split("\0")
    broken = {form: (re.sub("-?\n+", "", form), form.replace("\n", "")) for form in forms if "\n" in form}
    known = {*forms, *others.split("\0")}
    divided = sum((whole in known) - (compound in known) for whole, compound in broken.values()) > 2
    mended = {form: pair[not divided or pair[1] in known] for form, pair in broken.items()}
    return "\0".join([mended.get(form, form) for form in forms])


def _mark(found: re.Match[str]) -> str:
    return "\0" + {"-": "—", "'": '"', ".": "…" if len(found[0]) > 2 else "."}[found[1]]
