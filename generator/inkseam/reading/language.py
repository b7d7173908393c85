"""The language of one text, by Google's Compact Language Detector 3, and the codes of languages."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache, lru_cache
from typing import Any

UNKNOWN = "und"
STRETCHES, STRETCH = 4, 600  # of characters, taken from across the text
SURE, GUESS = 0.95, 0.2  # a stretch with less than this probability counts for that much of a vote
FEW_WORDS = 10
_RENAMED = {"iw": "he", "in": "id", "ji": "yi", "jw": "jv", "mo": "ro", "nb": "no", "fil": "tl", "cmn": "zh"}
_NAMES = {
    "de": "deutsch",
    "fr": "français",
    "es": "español",
    "it": "italiano",
    "pt": "português",
    "nl": "nederlands",
    "hu": "magyar",
    "pl": "polski",
    "cs": "čeština",
    "sv": "svenska",
    "sl": "slovene",
    "fa": "farsi",
    "ru": "русский",
    "el": "greek",
}
# The detector knows one Greek. These particles, bare of accents, each belong to one age of it.
_ANCIENT = frozenset("γαρ δε δ τε τ μεν ου ουκ ουχ ουν εν εις εστι εστιν αυτω".split())  # noqa: SIM905
_MODERN = frozenset("να θα δεν για στο στη στην στον στα στις ηταν".split())  # noqa: SIM905


def sample(text: str, body: tuple[int, int]) -> str:
    """Stretches from inside the body, so that a foreign preface or motto does not decide."""
    first, last = body
    if last - first <= STRETCHES * STRETCH:
        return text[first:last]
    step = (last - first - STRETCH) // (2 * STRETCHES)
    return " ".join(
        text[first + step * odd : first + step * odd + STRETCH] for odd in range(1, 2 * STRETCHES, 2)
    )


def detect(passage: str) -> str:
    """Where a few words allow only a guess, ASCII is likelier to be English, and the rest is unknown."""
    code, share = next(iter(shares(passage).items()), (UNKNOWN, 0))
    if share > 1.1 * GUESS or len(set(passage.split())) >= FEW_WORDS:
        return code
    return "en" if passage.isascii() and any(map(str.isalpha, passage)) else UNKNOWN


def shares(passage: str) -> dict[str, float]:
    """The share of a sample's stretches that reads as each language, the largest first."""
    passage = unicodedata.normalize("NFKC", passage).replace("\xad", "")
    count = max(1, round(len(passage) / STRETCH))
    size = len(passage) // count
    votes: dict[str, float] = defaultdict(float)
    for number in range(count):
        stretch = passage[number * size : (number + 1) * size]
        words = stretch.encode(errors="ignore").decode().split()
        different = dict.fromkeys(words)
        # The detector throws repetitive text away, and calls what is left Japanese.
        found = _detector().FindLanguage(" ".join(different if 2 * len(different) < len(words) else words))
        if found.language == "ja" and script_of(stretch * 4) not in ("CJK", "HIRAGANA", "KATAKANA"):
            continue
        if found.language != UNKNOWN and "-" not in found.language:  # romanised Hindi and so on: mostly noise
            votes[_RENAMED.get(found.language, found.language)] += 1 if found.probability >= SURE else GUESS
    if greek := votes.pop("el", 0):
        votes |= dict.fromkeys(ages := _greek(passage), greek / len(ages))
    return {code: votes[code] / count for code in sorted(votes, key=lambda code: -votes[code])}


@lru_cache(1024)
def code_of(name: str) -> str | None:
    """The shortest ISO 639 code of a language as people write it: `en`, `en-GB`, `eng`, `English`."""
    name = unicodedata.normalize("NFKC", name).strip(" .").lower()
    first = re.split(r"[-_ (]", name)[0]
    code = _codes().get(name) or _codes().get(first)
    return code if code != UNKNOWN else None


def is_code(name: str) -> bool:
    """Whether this is the two-letter code of a language."""
    return len(name) == 2 and code_of(name) == name


def script_of(passage: str) -> str:
    """The commonest script. Japanese counts as its own, whatever its share of Chinese characters."""
    scripts = Counter[str]()
    for letter, count in Counter(passage[:STRETCH]).items():
        if letter.isalpha():
            scripts[unicodedata.name(letter, "?").split()[0]] += count
    if scripts.total() < 4:  # a few signs or units tell nothing
        return ""
    return "HIRAGANA" if scripts["HIRAGANA"] > 2 else max(scripts, key=scripts.__getitem__, default="")


def _greek(passage: str) -> list[str]:
    """The ages that it may be of. Modern Greek too was written with breathings, until 1982."""
    letters = unicodedata.normalize("NFD", passage.lower())
    words = re.findall(r"\w+", re.sub("[\u0300-\u036f\u02bc]", "", letters))
    ancient, modern = (sum(word in particles for word in words) for particles in (_ANCIENT, _MODERN))
    if ancient > 3 * modern and (ancient > 2 or "\u0313" in letters):
        return ["grc"]
    return ["el"] if modern else ["grc", "el"] if "\u0313" in letters else ["el", "grc"]


@cache
def _detector() -> Any:
    import gcld3

    return gcld3.NNetLanguageIdentifier(min_num_bytes=1, max_num_bytes=4 * STRETCH)


@cache
def _codes() -> dict[str, str]:
    """Every name and code. A code wins over a name that is spelt like it."""
    import pycountry

    names, codes = {name: code for code, name in _NAMES.items()}, dict(_RENAMED)
    for language in (*pycountry.languages, *pycountry.language_families):
        code = getattr(language, "alpha_2", language.alpha_3)
        code = _RENAMED.get(code, code)
        names.setdefault(language.name.partition(" (")[0].lower(), code)
        codes |= {getattr(language, field, code): code for field in ("alpha_2", "alpha_3", "bibliographic")}
    return names | codes
