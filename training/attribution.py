"""Fit the attribution calibration: `python -m training.attribution DATA`, in about three minutes.

`DATA/attribution/SET/` holds problems. Each is a corpus folder, and beside it `NAME.truth`, a JSON object
that gives each questioned path its author, or null if the author is no candidate.

    excerpts-en, -de   1,000-word excerpts of unseen novels from cophi-wue/refcor (Evert et al. 2017)
    excerpts-hu        the same from COST-ELTeC/ELTeC-hun
    fanfiction-open    ten development problems of PAN 2019 cross-domain attribution
    news               Reuters C50 (UCI Reuter_50_50), in its official split

Each problem is also cut down at random, to fewer authors, works and words, so that the calibration knows
how little a small corpus can tell.
"""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from inkseam.attribution.discriminant.calibration import FILE, MOST_EXPONENT, Calibration, Curve, prior
from inkseam.attribution.discriminant.model import Examiner, examine
from inkseam.attribution.discriminant.training_set import shelve
from inkseam.attribution.discriminant.verification import Verifier, verifier_of
from inkseam.reading.corpus import read_corpus
from inkseam.reading.document import Document
from inkseam.text.arrays import Floats, Indices
from inkseam.text.tokens import Tokens, tokenise

# Each set's weight, and how many cut-down corpora are drawn from each of its problems.
SETS = {
    "excerpts-en": (1.0, 24),
    "excerpts-de": (1.0, 24),
    "excerpts-hu": (0.6, 24),
    "fanfiction-open": (1.0, 8),
    "news": (0.3, 48),
}
LARGE = 8  # a corpus with most of its authors and all their text weighs as much as this many small ones
PENALTY = 2e-4


@dataclass(frozen=True, eq=False)
class Problem:
    known: list[Document]
    questioned: list[Document]
    truth: list[str | None]


@dataclass(frozen=True, eq=False)
class Cases:
    """Questioned passages, scored against the candidates of one corpus."""

    scores: Floats  # passages x candidates
    context: Floats  # passages x candidates x terms
    terms: list[str]
    truth: Indices  # -1 for an absent author
    weights: Floats


def problems(folder: Path) -> Iterator[Problem]:
    for file in sorted(folder.glob("*.truth")):
        documents, truth = read_corpus(file.with_suffix("")).documents, json.loads(file.read_bytes())
        questioned = [d for d in documents if d.author is None]
        yield Problem([d for d in documents if d.author], questioned, [truth[d.path] for d in questioned])


def cases_of(data: Path, name: str) -> list[Cases]:
    rng, found = np.random.default_rng(1), []
    for problem in problems(data / "attribution" / name):
        passages = list(_passages(problem, rng))
        for known, weight in _corpora(problem.known, SETS[name][1], rng):
            shelf = shelve(known)
            model = examine(shelf) if len(shelf.authors) > 1 else verifier_of(shelf)
            found.append(_cases(model, shelf.authors, passages, weight, rng))
    return [cases for cases in found if len(set(cases.truth >= 0)) == 2]


