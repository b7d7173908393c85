"""The texts that verdicts rest on, summed up so that a case report stays short however many there are."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from inkseam.reading.document import Document
from inkseam.report.languages import Language
from inkseam.report.links import Record

MOST_LISTED = 30  # known texts that a case report names one by one


def material(language: Language, reference: Sequence[Document]) -> Record:
    known = [document for document in language.documents if document.author]
    by_author = defaultdict(list)
    for document in known:
        by_author[document.author].append(document)
    return {
        "known": _summed(known),
        "authors": {name: _summed(texts) for name, texts in by_author.items()},
        "reference": _summed([document for document in reference if document.language == language.code]),
        "files": [
            {"path": d.path, "author": d.author, "words": d.tokens.word_count, "sha256": d.sha256}
            for d in (known if len(known) <= MOST_LISTED else ())
        ],
    }


def _summed(documents: Sequence[Document]) -> Record:
    """The checksum is that of the texts' own, sorted and each on a line, and so needs no file's name."""
    lines = "".join(sorted(f"{document.sha256}\n" for document in documents))
    return {
        "writers": len({document.author for document in documents}),
        "texts": len(documents),
        "words": sum(document.tokens.word_count for document in documents),
        "sha256": hashlib.sha256(lines.encode()).hexdigest(),
    }
