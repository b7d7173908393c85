"""What of a corpus is not analysed: files that were left out, and words that were set aside."""

from collections import defaultdict
from collections.abc import Iterator

from inkseam.reading.document import Corpus, Document, Notice
from inkseam.reading.reasons import EXPECTED
from inkseam.reading.wording import counted, listed

MUCH = 0.25  # of a file's words
ONE_BY_ONE = 5  # more files than this with one fault share a notice


def lost(corpus: Corpus) -> list[str]:
    """Whatever may be a text, or part of one, and was not read. `--strict` allows none."""
    parts = [notice.message for notice in corpus.notices if notice.kind == "unread-part"]
    return [f"{file.path}: {file.reason}" for file in corpus.skipped] + parts


def skipped(corpus: Corpus) -> Iterator[Notice]:
    by_reason = defaultdict(list)
    for file in corpus.skipped:
        by_reason[file.reason].append(file.path)
    for reason, paths in by_reason.items():
        cause, _, remedy = reason.rpartition("; ")
        advice = f"{remedy[:1].upper()}{remedy[1:]}."
        if len(paths) > ONE_BY_ONE:
            yield Notice(
                "skipped", f"Each of {listed(paths)} was left out: {cause or remedy}.", advice, (*paths,)
            )
        else:
            yield from (
                Notice("skipped", f"{p} was left out: {cause or remedy}.", advice, (p,)) for p in paths
            )


def amounts(document: Document) -> list[str]:
    """What was set aside, the most first: `notes (1,200 words)`."""
    return [
        f"{reason} ({counted(words, 'word')})" if words else reason
        for reason, words in sorted(document.set_aside.items(), key=lambda item: -item[1])
    ]


def much_set_aside(corpus: Corpus) -> Iterator[Notice]:
    shares = {one: share for one in (*corpus.documents, *corpus.reference) if (share := _share(one)) >= MUCH}
    advice = (
        "See what is analysed with `inkseam text`. If the writer's own words are missing, save it as .txt."
    )
    if len(shares) > ONE_BY_ONE:
        paths = tuple(document.path for document in shares)
        reasons = listed(sorted({reason for document in shares for reason in document.set_aside} - EXPECTED))
        yield Notice(
            "set-aside", f"{MUCH:.0%} or more of {listed(paths)} was set aside: {reasons}.", advice, paths
        )
        return
    for document, share in shares.items():
        message = f"{share:.0%} of {document.path} was set aside: {listed(amounts(document))}."
        yield Notice("set-aside", message, advice, (document.path,))


def _share(document: Document) -> float:
    words = sum(amount for reason, amount in document.set_aside.items() if reason not in EXPECTED)
    return words and words / (words + document.tokens.word_count)
