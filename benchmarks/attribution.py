"""Attribution, claims and parts on labelled sets, each with its kind of writing left out of training.

A set is a folder of corpora, each with its answers beside it in NAME.truth. A corpus's name starts with its
kind and `--`, unless SETS gives the kind. docs/training.md names the sources of the kinds.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from msgspec import json

import inkseam
from inkseam.attribution.discriminant import calibration
from inkseam.attribution.results import Claim, Verdict
from inkseam.breaches.semi_crf import model as detector
from inkseam.features import weights
from inkseam.reading.document import Document
from training import library
from training.attribution.cases import CORPORA, Case, cases_of
from training.attribution.fitting import calibrate
from training.breaches import kinds

SETS = {
    **dict.fromkeys(
        f"attribution/{name}" for name in ("one", "one-with-reference", "few", "few-with-reference")
    ),
    **dict.fromkeys(["attribution/unlike-rivals", "claims/groups", "parts/splices"]),
    **{f"attribution/excerpts-{language}": f"{language}-novels" for language in ("en", "de", "hu")},
    "attribution/news": "en-news",
    "attribution/fanfiction-open": "en-fanfiction",
    **dict.fromkeys(["attribution/federalist", "attribution/cases", "parts/cases"], "en-nonfiction"),
}
# Each fold keeps some English kinds, from which unlike rivals are learned. The last takes all other kinds.
FOLDS = (
    {
        "en-blogs",
        "en-drama",
        "en-news",
        "ar-openiti",
        "cs-novels",
        "es-novels",
        "hu-novels",
        "ja-aozora",
        "nl-drama",
    },
    {
        "en-novels",
        "en-email-enron",
        "en-technical-peps",
        "de-drama",
        "grc-prose-verse",
        "no-novels",
        "pt-novels",
        "sl-novels",
    },
)
NEAR = 500  # words between a true border and one that counts as found
Figures = dict[str, float]
Answer = tuple[str, Any, Any, Document | None]  # the corpus's name, the truth, the result and the text


def fold_of(kind: str) -> int:
    return next((number for number, fold in enumerate(FOLDS) if kind in fold), len(FOLDS))


def held_out(texts: Path, folder: Path, seed: int, fold: int) -> Path:
    """Weights that have seen no corpus with a text of the fold's kinds. They are kept in `folder`."""
    if not (file := folder / f"seed-{seed}-fold-{fold}.json.gz").exists():
        kept = [case for case in _cases(texts, seed) if fold not in map(fold_of, case.kinds)]
        folder.mkdir(parents=True, exist_ok=True)
        weights.save(calibrate(kept, np.random.default_rng(seed)), file, {"seed": seed, "fold": fold})
    return file


@cache
def _cases(texts: Path, seed: int) -> list[Case]:
    return cases_of(library.read(texts), CORPORA, np.random.default_rng(seed))


def detector_without(kind: str, runs: Sequence[Path], seed: int) -> Path:
    """The breach detector's weights, which parts also rest on: held out as well, if there are `runs`."""
    if not runs:
        return detector.SHIPPED
    run = runs[seed % len(runs)]
    return run / f"fold-{json.decode((run / 'kinds.json').read_bytes()).get(kind, kinds.FOLDS)}.json.gz"


def answers(truth: Path, claims: bool, file: Path, blind: Path) -> Iterator[Answer]:
    corpus, right = inkseam.read(truth.with_suffix("")), json.decode(truth.read_bytes())
    with (
        patch.object(calibration, "SHIPPED", file),
        patch.object(detector, "SHIPPED", blind),
        inkseam.running_on(1),
    ):
        found = inkseam.attribute(corpus)
    texts = {document.path: document for document in corpus.documents}
    results: Sequence[Claim | Verdict] = found.claims if claims else found.verdicts
    return ((truth.stem, right[one.path], one, texts.get(one.path)) for one in results)


def auc(stated: Sequence[float], true: Sequence[bool]) -> float:
    chances, right = np.array(stated), np.array(true)
    pairs = np.sign(chances[right, None] - chances[~right])
    return float((1 + pairs.mean()) / 2) if pairs.size else np.nan


def share(hits: Sequence[Any]) -> float:
    return float(np.mean(hits)) if len(hits) else np.nan


