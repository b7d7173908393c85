"""Verdicts on the questioned texts of a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from inkseam.attribution import results as r
from inkseam.features.table import frequency_table, table_like
from inkseam.reading.document import Document
from inkseam.settings import Selection
from inkseam.similarity.measures import between
from inkseam.text.tokens import Tokens

Hands = Mapping[str, Sequence[tuple[int, int, int]]]


def attribute(
    documents: Sequence[Document],
    method: str = "default",
    hands: Hands | None = None,
    selection: Selection | None = None,
) -> r.Attribution:
    """Rank the known authors for each questioned text by Cosine Delta."""
    known = [d for d in documents if d.author]
    questioned = [d for d in documents if not d.author]
    if not known:
        reason = "No text has a known author."
        return r.Attribution(tuple(r.Verdict(d.path, "undecided", None, reason) for d in questioned), {})
    selection = selection or Selection()
    authors = sorted({d.author for d in known if d.author})
    table = frequency_table([d.tokens for d in known], selection)
    pooled = table.pooled([i for i, d in enumerate(known) if d.author == a] for a in authors).percentages

    def judge(tokens: Tokens, start: int = 0, end: int = 0, hand: int | None = None) -> r.Passage:
        row = table_like(table, [tokens], selection).percentages
        near = np.exp(-20 * between(row, pooled, "cosine-delta", table.percentages)[0])
        shares = near / (near.sum() + np.exp(-18))
        ranking = tuple(
            r.Candidate(authors[a], round(p, 4), round(p / (1.001 - p) * len(authors), 2), "uncalibrated")
            for a, p in sorted(enumerate(shares.tolist()), key=lambda pair: -pair[1])
        )
        named = shares.max() > 0.6
        author = ranking[0].author if named else None
        return r.Passage(start, end, "named" if named else "undecided", author, ranking, hand)

    def part(d: Document, start: int, end: int, hand: int | None = None) -> r.Passage:
        return judge(d.tokens[slice(*np.searchsorted(d.tokens.starts, [start, end]))], start, end, hand)

    def verdict(d: Document) -> r.Verdict:
        whole = judge(d.tokens)
        first, rates = whole.ranking[0].author, 10 * table_like(table, [d.tokens], selection).percentages[0]
        norm, lead = 10 * pooled.mean(0), [c.author for c in whole.ranking[:3]]
        weights = (rates - norm) * (10 * pooled[authors.index(first)] - norm) / (norm + 1e-9)
        clues = tuple(
            r.Clue(
                table.features[f],
                round(float(weights[f]), 2),
                round(float(rates[f]), 2),
                {a: round(float(10 * pooled[authors.index(a), f]), 2) for a in lead},
            )
            for f in np.argsort(-np.abs(weights))[:12].tolist()
        )
        scores = tuple(r.Candidate(c.author, score=c.probability) for c in whole.ranking)
        votes = (r.Vote("delta", scores, {first: 1}),)
        found = r.Verdict(
            d.path,
            whole.status,
            whole.author,
            f"The style is nearest to {first}.",
            whole.ranking,
            clues,
            votes,
        )
        if hands is None:
            return found
        rolling = tuple(part(d, at, min(at + 6000, len(d.text))) for at in range(0, len(d.text), 6000))
        return replace(found, rolling=rolling, hands=tuple(part(d, *h) for h in hands.get(d.path, ())))

    truth = np.array([authors.index(d.author or "") for d in known])
    nearest = between(table.percentages, pooled, "cosine-delta", table.percentages).argmin(1)
    confusion = np.zeros((len(authors), len(authors)), int)
    np.add.at(confusion, (truth, nearest), 1)
    right = float(np.mean(truth == nearest))
    validation = r.Validation(
        "Known texts were compared with the pooled authors; nothing was held out.",
        tuple(authors),
        (r.Accuracy(int(np.median(table.totals)), len(known), right, right, 1 - right, None),),
        tuple(map(tuple, confusion.tolist())),
        tuple(
            r.Misfit(d.path, authors[t], authors[n], 1.0)
            for d, t, n in zip(known, truth, nearest, strict=True)
            if t != n
        ),
    )
    return r.Attribution(tuple(map(verdict, questioned)), {known[0].language: validation})
