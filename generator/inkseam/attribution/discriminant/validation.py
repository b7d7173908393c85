"""A corpus's trials, as a report of how often the method is right there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from inkseam.attribution.discriminant import policy
from inkseam.attribution.discriminant.cross_validation import LENGTHS, Fold, Trial
from inkseam.attribution.discriminant.training_set import MOST_TESTED, TrainingSet
from inkseam.attribution.results import FEWEST_WORDS, Accuracy, Misfit, Validation

FEWEST_TRIALS = 5
FEW_WRITERS = 8


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    first: int
    right: bool
    named: bool


def report(known: TrainingSet, folds: Sequence[Fold], trust: float) -> Validation:
    outcomes = [_outcome(known, fold, trial) for fold in folds for trial in fold.trials]
    tested = np.unique(known.writer_of[known.fold_of >= 0])
    confusion = np.zeros((len(known.authors),) * 2, int)
    for fold in folds:
        np.add.at(confusion, (known.writer_of[fold.texts], fold.nearest), 1)
    shown = np.arange(len(confusion)) if len(tested) < MOST_TESTED else tested
    misfits = [
        _misfit(known, one, trust) for one in outcomes if not one.trial.length and one.named and not one.right
    ]
    return Validation(
        _method(known, len(tested), any(one.trial.absent for one in outcomes), trust),
        tuple(known.authors[author] for author in shown),
        tuple(filter(None, (_accuracy([o for o in outcomes if o.trial.length == n]) for n in LENGTHS))),
        tuple(map(tuple, confusion[np.ix_(shown, shown)].tolist())) if len(tested) and len(shown) > 1 else (),
        tuple(sorted(misfits, key=lambda misfit: (-misfit.probability, misfit.path))),
        population=_population(known),
        reference_writers=known.writers - len(known.authors),
    )


def _outcome(known: TrainingSet, fold: Fold, trial: Trial) -> Outcome:
    ratios, words = policy.tempered(trial.log_ratios, fold.verifier.trust), fold.verifier.known_words
    length = max(trial.words, FEWEST_WORDS) if trial.length else trial.words
    status, first = (
        policy.decide(ratios, length, words[trial.authors], trial.rivals),
        trial.authors[ratios.argmax()],
    )
    return Outcome(trial, int(first), first == known.writer_of[trial.text], status == "named")


def _misfit(known: TrainingSet, outcome: Outcome, trust: float) -> Misfit:
    trial, text = outcome.trial, known.documents[outcome.trial.text]
    (first,) = policy.ranking(known.authors, policy.tempered(trial.log_ratios, trust), trial.rivals, 1)
    return Misfit(text.path, text.author or "", first.author, round(first.probability or 0, 3))


def _accuracy(outcomes: Sequence[Outcome]) -> Accuracy | None:
    present, absent = ([one for one in outcomes if one.trial.absent == wanted] for wanted in (False, True))
    if len(present) < FEWEST_TRIALS:
        return None
    return Accuracy(
        int(float(f"{median(one.trial.words for one in present):.2g}")),
        len(present),
        _share(one.right for one in present),
        _share(one.named and one.right for one in present),
        _share(one.named and not one.right for one in present),
        _share(one.named for one in absent) if absent else None,
    )


def _share(hits: Iterable[bool]) -> float:
    return round(fmean(hits), 3)


def _method(known: TrainingSet, tested: int, strangers: bool, trust: float) -> str:
    untested, most = len(known.authors) - tested, policy.A_WRITER * known.writers
    said = [
        (tested, "Whole works were held out in turn, and passages of them tested as if questioned."),
        (tested and untested, f"That left {untested:,} of the authors untested."),
        (not tested, "No author has two separate works, so accuracy cannot be measured here."),
        (strangers, "Writers were held out too, to see how often a stranger is taken for a candidate."),
        (not strangers, "No writer could be held out, so these tests cannot show how a stranger fares."),
        (
            known.share_read < 0.995,
            f"An evenly spaced {max(known.share_read, 0.01):.0%} of the known text was read.",
        ),
        (True, "The probabilities rest on a shipped calibration from other corpora."),
        (
            trust < 1,
            "Strangers came closer here than it expects, so all ratios were lowered. The shares of strangers "
            "named are therefore no independent check.",
        ),
        (
            True,
            f"This number of writers can support a likelihood ratio of {most:,} at most.",
        ),
    ]
    return " ".join(sentence for applies, sentence in said if applies)


def _population(known: TrainingSet) -> str:
    reference, shipped = known.writers - len(known.authors), "a shipped model of how far writers lie apart"
    others = [f"{reference:,} reference writer{'s' * (reference > 1)}"] if reference else []
    others += ["the other candidates"] * (len(known.authors) > 1)
    sentence = (
        f"Other writers are represented by {' and '.join(others)}, as far as they write the same kind of "
        f"text, and by {shipped}."
        if others
        else f"No other writer is at hand, so {shipped} stands in for them."
    )
    if known.writers < FEW_WRITERS:
        sentence += (
            " Texts by 10 to 20 other writers of the same kind and time, in a folder named reference, would "
            "settle many more cases and support larger ratios."
        )
    return sentence
