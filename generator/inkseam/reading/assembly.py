"""Drafts, their metadata and their authors, put together as a corpus."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from inkseam.reading import languages, limits, pooling, reference
from inkseam.reading.authors import MAIL, TABLE, Authorship, claims_of
from inkseam.reading.document import Corpus, Document, Skipped
from inkseam.reading.file_names import title_of
from inkseam.reading.files import Draft, finish, stem_of
from inkseam.reading.folders import is_questioned
from inkseam.reading.formats import FORMATS, suffix_of
from inkseam.reading.language import sample
from inkseam.reading.metadata import Row
from inkseam.reading.wording import counted, listed
from inkseam.runtime import workers
from inkseam.text.batches import batches, tokenise_all
from inkseam.text.tokens import Tokens

SCRAPS = 5  # an author with this many texts of a few words writes messages, and they all count


def assemble(
    texts: Sequence[Draft | Skipped], rows: Mapping[str, Row], whose: Authorship, pool: str
) -> Corpus:
    claims = claims_of(rows, whose.authors)
    rows = {**rows, **{path: rows[path] | {"claimed": name} for path, name in claims.items()}}
    rivals = reference.candidates_among(whose.writers, whose.authors)
    texts = [_misplaced(text, rivals[text.path]) if text.path in rivals else text for text in texts]
    labelled = [_labelled(text, rows.get(text.path, {}), whose) for text in texts]
    drafts = [text for text in labelled if isinstance(text, Draft)]
    read = _tokenised(pooling.pool(drafts, pool) if pool else drafts)
    read = _without_stubs(read, {path for path, source in whose.sources.items() if source == TABLE})

    order = {text.path: place for place, text in enumerate(texts)}
    skipped = [text for text in (*labelled, *read) if isinstance(text, Skipped)]
    documents = [text for text in read if isinstance(text, Document)]
    corpus = Corpus(
        tuple(document for document in documents if document.path not in whose.writers),
        tuple(sorted(skipped, key=lambda text: order.get(text.path, 0))),
        (*whose.notices, *(notice for document in documents for notice in document.notices)),
        reference=tuple(document for document in documents if document.path in whose.writers),
    )
    return replace(corpus, origin=_origin(corpus, whose.sources))


def _misplaced(text: Draft | Skipped, candidate: str) -> Skipped:
    remedy = "move it to that author's texts, or rename this writer"
    return Skipped(
        text.path, f"it stands among the reference writers, but {candidate} is a candidate; {remedy}"
    )


def _labelled(text: Draft | Skipped, row: Row, whose: Authorship) -> Draft | Skipped:
    author = whose.writers.get(text.path) or whose.authors[text.path]
    further = {name: value for name, value in row.items() if value and name not in ("author", "title")}
    metadata = {**text.metadata, **further}
    if isinstance(text, Skipped):
        # A message whose sender cannot be read is not thereby in question.
        is_mail = FORMATS.get(suffix_of(text.path.partition("#")[0])) in MAIL and not is_questioned(text.path)
        return replace(text, questioned=author is None and not is_mail, metadata=metadata)
    title = row.get("title") or (
        title_of(text.path, author) if text.title == stem_of(text.path) else text.title
    )
    return replace(text, author=author, title=title, metadata=metadata)


def _tokenised(drafts: Sequence[Draft]) -> list[Document | Skipped]:
    stated = {at: code for at, draft in enumerate(drafts) if (code := draft.metadata.get("language"))}
    codes = languages.settle([sample(draft.text, draft.body) for draft in drafts], stated)
    jobs = [(draft.text, code, draft.body) for draft, code in zip(drafts, codes, strict=True)]
    tokens = chain(*workers.each(tokenise_all, batches(jobs), "Counting words"))
    return list(map(_finished, drafts, codes, tokens, strict=True))


def _finished(draft: Draft, code: str, tokens: Tokens) -> Document | Skipped:
    if "language" in draft.metadata:
        draft = replace(draft, metadata={k: v for k, v in draft.metadata.items() if k != "language"})
    read = finish(draft, code, tokens)
    return replace(read, questioned=draft.author is None) if isinstance(read, Skipped) else read


def _without_stubs(read: Sequence[Document | Skipped], messages: Collection[str]) -> list[Document | Skipped]:
    """A known author's file of a few words is a mistake, unless it is a message."""
    tiny = [
        text
        for text in read
        if isinstance(text, Document) and text.author and text.tokens.word_count < limits.FEWEST_WORDS
    ]
    scraps = Counter(text.author for text in tiny)
    stubs = {
        text.path: f"it holds only {counted(text.tokens.word_count, 'word')}; add more text or remove it"
        for text in tiny
        if scraps[text.author] < SCRAPS
        and not text.part
        and text.format not in MAIL
        and text.path not in messages
    }
    return [Skipped(one.path, stubs[one.path], too_short=True) if one.path in stubs else one for one in read]


def _origin(corpus: Corpus, sources: Mapping[str, str]) -> str:
    known = Counter(sources[document.path] for document in corpus.documents if document.author)
    named = listed([f"{source} ({counted(texts, 'text')})" for source, texts in known.most_common()])
    parts = [f"The authors come from {named}." if known else "No text has an author."]
    if known and (questioned := len(corpus.documents) - known.total()):
        parts.append(f"Questioned: {counted(questioned, 'text')}.")
    if writers := {document.author for document in corpus.reference}:
        texts = counted(len(corpus.reference), "text")
        parts.append(f"Reference, never named: {texts} by {counted(len(writers), 'writer')}.")
    return " ".join(parts)
