"""The languages of a corpus, settled together so that one language does not fall apart into several.

The detector errs on short texts, on lists, dialect and old spelling, and between close relatives. The other
texts are better evidence there: a text that uses their commonest words as they do is in their language.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median

from inkseam.reading.language import FEW_WORDS, GUESS, STRETCH, UNKNOWN, detect, script_of, shares

ASKED = 100  # texts that the detector always sees; the rest only if their words differ from these
COMMON_WORDS = 100
ALIKE, PLAUSIBLE = 0.75, 0.4  # of the usual share of the common words
# The detector is believed on a few different words, and on this many for a language that is seldom met.
SOME_WORDS = 30
OFTEN_MET = frozenset("ar cs de el en es fr grc he hi hu it ja la nl pl pt ru sv zh".split())  # noqa: SIM905
RELATIVES = ({"da", "no"}, {"bs", "hr", "sr"}, {"id", "ms"})


@dataclass(frozen=True)
class _Profile:
    """What the texts of one language have in common."""

    script: str
    common: frozenset[str]
    usual: float  # share of a text's words that are common ones

    @classmethod
    def of(cls, passages: Sequence[str]) -> _Profile:
        texts = [passage.lower().split() for passage in passages[:: len(passages) // ASKED + 1]]
        ranked = (word for word, _ in Counter(chain(*texts)).most_common() if word.isalpha())
        common = frozenset(islice(ranked, COMMON_WORDS))
        return cls(
            script_of(max(passages, key=len)), common, median(_share(words, common) for words in texts)
        )

    def likeness(self, passage: str) -> float:
        """1 for a passage that uses the common words at the usual rate. Unspaced scripts get 0."""
        return _share(passage.lower().split(), self.common) / self.usual if self.usual > 0.15 else 0.0


def settle(passages: Sequence[str], stated: Mapping[int, str]) -> list[str]:
    """The language of each text, from its sample. `stated` has the languages that are known, by position."""
    if not stated and all(len(passage.split()) < FEW_WORDS and len(passage) < 100 for passage in passages):
        return _by_script(passages)
    found = {at: {code: 1.0} for at, code in stated.items()}
    asked = range(0, len(passages), len(passages) // ASKED + 1)
    found |= {at: shares(passages[at]) for at in asked if at not in stated}
    profiles = _profiles(passages, found) if len(found) < len(passages) else {}
    main = next(iter(profiles), None)
    alike = set()
    for at, passage in enumerate(passages):
        if at not in found:
            if main and _is_plainly(main, profiles, passage):
                alike.add(at)
            found[at] = {main: 1.0} if main and at in alike else shares(passage)
    if all(max(one.values(), default=0) < 1.1 * GUESS for one in found.values()):
        return _by_script(passages)
    if len(firsts := set(map(_first, found.values()))) == 1:
        return [*firsts] * len(passages)
    profiles = _profiles(passages, found)
    return [
        _first(found[at]) if at in stated or at in alike else _commonest(passage, found[at], profiles)
        for at, passage in enumerate(passages)
    ]


def _by_script(passages: Sequence[str]) -> list[str]:
    """Where no text is enough to tell, those of each script are judged together."""
    scripts, joined = list(map(script_of, passages)), defaultdict(list)
    for script, passage in zip(scripts, passages, strict=True):
        joined[script].append(passage[:STRETCH])
    codes = {script: detect(" ".join(texts[:ASKED])) for script, texts in joined.items()}
    commonest = max(joined, key=lambda script: (bool(script), len(joined[script])), default="")
    return [codes[script or commonest] for script in scripts]


def _is_plainly(code: str, profiles: Mapping[str, _Profile], passage: str) -> bool:
    likeness = profiles[code].likeness(passage[-2 * STRETCH :])
    rivals = (profile for other, profile in profiles.items() if other != code and other in OFTEN_MET)
    return likeness >= ALIKE and all(rival.likeness(passage) < ALIKE for rival in rivals)


def _commonest(passage: str, found: Mapping[str, float], profiles: Mapping[str, _Profile]) -> str:
    """The commonest language of the corpus that the passage could be in."""
    own = _first(found)
    for code, profile in profiles.items():
        if code == own or _could_be(code, profile, passage, found):
            return code
    return own


def _could_be(code: str, profile: _Profile, passage: str, found: Mapping[str, float]) -> bool:
    own, script = _first(found), script_of(passage)
    if script and script != profile.script:
        return False
    units = list(passage) if script in ("CJK", "HIRAGANA") else passage.split()
    words = min(len(units), 2 * len(set(units)))  # repeating them adds little
    guessed = found.get(own, 0) < 1.1 * GUESS
    if words < (FEW_WORDS if own in OFTEN_MET and not guessed else SOME_WORDS):
        return True
    if guessed and own not in OFTEN_MET.union({UNKNOWN}, *RELATIVES):  # as noise and lists come out
        return True
    if found.get(code, 0) >= 0.5 or any({own, code} <= family for family in RELATIVES):
        return True
    doubtful = found.get(own, 0) < 0.75 or words < 2 * SOME_WORDS
    return {own, code} != {"el", "grc"} and profile.likeness(passage) >= (PLAUSIBLE if doubtful else ALIKE)


def _profiles(passages: Sequence[str], found: Mapping[int, Mapping[str, float]]) -> dict[str, _Profile]:
    """Each language found, the one with the most text first."""
    texts = defaultdict(list)
    for at in sorted(found):
        texts[_first(found[at])].append(passages[at])
    ranked = sorted(texts.keys() - {UNKNOWN}, key=lambda code: (-sum(map(len, texts[code])), code))
    return {code: _Profile.of(texts[code]) for code in ranked}


def _first(found: Mapping[str, float]) -> str:
    return next(iter(found), UNKNOWN)


def _share(words: Sequence[str], common: frozenset[str]) -> float:
    return sum(map(common.__contains__, words)) / len(words) if words else 0.0
