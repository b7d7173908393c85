"""Khan's sentences, which end at a full stop or question mark, and what he counts in each."""

from dataclasses import dataclass
from itertools import pairwise

from inkseam.breaches.khan.lexicons import lexicons
from inkseam.reading.document import Document


@dataclass(frozen=True)
class Sentence:
    start: int
    items: dict[str, list[str]]  # by feature; a window compares the commonest of each
    first_tag: str
    last_tag: str
    words: int
    characters: int  # other than spaces
    commonness: int  # the summed frequencies in English of its common words


def sentences(document: Document) -> list[Sentence]:
    tokens = document.tokens
    spelt = [tokens.vocabulary[number] for number in range(len(tokens.vocabulary))]
    forms = [spelt[number] for number in tokens.ids.tolist()]
    is_word, starts, ends = tokens.is_word.tolist(), tokens.starts.tolist(), tokens.ends.tolist()

    cuts, has_word, stopped = [0], False, False
    for at, form in enumerate(forms):
        # A closing quote or bracket stays with its sentence.
        if stopped and (is_word[at] or starts[at] > ends[at - 1]) and any(is_word[at : at + 5]):
            cuts.append(at)
            has_word = stopped = False
        has_word |= is_word[at]
        stopped |= has_word and form in (".", "?", "…")

    found = []
    for first, last in pairwise([*cuts, len(forms)] if any(is_word) else []):
        words = [forms[at] for at in range(first, last) if is_word[at]]
        capitals = [document.text[starts[at]].isupper() for at in range(first, last) if is_word[at]]
        marks = [forms[at] for at in range(first, last) if not is_word[at] and forms[at] != "."]
        text = document.text[starts[first] : ends[last - 1]]
        found.append(_sentence(starts[first], words, capitals, marks, text))
    return found


def _sentence(start: int, words: list[str], capitals: list[bool], marks: list[str], text: str) -> Sentence:
    english = lexicons()
    cased = [word.capitalize() if capital else word for word, capital in zip(words, capitals, strict=True)]
    tags = [tag for _, tag in english.tagger.tag(cased)]
    alphanumerics = [*filter(str.isalpha, "".join(words)), *filter(str.isdigit, text)]
    items = {
        "commonest tag": tags,
        "commonest pair of tags": [f"{a} {b}" for a, b in pairwise(tags)],
        "commonest word": words,
        "commonest letter or digit": alphanumerics,
        "commonest other character": marks,
        "mood": [english.moods[word] for word in words if word in english.moods],
        "attitude": [english.attitudes[word] for word in words if word in english.attitudes],
    }
    commonness = sum(english.frequencies.get(word, 0) for word in words)
    characters = len(alphanumerics) + len(marks) + 1
    return Sentence(start, items, tags[0], tags[-1], len(words), characters, commonness)
