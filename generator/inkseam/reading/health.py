"""What in a corpus would mislead the analysis. A clean corpus gets no notice."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from inkseam.reading import confounds, copies, language, spellings
from inkseam.reading.document import Corpus, Document, Notice
from inkseam.reading.wording import counted, listed
from inkseam.text.arrays import Keys

SHORT_WORDS = 200
UNEQUAL_TIMES = 10
AMPLE_WORDS = 30_000  # an author with this much is well described, however much the others have
NOISY_SHARE = 0.02  # of the words in a sample
COMMON_WORDS = 30
STRANGE_SHARE = 0.25  # of the usual text's use of them

# Inside a word: a digit or stray symbol between letters, or a capital that does not open a syllable.
_NOISE = re.compile(r"(?:[0-9^~|\\■•¦¬{}£§;](?<=[^\W\d_].)[a-z]|[A-Z](?<=[a-z][a-z].)(?![a-z]{2}))\S*")
_ADDRESS = re.compile(r"\S*(?:://|www\.|@)\S*")
_GARBLED = re.compile("\ufffd|â€|[ÃÅÐÑ][\x80-\xbf‘’]")
_COPIES = {
    "duplicate": ("have the same words", "Keep one of them."),
    "near-duplicate": ("are nearly the same text", "Keep one version."),
    "contained": ("overlap: one is contained in another", "Keep either the whole or its parts."),
    "shared-passages": ("share long passages", "Cut the shared passages from all but one."),
}


def check(corpus: Corpus) -> tuple[Notice, ...]:
    """The skipped files, the notices from reading, and whatever else a user should look into."""
    documents = corpus.documents
    return (
        *_skipped(corpus),
        *corpus.notices,
        *_languages(corpus),
        *_copies(documents),
        *_alike_names(documents),
        *_short(documents),
        *_unequal(corpus),
        *_noisy(documents),
        *_strangers(corpus),
        *confounds.check(documents),
    )


def _paths(documents: Sequence[Document]) -> tuple[str, ...]:
    return tuple(document.path for document in documents)


def _skipped(corpus: Corpus) -> Iterator[Notice]:
    for skipped in corpus.skipped:
        cause, _, remedy = skipped.reason.rpartition("; ")
        message = f"{skipped.path} was left out: {cause or remedy}."
        yield Notice("skipped", message, f"{remedy[:1].upper()}{remedy[1:]}.", (skipped.path,))


def _languages(corpus: Corpus) -> Iterator[Notice]:
    groups = corpus.by_language()
    if len(groups) > 1:
        sizes = listed([f"{code} ({counted(len(group), 'text')})" for code, group in groups.items()])
        yield Notice(
            "languages",
            f"The corpus has several languages: {sizes}. Texts are compared only within each.",
            "If a text's language is wrong, give the right one in a 'language' column of metadata.csv.",
            tuple(path for group in list(groups.values())[1:] for path in _paths(group)),
        )


def _copies(documents: Sequence[Document]) -> Iterator[Notice]:
    """One notice for each family of texts that overlap in the same way."""
    found = copies.overlaps([document.tokens for document in documents])
    for kind, (finding, advice) in _COPIES.items():
        for family in copies.families([overlap for overlap in found if overlap.kind == kind]):
            members = [documents[number] for number in family]
            message = f"{listed(_paths(members))} {finding}."
            if kind == "contained":
                *parts, whole = _paths(sorted(members, key=lambda member: len(member.tokens)))
                message = f"The text of {listed(parts)} is also in {whole}."
            if len(authors := sorted({member.author for member in members if member.author})) > 1:
                message += f" They stand under different authors: {listed(authors)}."
            yield Notice(kind, message, f"{advice} Shared wording passes for shared style.", _paths(members))


def _alike_names(documents: Sequence[Document]) -> Iterator[Notice]:
    by_author = defaultdict(list)
    for document in documents:
        by_author[document.author or ""].append(document.path)
    for first, second in spellings.alike(sorted(by_author.keys() - {""})):
        yield Notice(
            "author-spellings",
            f"“{first}” and “{second}” count as two authors, but may be one.",
            "If they are one person, spell the name one way.",
            (*by_author[first], *by_author[second]),
        )


def _short(documents: Sequence[Document]) -> Iterator[Notice]:
    if paths := _paths([document for document in documents if document.tokens.word_count < SHORT_WORDS]):
        message = f"Too short to judge, at under {SHORT_WORDS} words: {listed(paths)}."
        yield Notice(
            "short", message, "Add more text, or join short pieces by one author into one file.", paths
        )


def _unequal(corpus: Corpus) -> Iterator[Notice]:
    for documents in corpus.by_language().values():
        words: Counter[str] = Counter()
        for document in documents:
            if document.author:
                words[document.author] += document.tokens.word_count
        for largest, most in words.most_common(1):
            small = [name for name in sorted(words) if words[name] < min(most / UNEQUAL_TIMES, AMPLE_WORDS)]
            if small:
                yield Notice(
                    "unequal",
                    f"The authors have very unequal amounts of text: {most:,} words by {largest}, but only "
                    f"{listed([f'{words[name]:,} by {name}' for name in small])}.",
                    "Add texts by the authors who have little, and trust results about them less until then.",
                )


def _noisy(documents: Sequence[Document]) -> Iterator[Notice]:
    for document in documents:
        path, passage = document.path, language.sample(document.text, document.body)
        if not passage.isascii() and len(garbled := _GARBLED.findall(passage)) >= 3:
            message = f"{path} has garbled characters, such as “{garbled[0]}”: its encoding is damaged."
            yield Notice("garbled", message, "Save it again as UTF-8 from the original.", (path,))
        elif _is_misread(passage) and _is_misread(_ADDRESS.sub("", passage)):
            message = f"{path} looks like OCR noise: many of its words hold digits or stray marks."
            yield Notice("ocr", message, "Correct it, or find a better copy.", (path,))


def _is_misread(passage: str) -> bool:
    """Different words are counted, as a text may well repeat one odd name."""
    return len(set(_NOISE.findall(passage))) >= max(3, NOISY_SHARE * passage.count(" "))


def _strangers(corpus: Corpus) -> Iterator[Notice]:
    """Texts that are counted in a language but hardly use its commonest words."""
    for code, documents in corpus.by_language().items():
        judged = [document for document in documents if document.tokens.word_count >= SHORT_WORDS]
        if len(judged) < 3:
            continue
        votes = Counter(key for one in judged[:: len(judged) // 20 + 1] for key in _commonest(one))
        common = np.array([key for key, _ in votes.most_common(COMMON_WORDS)], np.uint64)
        shares = np.array([_share(common, document) for document in judged])
        for number in np.flatnonzero(shares < STRANGE_SHARE * np.median(shares)):
            yield Notice(
                "noise",
                f"{judged[number].path} hardly uses the commonest words of the other texts ({code}). "
                "It may be OCR noise, a list or another language.",
                "Look at it, and correct it, remove it or state its language in metadata.csv.",
                (judged[number].path,),
            )


def _commonest(document: Document) -> list[int]:
    vocabulary = document.tokens.vocabulary
    order = np.argsort(-document.tokens.counts * vocabulary.is_word, kind="stable")
    return vocabulary.keys[order[:COMMON_WORDS]].tolist()


def _share(keys: Keys, document: Document) -> float:
    found = document.tokens.vocabulary.find(keys)
    return document.tokens.counts[found[found >= 0]].sum() / document.tokens.word_count
