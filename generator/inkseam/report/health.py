"""What became of every file and every word of the corpus."""

from collections import Counter

from inkseam.analysis import Analysis
from inkseam.reading.document import Document
from inkseam.reading.file_kinds import is_machinery
from inkseam.report.links import Record
from inkseam.report.plain import plain


def health(analysis: Analysis) -> Record:
    corpus = analysis.corpus
    groups = {
        "known": [document for document in corpus.documents if document.author],
        "questioned": [document for document in corpus.documents if not document.author],
        "reference": list(corpus.reference),
    }
    texts, words = Counter[str](), Counter[str]()
    for document in (*corpus.documents, *corpus.reference):
        texts.update(document.set_aside.keys())
        words.update(document.set_aside)
    return {
        "notices": plain(analysis.notices),
        "skipped": plain(corpus.skipped),
        "passed_over": [
            {"path": file.path, "reason": file.reason}
            for file in corpus.passed_over
            if not is_machinery(file.path)
        ],
        "origin": {"sentence": corpus.origin},
        "analysed": {
            role: {"texts": len(group), "words": sum(document.tokens.word_count for document in group)}
            for role, group in groups.items()
        },
        "set_aside": {reason: {"texts": texts[reason], "words": n} for reason, n in words.most_common()},
        "reference": list(map(_as_read, corpus.reference)),
    }


def _as_read(document: Document) -> Record:
    fields = ("path", "author", "format", "encoding", "language", "sha256")
    return {
        **{field: getattr(document, field) for field in fields},
        "words": document.tokens.word_count,
        "set_aside": dict(document.set_aside),
    }
