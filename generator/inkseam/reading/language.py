"""The language of a text, by the Compact Language Detector."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import pycld2

UNKNOWN = "und"
SAMPLE = 2400  # characters, taken from across the text
# Against the rest of a corpus, the detector is believed on this many words: more for a language seldom met.
FEW_WORDS, SOME_WORDS = 10, 30
_ISO = {"iw": "he", "jw": "jv", "nb": "no", "un": UNKNOWN, "xx": UNKNOWN, "xxx": UNKNOWN}
_CLD = {"he": "iw", "jv": "jw"}
_CODES = {_ISO.get(short, short) for _, code in pycld2.LANGUAGES if (short := code.partition("-")[0])}
_OTHER_NAMES = {
    "en": "eng",
    "de": "deu ger deutsch",
    "fr": "fra fre français",
    "es": "spa español",
    "it": "ita italiano",
    "pt": "por português",
    "nl": "nld dut nederlands",
    "hu": "hun magyar",
    "pl": "pol polski",
    "cs": "ces cze čeština",
    "sv": "swe svenska",
    "ru": "rus русский",
    "el": "ell gre grc",
    "la": "lat",
    "he": "heb",
    "ar": "ara",
    "hi": "hin",
    "zh": "zho chi",
    "ja": "jpn",
}
_NAMED = {
    **{name.lower(): code for name, code in pycld2.LANGUAGES},
    **{name: code for code, names in _OTHER_NAMES.items() for name in names.split()},
}
# The detector refuses control characters, surrogates and the last two code points of each plane.
_REFUSED = re.compile(
    r"[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff"
    r"\U0001fffe\U0001ffff\U0002fffe-\U0010ffff]"
)


def sample(text: str, body: tuple[int, int]) -> str:
    """Four stretches from inside the body, so that a foreign preface or motto does not decide."""
    first, last = body
    if last - first <= SAMPLE:
        return text[first:last]
    step = (last - first - SAMPLE // 4) // 8
    return " ".join(text[at : at + SAMPLE // 4] for at in range(first + step, first + 8 * step, 2 * step))


def detect(passage: str) -> str:
    return _iso(_candidates(passage)[0][1])


def code_of(name: str) -> str | None:
    """The code for a language as people write it (`en`, `en-GB`, `eng`, `English`), if it is one."""
    name = unicodedata.normalize("NFKC", name).strip(" .").lower()
    code = _iso(_NAMED.get(name) or re.split(r"[-_ (]", name)[0])
    code = _iso(_NAMED.get(code, code))
    return code if code in _CODES and code != UNKNOWN else None


def main_languages(texts: Iterable[tuple[str, int]]) -> list[str]:
    """The known languages of some (language, words) pairs, the one with the most evidence first."""
    evidence: Counter[str] = Counter()
    for language, words in texts:
        evidence[language] += min(words, 10 * SOME_WORDS)
    return sorted(evidence.keys() - {UNKNOWN}, key=lambda language: (-evidence[language], language))


def is_recognised(passage: str) -> bool:
    """Whether the passage reads as some language, without the detector having to guess."""
    return _candidates(passage, guess=False)[0][1] != "un"


def could_be(language: str, model: str, passage: str, words: int) -> bool:
    """Whether a passage may be in the language of `model`, although it was taken for another.

    The detector errs on short texts, on lists and dialect, and between close relatives.
    """
    if _script(passage) != _script(model):
        return False
    if words < (FEW_WORDS if detect(passage) in _OTHER_NAMES else SOME_WORDS) or not is_recognised(passage):
        return True
    hinted = _candidates(passage, hintLanguage=_CLD.get(language, language))
    return any(_iso(code) == language and percent >= 35 for _, code, percent, _ in hinted)


def _candidates(passage: str, guess: bool = True, **hints: str) -> Sequence[tuple[str, str, int, float]]:
    clean = _REFUSED.sub("", unicodedata.normalize("NFKC", passage))
    return pycld2.detect(clean, isPlainText=True, bestEffort=guess, **hints)[2]


def _iso(code: str) -> str:
    code = code.partition("-")[0]
    return _ISO.get(code, code)


def _script(passage: str) -> str:
    """The commonest script. Japanese counts as its own, whatever its share of Chinese characters."""
    scripts = Counter(
        unicodedata.name(letter, "?").split()[0] for letter in passage[:600] if letter.isalpha()
    )
    return "HIRAGANA" if scripts["HIRAGANA"] > 2 else max(scripts, key=scripts.__getitem__, default="")
