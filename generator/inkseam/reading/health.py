"""What in a corpus would mislead the analysis. A clean corpus gets no notice."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from inkseam.reading import accounts, confounds, language, spellings
from inkseam.reading.copied_passages import Copies, find_copies
from inkseam.reading.copies import families
from inkseam.reading.document import Corpus, Document, Notice
from inkseam.reading.wording import counted, listed
from inkseam.text.arrays import Keys

SHORT_WORDS = 200
MESSAGES = 10  # short texts by one author
STOCK_PHRASE = 20  # tokens
FAMILIES = 20  # of copies of each kind, that get a notice of their own
UNSPACED = ("zh", "ja")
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


def check(corpus: Corpus, copies: Copies | None = None) -> tuple[Notice, ...]:
    """The skipped files, the notices from reading, and whatever else a user should look into."""
    documents = corpus.documents
    return (
        *accounts.skipped(corpus),
        *corpus.notices,
        *accounts.much_set_aside(corpus),
        *_languages(corpus),
        *_word_breaks(corpus),
        *_copies(corpus, copies or find_copies(documents, corpus.reference)),
        *_alike_names(documents),
        *_short(documents),
        *_unequal(corpus),
        *_noisy(documents),
        *_strangers(corpus),
        *confounds.check(documents),
    )


def _paths(documents: Sequence[Document]) -> tuple[str, ...]:
    return tuple(document.path for document in documents)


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


def _word_breaks(corpus: Corpus) -> Iterator[Notice]:
    """Texts that the user has divided into words, among others that count by the character."""
    for code, documents in corpus.by_language().items():
        judged = [one for one in documents if code in UNSPACED and one.tokens.word_count >= SHORT_WORDS]
        divided = _paths([one for one in judged if _letters_a_word(one) > 1.3])
        if divided and any(_letters_a_word(one) < 1.1 for one in judged):
            message = (
                f"Words are divided by spaces in {listed(divided)}, but not in the other texts ({code})."
            )
            yield Notice("word-breaks", message, "Divide all of the texts, or none.", divided)


def _letters_a_word(document: Document) -> float:
    """Of the words outside ASCII, since a Latin name is one word in any text."""
    words = [form for form in document.tokens[:1000].forms() if form[0].isalpha() and not form.isascii()]
    return sum(map(len, words)) / max(1, len(words))


def _copies(corpus: Corpus, copies: Copies) -> Iterator[Notice]:
    """One notice for each family of texts that overlap in the same way, and one for lesser passages."""
    texts, told = (*corpus.documents, *corpus.reference), set[str]()
    reference = set(corpus.reference)
    for kind, (finding, advice) in _COPIES.items():
        found = [[texts[n] for n in one] for one in families([o for o in copies.overlaps if o.kind == kind])]
        # Many people write "Thanks" or "See you there".
        found = [members for members in found if max(len(one.tokens) for one in members) >= STOCK_PHRASE]
        advice += " Shared wording passes for shared style."
        told.update(member.path for members in found for member in members)
        for members in found[:FAMILIES]:
            message = f"{listed(_paths(members))} {finding}."
            if kind == "contained":
                *parts, whole = _paths(sorted(members, key=lambda member: len(member.tokens)))
                message = f"The text of {listed(parts)} is also in {whole}."
            authors = {"a reference writer" if one in reference else one.author or "" for one in members} - {
                ""
            }
            if len(authors) > 1:
                message += f" They stand under different authors: {listed(sorted(authors))}."
            yield Notice(kind, message, advice, _paths(members))
        if rest := _paths([member for members in found[FAMILIES:] for member in members]):
            groups = counted(len(found) - FAMILIES, "more group")
            yield Notice(kind, f"In {groups}, the texts {finding}: {listed(rest)}.", advice, rest)
    if lesser := {path: passages for path, passages in copies.passages.items() if path not in told}:
        shared = [
            f"{path} ({sum(p.words for p in one):,} words, as in {one[0].source})"
            for path, one in lesser.items()
        ]
        yield Notice(
            "shared-passages",
            f"Passages that also stand in another text were found in {listed(shared)}.",
            "Attribution leaves them out. Cut them to keep them out of the distances too.",
            tuple(lesser),
        )


def _alike_names(documents: Sequence[Document]) -> Iterator[Notice]:
    by_author = defaultdict(list)
    for document in documents:
        by_author[document.author or ""].append(document.path)
    for first, second in spellings.alike(sorted(name for name in by_author if name and "@" not in name)):
        yield Notice(
            "author-spellings",
            f"“{first}” and “{second}” count as two authors, but may be one.",
            "If they are one person, spell the name one way.",
            (*by_author[first], *by_author[second]),
        )


def _short(documents: Sequence[Document]) -> Iterator[Notice]:
    """An author's many messages count together, so that only the questioned ones are too short."""
    short = [document for document in documents if document.tokens.word_count < SHORT_WORDS]
    texts = Counter(document.author for document in short)
    if paths := _paths([one for one in short if one.author is None or texts[one.author] < MESSAGES]):
        message = f"Too short to judge, at under {SHORT_WORDS} words: {listed(paths)}."
        yield Notice(
            "short",
            message,
            "Add more text. Join questioned messages by a column of theirs with --pool.",
            paths,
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
