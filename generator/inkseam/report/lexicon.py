"""What a click on a word shows: its rate by author, and passages where it occurs."""

import numpy as np

from inkseam.report.languages import Language
from inkseam.report.links import Record
from inkseam.similarity.concordance import examples, word_counts

MOST_WORDS = 5000  # from each table
WORDS_IN_A_FILE = 250
MOST_QUESTIONED = 30  # up to this many questioned texts stand beside the authors
CONTEXT = 70  # characters on each side


def lexicon_data(language: Language) -> dict[str, Record]:
    documents, texts = language.documents, [document.tokens for document in language.documents]
    words = {
        label: key
        for table in (language.tables["words"], language.tables["punctuation"], language.similarity.slices)
        for label, key in zip(table.features[:MOST_WORDS], table.keys.tolist(), strict=False)
        if language.screen.shows(label)
    }
    keys = np.array(list(words.values()), np.uint64)
    counts, groups = word_counts(texts, keys), _groups(language)
    members = [rows for _, rows in groups]
    pooled = np.array([counts[rows].sum(0) for rows in members]).T.tolist()
    # One short text has the highest rate of many a word by chance, so the questioned ones share a turn.
    questioned = [row for row, document in enumerate(documents) if not document.author]
    sources = (
        [rows for rows in (*language.authors.values(), questioned) if rows] if language.authors else members
    )
    places = examples(texts, keys, counts, sources) if language.screen.open else [[] for _ in words]

    data: dict[str, Record] = {
        f"lexicon{language.suffix}": {
            "language": language.tag,
            "words": list(words),
            "wordsInAFile": WORDS_IN_A_FILE,
            "groups": [{**group, "words": sum(texts[r].word_count for r in rows)} for group, rows in groups],
        }
    }
    for number, first in enumerate(range(0, len(words), WORDS_IN_A_FILE)):
        part = places[first : first + WORDS_IN_A_FILE]
        rows = sorted({row for found in part for row, _ in found})
        data[f"lexicon{language.suffix}-{number}"] = {
            "counts": pooled[first : first + WORDS_IN_A_FILE],
            "passages": [[_passage(language, *place) for place in found] for found in part],
            "sources": {
                str(r): [documents[r].title, documents[r].author, language.link(r)["url"]] for r in rows
            },
        }
    return data


def _groups(language: Language) -> list[tuple[Record, list[int]]]:
    questioned = [row for row, document in enumerate(language.documents) if not document.author]
    groups = [({"title": name, "questioned": False}, rows) for name, rows in language.authors.items()]
    if len(questioned) <= MOST_QUESTIONED:
        return groups + [
            ({"title": language.documents[r].title, "questioned": True}, [r]) for r in questioned
        ]
    return [*groups, ({"title": "All questioned texts", "questioned": True}, questioned)]


def _passage(language: Language, row: int, token: int) -> tuple[int, int, str, str, str]:
    """The document's row, the offset, and the text before the word, the word, and the text after it."""
    document, quote = language.documents[row], language.screen.quote
    start, end = int(document.tokens.starts[token]), int(document.tokens.ends[token])
    before = quote(document, max(start - CONTEXT, document.body[0]), start)
    after = quote(document, end, min(end + CONTEXT, document.body[1]))
    whole_before, whole_after = before.partition(" ")[2] or before, after.rpartition(" ")[0] or after
    return row, start, whole_before, quote(document, start, end), whole_after
