"""A corpus's trials, turned into its rules for naming and into a report of how often they are right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkseam.attribution.discriminant.calibration import Curve, probabilities
from inkseam.attribution.discriminant.calibration_features import Conditions
from inkseam.attribution.discriminant.cross_validation import WHOLE, Trials
from inkseam.attribution.discriminant.decisions import FEWEST_WORDS, Rules
from inkseam.attribution.discriminant.training_set import Shelf
from inkseam.attribution.results import Accuracy, Misfit, Validation
from inkseam.text.arrays import Floats, Indices, Mask

LOWEST_BAR, HIGHEST_BAR = 0.5, 0.8
SPARED = 0.18  # the share of held-out passages that a raised bar may leave unnamed
STRANGERS_NAMED, UTMOST_BAR = 1 / 6, 0.98  # the bar rises until only this share of strangers clear it
FEWEST_FOR_STRANGERS = 4  # authors; of three, a stranger among the other two says little about the three
NOBODY = 0.7  # the least probability of an unknown writer that gives "none of these"
FEWEST_TRIALS = 5
FEWEST_UNTESTED = 8  # authors of one work each; among fewer, a stranger looks like whoever is nearest
TRIALS_A_WORK = 10  # passages of one work are not independent, and count as this many trials at most
RATIO_LIMITS = 10, 10_000


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The trials of all folds together."""

    chances: Floats  # passages x authors
    texts: Indices
    lengths: Indices
    words: Indices
    absent: Mask


def outcomes_of(shelf: Shelf, trials: Sequence[Trials], conditions: Conditions, curve: Curve) -> Outcomes:
    chances = np.zeros((sum(len(fold.texts) for fold in trials), len(shelf.authors)), np.float32)
    labels, done = np.zeros((4, len(chances)), int), 0
    for fold in trials:
        rows = slice(done, done := done + len(fold.texts))
        context = conditions.during(fold, shelf).context(fold.scores, fold.tokens)
        chances[rows, fold.authors] = probabilities(curve(fold.scores, context))
        labels[:3, rows], labels[3, rows] = (fold.texts, fold.lengths, fold.words), fold.absent
    return Outcomes(chances, labels[0], labels[1], labels[2], labels[3] > 0)


def rules_of(shelf: Shelf, outcomes: Outcomes) -> Rules:
    """The bar for naming is as high as held-out works allow, and higher on thin grounds or for strangers."""
    tested = len(np.unique(shelf.work_of[outcomes.texts[~outcomes.absent]]))
    lowest = max(
        np.interp(tested, [8, 20], [HIGHEST_BAR, LOWEST_BAR]),
        np.interp(np.median(shelf.words()), [2_000, 4_500], [HIGHEST_BAR, LOWEST_BAR]),
    )

    # Among n trials an error rarer than 1 in n cannot be seen, so no larger ratio can be claimed.
    def independent(rows: Mask) -> int:
        return np.minimum(np.bincount(shelf.work_of[outcomes.texts[rows]]), TRIALS_A_WORK).sum()

    counted = outcomes.lengths != WHOLE
    rivals = independent(counted) * (len(shelf.authors) - 1)
    least, most = np.clip([independent(counted & ~outcomes.absent), rivals], *RATIO_LIMITS).tolist()
    lengths, owns, strangers = np.array(sorted(_heights(shelf, outcomes)) or [(0, HIGHEST_BAR, 0)]).T
    owns = owns.clip(lowest, HIGHEST_BAR)
    bars, nobody = strangers.clip(owns, UTMOST_BAR), max(NOBODY, owns.min())
    may_name = tested > 0 or len(shelf.authors) >= FEWEST_UNTESTED
    doubtful = shelf.doubles.doubtful
    return Rules(shelf.authors, shelf.words(), lengths, bars, nobody, 1 / least, most, may_name, doubtful)


def _heights(shelf: Shelf, outcomes: Outcomes) -> Iterator[tuple[float, float, float]]:
    """Each length in words, a probability that most true authors reach, and one that few strangers do."""
    true = outcomes.chances[np.arange(len(outcomes.texts)), shelf.author_of[outcomes.texts]]
    for rows in _by_length(outcomes):
        best = outcomes.chances[_strangers(outcomes, rows)].max(1)
        telling = len(best) >= FEWEST_TRIALS and len(shelf.authors) >= FEWEST_FOR_STRANGERS
        strangers = float(np.quantile(best, 1 - STRANGERS_NAMED)) if telling else 0
        yield float(np.median(outcomes.words[rows])), float(np.quantile(true[rows], SPARED)), strangers


