"""What stands in a text without being the writer's words: addresses, transcribers' notes, and entities.

Every search starts from a rare character, as a pattern tried at each letter would outlast the tokeniser.
"""

import html
import re
from collections.abc import Iterator
from functools import cache
from html.entities import html5
from typing import Literal, NamedTuple


class Intrusion(NamedTuple):
    start: int
    end: int
    kind: Literal["address", "note", "entity"]
    reading: str = " "  # what the tokeniser sees in its place


# None of these is a word that follows a stop with its space missing.
_KNOWN_DOMAIN = r"(?:com|org|net|edu|gov|info|io|(?:co|ac)\.[a-z]{2})(?![a-zA-Z])(?:\.[a-z]{2}\b)?"
_SPACED = r"[^\W\u2e80-\ud7ff]"  # a letter or digit of a script that has spaces
_INNER_DOT = re.compile(r"\.[a-zA-Z][a-zA-Z]")
_IN_PATH = r"[^\s\0-\x1f<>\"()\[\]«»\u2012-\u2026\u2e80-\ud7ff\uff00-\uffef]"
_PATH = rf"(?:{_IN_PATH}|\({_IN_PATH}{{0,200}}\))*(?<![.,;:!?'*_])"
_HOST = r"(?:[a-zA-Z0-9-]{1,63}\.){1,8}"
_NAME = r"[\w\u0300-\u036f\u0900-\u0963\u0980-\u0dff]"  # with the vowel signs of Indian scripts
_ADDRESS = (
    rf"(?i:(?:https?|s?ftp|file)://|(?<![a-z])www\d?\.(?=\w)){_PATH}"
    rf"|(?:mailto:)?(?=[^\W_])(?:{_SPACED}|[%+]|[.'-](?=\w)){{1,64}}+@{_HOST}[a-zA-Z]{{2,24}}"
    rf"|(?<![a-zA-Z0-9]){_HOST}(?:{_KNOWN_DOMAIN}(?:/{_PATH})?|[a-z]{{2,3}}/(?=\w){_PATH})"
    rf"|(?<![\w@])@{_NAME}{{1,64}}(?:[.@]{_NAME}{{1,64}}){{0,4}}"
    rf"|(?<![\w&#])#\d*[^\W\d]{_NAME}{{0,100}}"
)
_BLANK = re.compile(r"\s|\Z")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}[A-Za-z]")  # a terminal's code
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")

# Model-written; English first, then German, French, Spanish, Italian, Dutch, Polish, Hungarian and Russian.
_EVENT = (
    r"applause|laughter|laughs|cheers|cheering|ovation|booing|boos|inaudible|unintelligible|indistinct"
    r"|indiscernible|cross-? ?talk|illegible|hear,? hear|beifall|applaus|heiterkeit|gelächter|unverständlich"
    r"|unleserlich|applaudissements|rires|illisible|aplausos|risas|ilegible|applausi|risate|gelach|oklaski"
    r"|śmiech|taps|derültség|аплодисменты|смех|неразборчиво"
)
_MANNER = (
    r"and|loud|prolonged|sustained|great|renewed|some|more|general|scattered|standing|audience"
    r"|und|lebhafter|anhaltender|vifs|et|y"
)
_SLIGHT = (
    r"sic|(?:long |short )?pause|(?:moment of )?silence|music|noise|coughs?|sighs?|chuckles?|laughing|unclear"
    r"|interruption|blank page|redacted|crying|clears throat"
)
_OPENER = (
    r"(?:illustration|footnote|sidenote|(?:transcriber|editor|translator)['’s]* notes?)( \w{1,4})?(?=[:.\]])"
    r"|(?:pg|page|p)\.? ?\d"
    r"|at this point,|(?:as )?delivered (?:in|before|at)\b|members of the audience|audience members"
)
_NOTES = {
    "(": rf"(?i)\((?:(?:{_MANNER}) ){{0,3}}(?:{_EVENT})(?:[ ,.;]+(?:{_MANNER}|{_EVENT})){{0,5}}[.!]?\)",
    "[": (
        rf"(?i)\[ ?(?:(?:{_SLIGHT})[.!]? ?|(?:{_OPENER})(?:[^\[\]]|\[[^\[\]]{{0,80}}\]){{0,3000}}+"
        rf"|(?=[^\[\]]{{0,60}}\])(?:\w+[ ,;.]+){{0,3}}?(?:{_EVENT})\b[^\[\]]*)\]"
    ),
}
_compiled = cache(re.compile)  # the long patterns, once a text needs them


def intrusions(text: str) -> list[Intrusion]:
    """In order, and none inside another."""
    found: list[Intrusion] = []
    for one in sorted([*_notes(text), *_addresses(text), *_entities(text)]):
        if not found or one.start >= found[-1].end:
            found.append(one)
    return found


def without(text: str, found: list[Intrusion]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, _, reading in found:
        pieces += text[done:start], reading
        done = end
    return "".join([*pieces, text[done:]])


def _places(text: str, sign: str) -> Iterator[int]:
    at = -1
    while (at := text.find(sign, at + 1)) >= 0:
        yield at


def _notes(text: str) -> Iterator[Intrusion]:
    for bracket, note in _NOTES.items():
        for at in _places(text, bracket):
            if found := _compiled(note).match(text, at):
                yield Intrusion(*found.span(), "note")


def _addresses(text: str) -> Iterator[Intrusion]:
    signs = [at for sign in "@#/" for at in _places(text, sign) if sign != "/" or text[at - 1] == ":"]
    done = 0
    for at in sorted([*signs, *(sign.start() for sign in _INNER_DOT.finditer(text))]):
        if at >= done and (blank := _BLANK.search(text, at)):
            start, done = max(done, at - 200, text.rfind(" ", done, at)), blank.start()
            for found in _compiled(_ADDRESS).finditer(text, start, done):
                yield Intrusion(*found.span(), "address")


def _entities(text: str) -> Iterator[Intrusion]:
    for at in _places(text, "&"):
        if (found := _ENTITY.match(text, at)) and (found[1][0] == "#" or f"{found[1]};" in html5):
            yield Intrusion(*found.span(), "entity", html.unescape(found[0]) or " ")
    for at in _places(text, "\x1b"):
        if found := _COLOUR.match(text, at):
            yield Intrusion(*found.span(), "entity")