def attribution(found: Sequence[Answer]) -> Figures:
    firsts = [(verdict.ranking[0], author) for _, author, verdict, _ in found]
    named, scores = defaultdict(list), []
    for name, author, verdict, _ in found:
        named[name].append((author, verdict.author))
    for pairs in named.values():
        authors = {true for true, _ in pairs if true}
        scores.append(
            share([2 * pairs.count((a, a)) / sum(pair.count(a) for pair in pairs) for a in authors])
        )
    return {
        "first": share([first.author == author for first, author in firsts if author]),
        "named right": share([verdict.author == author for _, author, verdict, _ in found if author]),
        "absent named": share([bool(verdict.author) for _, author, verdict, _ in found if not author]),
        "sure wrong": share([first.author != a for first, a in firsts if first.probability >= 0.95] or [0]),
        "auc": auc([first.probability for first, _ in firsts], [first.author == a for first, a in firsts]),
        "macro f1": share(scores),
        "mixed": share([verdict.status == "mixed" for _, _, verdict, _ in found]),
    }


def claims(found: Sequence[Answer]) -> Figures:
    return {
        "auc": auc([claim.probability for _, _, claim, _ in found], [true for _, true, _, _ in found])
    } | {
        f"{name} {verb}": share([claim.status == status for _, true, claim, _ in found if true == wanted])
        for name, wanted in (("true", True), ("false", False))
        for verb, status in (("confirmed", "consistent"), ("rejected", "inconsistent"))
    }


def parts(found: Sequence[Answer]) -> Figures:
    right, misnamed, alarms, counts = [], [], [], np.zeros(3)
    for _, truth, verdict, document in found:
        assert document
        borders, size = [part.start for part in verdict.parts[1:]], len(document.text)
        if not truth["borders"]:
            alarms.append(bool(borders))
            continue
        true, given = (
            np.repeat(np.array([author or "" for author in authors], object), np.diff([0, *cuts, size]))
            for authors, cuts in (
                (truth["authors"], truth["borders"]),
                ([p.author for p in verdict.parts], borders),
            )
        )
        right.append(share(true == given))
        misnamed.append(share((true != given) & (given != "")))
        unspaced = document.language in ("ja", "zh")  # where two characters count as a word
        reach, free = NEAR * (1 + unspaced) * size / document.tokens.word_count, list(borders)
        for border in truth["borders"]:
            if near := [offset for offset in free if abs(offset - border) <= reach]:
                free.remove(near[0])
        counts += len(borders) - len(free), len(truth["borders"]), len(borders)
    hits, wanted, reported = counts.tolist()
    figures = {"text right": share(right), "misnamed": share(misnamed), "false alarms": share(alarms)}
    return figures | {"found": hits / max(wanted, 1), "right": hits / max(reported, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--library", type=Path, help="KIND/AUTHOR/WORK.txt; by default DATA/library")
    parser.add_argument("--weights", type=Path, help="keeps the folds' weights; by default DATA/weights")
    parser.add_argument(
        "--breaches", type=Path, nargs="+", default=[], metavar="RUN", help="see benchmarks.breaches"
    )
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS, metavar="SET")
    parser.add_argument("--by-kind", action="store_true", help="add a line for each kind, or each real case")
    given = parser.parse_args()
    folders = given.library or given.data / "library", given.weights or given.data / "weights"
    for name in given.sets:
        score = {"attribution": attribution, "claims": claims, "parts": parts}[name.partition("/")[0]]
        rows: dict[str, list[Figures]] = defaultdict(list)
        for seed in given.seeds:
            groups: dict[str, list[Answer]] = {name: []}
            for truth in sorted((given.data / name).glob("*.truth")):
                kind = truth.stem.partition("--")[0]
                file = held_out(*folders, seed, fold_of(SETS[name] or kind))
                blind = detector_without(SETS[name] or kind, given.breaches, seed)
                found = list(answers(truth, score is claims, file, blind))
                for group in (name, f"  {kind}")[: 1 + given.by_kind]:
                    groups.setdefault(group, []).extend(found)
            for group, found in groups.items():
                rows[group].append(score(found))
        for group, runs in rows.items():
            columns = {key: [run[key] for run in runs] for key in runs[0]}
            print(
                group,
                *(f"| {k} {np.mean(v):.3f} ±{np.ptp(v) / 2:.3f}" for k, v in columns.items()),
                flush=True,
            )


if __name__ == "__main__":
    main()