def report(shelf: Shelf, outcomes: Outcomes, rules: Rules) -> Validation:
    method = _method(shelf, outcomes, rules)
    if outcomes.absent.all():
        return Validation(method, shelf.authors)
    outcomes = replace(outcomes, chances=rules.bounded(outcomes.chances))
    truth, first = shelf.author_of[outcomes.texts], outcomes.chances.argmax(1)
    right, named = first == truth, rules.names(outcomes.chances, np.maximum(outcomes.words, FEWEST_WORDS))

    def accuracy(rows: Mask) -> Accuracy:
        strangers = named[_strangers(outcomes, rows)]
        return Accuracy(
            int(float(f"{np.median(outcomes.words[rows]):.2g}")),
            int(rows.sum()),
            _share(right[rows]),
            _share((named & right)[rows]),
            _share((named & ~right)[rows]),
            _share(strangers) if len(strangers) else None,
        )

    wholes = ~outcomes.absent & (outcomes.lengths == WHOLE)
    confusion = np.zeros((len(shelf.authors),) * 2, int)
    np.add.at(confusion, (truth[wholes], first[wholes]), 1)
    misfits = [
        Misfit(
            shelf.documents[outcomes.texts[row]].path,
            shelf.authors[truth[row]],
            shelf.authors[first[row]],
            round(float(outcomes.chances[row].max()), 3),
        )
        for row in np.flatnonzero(wholes & ~right & rules.names(outcomes.chances, outcomes.words))
    ]
    return Validation(
        method,
        shelf.authors,
        tuple(map(accuracy, _by_length(outcomes))),
        tuple(map(tuple, confusion.tolist())),
        tuple(sorted(misfits, key=lambda misfit: (-misfit.probability, misfit.path))),
    )


def _share(hits: Mask) -> float:
    return round(float(hits.mean()), 3)


def _by_length(outcomes: Outcomes) -> list[Mask]:
    """The trials with their author present, for each length that has enough of them."""
    lengths = np.unique(outcomes.lengths[outcomes.lengths != WHOLE])
    groups = (~outcomes.absent & (outcomes.lengths == length) for length in lengths)
    return [rows for rows in groups if rows.sum() >= FEWEST_TRIALS]


def _strangers(outcomes: Outcomes, rows: Mask) -> Mask:
    """The trials with their author absent that are as long as `rows`."""
    return outcomes.absent & (outcomes.lengths == outcomes.lengths[rows][0])


def _method(shelf: Shelf, outcomes: Outcomes, rules: Rules) -> str:
    tested = len(np.unique(shelf.author_of[outcomes.texts[~outcomes.absent]]))
    untested, copies = len(shelf.authors) - tested, int(shelf.contested.sum())
    read = sum(map(len, shelf.passages)) / shelf.tokens
    said = [
        (tested, "Whole works were held out in turn, each with its copies, and tested as if questioned."),
        (tested and untested, f"That left out {untested} of the authors, for lack of a second work."),
        (
            not tested,
            "No author has two separate works, so accuracy cannot be measured here, and the probabilities "
            "rest on a shipped calibration from other corpora.",
        ),
        (outcomes.absent.any(), "Whole authors were held out to see how an unknown writer scores."),
        (
            not outcomes.absent.any(),
            "No author could be held out, so a shipped calibration says how an unknown writer scores.",
        ),
        (
            tested,
            "The same tests set how high a probability must be to name an author, so the shares that were "
            "named are no independent check.",
        ),
        (copies, f"Texts not tested, as they share passages with another author's: {copies:,}."),
        (read < 0.995, f"An evenly spaced {max(read, 0.01):.0%} of the known text was read."),
        (
            tested
            and len(np.unique(outcomes.texts)) < len(shelf.documents) - copies
            and outcomes.absent.any(),
            f"An evenly spaced {len(np.unique(outcomes.texts)):,} texts were tested.",
        ),
        (True, f"This number of tests can support a likelihood ratio of {rules.most_ratio:,.0f} at most."),
    ]
    return " ".join(sentence for applies, sentence in said if applies)
