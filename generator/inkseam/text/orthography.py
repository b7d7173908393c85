"""Differences of spelling that a language's grammar or its editors make, and not its writers."""

import re
import unicodedata

from inkseam.text import characters

DOTLESS = {"tr", "az", "tur", "aze"}  # `I` is the capital of `ı` in these languages
LATIN = {"la", "lat"}
ELIDING = {"fr", "it", "ca", "oc", "co", "fro", "frm"}  # `l'eau` is two words in these
# Words whose apostrophe marks no elision any more, by what stands on either side of it.
FUSED = re.compile(
    r"['’ʼ](?:(?<=aujourd.)hui|(?<=quelqu.)une?\b|(?<=presqu.)[iî]|(?<=prud.)hom|(?<=\bentr.)(?:acte|ouv))",
    re.I,
)
_LENGTHS = re.compile("[\u0304\u0306]")
_SECOND_ACCENT = re.compile("([α-ω][\u0308\u0313\u0314]*[\u0301\u0342][α-ω\u0308\u0345]+)\u0301")
_GRAVE = re.compile("(?<=[α-ω\u0313\u0314\u0308])\u0300")


def normalise(spellings: str, language: str) -> str:
    """As `characters.normalise`, with what the language and the Greek script add to it."""
    if language in DOTLESS:
        spellings = unicodedata.normalize("NFC", spellings).replace("I", "ı")
    forms = _greek(characters.normalise(spellings))
    return _latin(forms) if language in LATIN else forms


def _latin(forms: str) -> str:
    """Without the editor's v, j, ligatures and marks of length."""
    forms = _LENGTHS.sub("", unicodedata.normalize("NFD", forms))
    for old, new in (("v", "u"), ("j", "i"), ("æ", "ae"), ("œ", "oe")):
        forms = forms.replace(old, new)
    return unicodedata.normalize("NFC", forms)


def _greek(forms: str) -> str:
    """With the accents that words have alone: the next word makes an acute grave, or adds a second."""
    forms = _GRAVE.sub("\u0301", unicodedata.normalize("NFD", forms))
    return unicodedata.normalize("NFC", _SECOND_ACCENT.sub(r"\1", forms))