def _corpora(known: list[Document], small: int, rng: Generator) -> Iterator[tuple[list[Document], float]]:
    shelves: dict[str | None, list[Document]] = {}
    for document in known:
        shelves.setdefault(document.author, []).append(document)
    authors = list(shelves.values())

    def some(count: int) -> list[list[Document]]:
        return [authors[number] for number in rng.permutation(len(authors))[:count]]

    def limits(fewest: int = 1) -> tuple[int, int]:
        works, tokens = rng.choice([1, 2, 2, 4, 10, 50]), rng.choice([1_000, 3_000, 10_000, 30_000, 120_000])
        return max(fewest, works), tokens

    def cut(texts: list[Document], works: int, tokens: int) -> list[Document]:
        return [
            replace(texts[n], tokens=texts[n].tokens[:tokens]) for n in rng.permutation(len(texts))[:works]
        ]

    yield known, LARGE
    for _ in range(min(3, small // 8)):
        yield [text for texts in some(len(authors) * 4 // 5) for text in texts], LARGE
    for _ in range(small):
        shared, unequal = limits(), rng.random() < 0.4
        chosen = some(rng.choice([2, 2, 3, 3, 4, 6, 10, 20]))
        yield [text for texts in chosen for text in cut(texts, *(limits() if unequal else shared))], 1
    for _ in range(small // 2):
        yield cut(some(1)[0], *limits(2)), 1


def _passages(problem: Problem, rng: Generator) -> Iterator[tuple[Tokens, str | None, int]]:
    """The questioned texts as they are (kind 0), cut short (1), and joined by author (2)."""
    by_author: dict[str | None, list[Document]] = {}
    for document, author in zip(problem.questioned, problem.truth, strict=True):
        by_author.setdefault(author, []).append(document)
        yield document.tokens, author, 0
        yield document.tokens[: int(np.exp(rng.uniform(np.log(20), np.log(700))))], author, 1
    for author, texts in by_author.items():
        for count in (3, 10) if author else ():
            yield tokenise("\n\n".join(d.text for d in texts[:count]), texts[0].language), author, 2


def _cases(
    model: Examiner | Verifier,
    authors: Sequence[str],
    passages: Sequence[tuple[Tokens, str | None, int]],
    weight: float,
    rng: Generator,
) -> Cases:
    """A sample of each kind of passage, weighted so that absent authors are as common as the prior says."""
    truth = np.array([authors.index(author) if author in authors else -1 for _, author, _ in passages])
    strata = 2 * np.array([kind for *_, kind in passages]) + (truth >= 0)
    most = 20 if weight == 1 else 150
    chosen = np.concatenate([rng.permutation(np.flatnonzero(strata == s))[:most] for s in range(6)])
    present = prior(len(authors)) * len(authors)
    shares = np.outer([1, 0.35, 0.25], [1 - present, present]).ravel()
    weights = weight * shares[strata[chosen]] / np.bincount(strata[chosen])[strata[chosen]]
    scores, contexts = zip(*(model.measure(passages[number][0]) for number in chosen), strict=True)
    context = np.concatenate(
        [np.stack(np.broadcast_arrays(s, *c.values())[1:], -1) for s, c in zip(scores, contexts, strict=True)]
    )
    return Cases(np.concatenate(scores), context, list(contexts[0]), truth[chosen], weights)


def calibrate(sets: Mapping[str, Sequence[Cases]]) -> Calibration:
    def those(single: bool) -> list[Cases]:
        kept = {
            name: [c for c in found if (c.scores.shape[1] == 1) == single] for name, found in sets.items()
        }
        shares = {name: SETS[name][0] / sum(c.weights.sum() for c in found) for name, found in kept.items()}
        return [replace(c, weights=c.weights * shares[name]) for name, found in kept.items() for c in found]

    return Calibration(fit_curve(those(False), 150, 0.04), fit_curve(those(True), 15, 0.95))


def fit_curve(cases: Sequence[Cases], slope: float, threshold: float) -> Curve:
    """Minimise the weighted log loss, starting from, and shrinking towards, a fixed slope and threshold."""
    terms = cases[0].terms
    context = np.concatenate([c.context.reshape(-1, len(terms)) for c in cases])
    scores = np.concatenate([c.scores.ravel() for c in cases])
    truth, weights = np.concatenate([c.truth for c in cases]), np.concatenate([c.weights for c in cases])
    counts = np.concatenate([np.full(len(c.truth), c.scores.shape[1]) for c in cases])
    heads, weights, present = np.cumsum(counts) - counts, weights / weights.sum(), truth >= 0
    priors = np.array([prior(count) for count in counts])
    prior_odds, true = np.repeat(np.log(priors / (1 - counts * priors)), counts), (heads + truth)[present]
    start = np.outer(np.log([slope, threshold]), np.equal(terms, "constant"))

    def loss(change: Floats) -> tuple[float, Floats]:
        exponents = (start + change.reshape(2, -1)) @ context.T
        slopes, thresholds = np.exp(np.clip(exponents, -MOST_EXPONENT, MOST_EXPONENT))
        ratios = slopes * (scores - thresholds)
        odds = ratios + prior_odds
        totals = np.logaddexp(0, np.logaddexp.reduceat(odds, heads))
        errors = np.exp(odds - np.repeat(totals, counts)) * np.repeat(weights, counts)
        errors[true] -= weights[present]
        gradient = np.array([errors * ratios, -errors * slopes * thresholds]) @ context
        value = weights @ totals - weights[present] @ odds[true]
        return value + PENALTY * change @ change, gradient.ravel() + 2 * PENALTY * change

    change = minimize(loss, np.zeros(start.size), jac=True, method="L-BFGS-B").x
    fitted = np.round(start + change.reshape(2, -1), 3).tolist()
    return Curve(*(dict(zip(terms, row, strict=True)) for row in fitted))


def data_folder(description: str) -> Path:
    """From the command line."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    return parser.parse_args().data


def main() -> None:
    data = data_folder(__doc__)
    with threadpool_limits(1):
        calibration = calibrate({name: cases_of(data, name) for name in SETS})
    FILE.write_text(json.dumps(asdict(calibration), indent=2) + "\n")


if __name__ == "__main__":
    main()
