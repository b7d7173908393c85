"""Headings, and finding those that only their wording shows: CHAPTER IV, ACT II, Zweites Kapitel."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

SHORTEST = 400  # characters of a text that could have two chapters
ENTRY = 120  # characters from one line of a table of contents to the next, at most

# Model-written, from the outermost kind of division to the innermost.
_DIVISIONS = (
    "volume vol band tome tomo kötet",
    "book part buch teil theil livre partie libro parte liber könyv rész księga część книга часть deel boek",
    "act actus akt aufzug acte acto atto felvonás действие chapter chap kapitel capitel chapitre capítulo "
    "capitolo caput hoofdstuk fejezet rozdział kapitola глава canto stave letter",
    "scene scena scaena scoena szene auftritt scène escena jelenet явление сцена",
)
_RANK = {name: rank for rank, names in enumerate(_DIVISIONS) for name in names.split()}
_COUNT = (
    "one two three four five six seven eight nine ten eleven twelve [a-z]+teen(?:th)? [a-z]+t(?:y|ieth) "
    "first second[eo]? third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth last "
    "(?:ers|zwe[iy]|drit|vier|fünf|sechs|sieben|sieb|ach|neun|\\w*zehn|elf|zwölf|\\w+igs|letz)te[rs]? "
    "premi[eè]re? [a-z]+ième prim(?:er)?[oa] segund[oa] (?:prim|secund|terti|quart|quint)(?:us|a) "
    "első \\w+[aeoö]dik \\w+(?:ая|ое|ья|ье)"
)
_NUMBER = (
    rf"(?:\d{{1,3}}|(?-i:[IVXLC]{{1,9}}|[ivxl]{{1,7}})|(?:the )?(?:{'|'.join(_COUNT.split())})(?:-\w+)?)"
)
_NAME = "|".join(_RANK)
_WORDING = rf"(?i)(?:(?P<name>{_NAME})\.? +{_NUMBER}|{_NUMBER}\.? +(?P<after>{_NAME}))\b(?P<rest>.*)"
_TITLE = re.compile(r"\W*|\s*[.:—–-]+\s*[^a-z\s].*|,?\s+[^a-z]+|, (?i:sc).*")  # what may follow on its line
_NUMERAL = re.compile(r"[IVXL]{1,7}\.?")
# A short line that does not carry on a sentence.
_CANDIDATE = re.compile(r"\n(?<![a-z,]\n)(?<![a-z,]\r\n)[ \t]*+(?=[^\W_a-z])([^\r\n]{1,90}+)(?![^\r\n])")
_compiled = cache(re.compile)


@dataclass(frozen=True)
class Heading:
    """The title of a chapter, act or scene. A division without a title has an empty one."""

    start: int
    end: int
    level: int = 1  # 1 is the outermost


def opens_a_division(line: str) -> bool:
    return bool(_compiled(_WORDING).match(line))


def evident_headings(text: str, body: tuple[int, int]) -> tuple[Heading, ...]:
    """There are two at least, or none. Bare Roman numerals serve where nothing is called a chapter."""
    if body[1] - body[0] < SHORTEST:
        return ()
    named, numerals = [], []
    for found in _CANDIDATE.finditer(f"\n\n{text[slice(*body)]}"):
        line, start = found[1].rstrip(), body[0] + found.start(1) - 2
        if _NUMERAL.fullmatch(line):
            numerals.append(Heading(start, start + len(line), len(_DIVISIONS)))
        elif (rank := _rank(line)) is not None:
            named.append(Heading(start, start + len(line), rank))
    chapters = sum(one.level > 1 for one in named) > 1
    headings = _without_contents(named if chapters else sorted(named + numerals, key=lambda one: one.start))
    levels = sorted({one.level for one in headings})
    numbered = tuple(Heading(one.start, one.end, levels.index(one.level) + 1) for one in headings)
    return numbered if len(numbered) > 1 else ()


def _rank(line: str) -> int | None:
    if _RANK.keys().isdisjoint(line[:40].lower().replace(".", " ").replace(":", " ").split()):
        return None
    found = _compiled(_WORDING).match(line)
    return (
        _RANK.get((found["name"] or found["after"]).lower())
        if found and _TITLE.fullmatch(found["rest"])
        else None
    )


def _without_contents(headings: list[Heading]) -> list[Heading]:
    """Without the entries of a table of contents, which are runs of three or more with no text between."""
    runs = [headings[:1]]
    for before, one in pairwise(headings):
        if one.start - before.end > ENTRY:
            runs.append([])
        runs[-1].append(one)
    kept = []
    for run in runs:
        opening = len(run) - 1  # the text itself may begin at once, with `BOOK I` and `CHAPTER I`
        while opening > 0 and run[opening - 1].level < run[opening].level:
            opening -= 1
        kept += run[opening:] if opening > 1 else run
    return kept
