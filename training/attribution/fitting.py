"""The calibration's networks, each fitted to what those before it make of the cases."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from inkseam.attribution.discriminant import calibration_features as features
from inkseam.attribution.discriminant.calibration import Calibration, apply, rows_of
from inkseam.features.network import Features, Network, probability, table
from inkseam.text.arrays import Floats, ranges
from training.attribution.cases import Case
from training.networks import MEMBERS, averaged, descend, fit_network, network_gradients, random_network

STEPS, UNITS, BATCH = 1_500, 16, 128
NOISE = 0.2  # on the standardised features; with less, the networks learn the library's kinds by heart
TYPICAL = 0.98
AN_UNLIKE_RIVAL = 2.5  # beside a like one, since taking it for alike does more harm
A_FALSE_ALARM = 1.0  # the weight of a false border beside a true one


def calibrate(cases: Sequence[Case], rng: Generator, steps: int = STEPS) -> Calibration:
    near = [features.nearness(case.measures) for case in cases]
    inputs = [features.for_kind(one, case.measures) for one, case in zip(near, cases, strict=True)]
    kind = fit_network(
        np.vstack(
            [np.vstack(list(rows_of(one, c.alike.shape))) for one, c in zip(inputs, cases, strict=True)]
        ),
        np.concatenate([case.alike.ravel() for case in cases]).astype(float),
        np.concatenate(
            [np.where(case.alike.ravel(), 1, AN_UNLIKE_RIVAL) / case.alike.size for case in cases]
        ),
        rng,
        units=12,
        steps=steps,
        noise=NOISE,
        names=inputs[0],
    )
    evidence = [
        features.for_ratios(one, case.measures, probability(apply(kind, read, case.alike.shape)))
        for one, read, case in zip(near, inputs, cases, strict=True)
    ]
    ratios = {name: _fit_ratios(cases, [one[name] for one in evidence], rng, steps) for name in evidence[0]}
    own = [features.atypicality(c.measures)[c.truth >= 0, c.truth[c.truth >= 0]] for c in cases]
    furthest = float(np.quantile(np.concatenate(own), TYPICAL))
    calibration = Calibration(kind=kind, furthest=furthest, border=kind, **ratios)
    return replace(calibration, border=_fit_borders(cases, calibration, rng, steps))


def _fit_ratios(cases: Sequence[Case], inputs: Sequence[Features], rng: Generator, steps: int) -> Network:
    """Minimise the log loss of each passage's true writer among the candidates and an unknown writer.

    Half of each corpus's weight is on strangers, and the candidates share the other half as their prior.
    """
    tables = (rows_of(one, c.alike.shape)[:, : c.candidates] for one, c in zip(inputs, cases, strict=True))
    rows = np.vstack([one.reshape(-1, one.shape[2]) for one in tables])
    truth = np.concatenate([case.truth for case in cases])
    counts = np.concatenate([np.full(len(case.truth), case.candidates) for case in cases])
    strata = [1 * (case.truth >= 0) for case in cases]
    cumulative = np.concatenate([1 / np.bincount(stratum)[stratum] for stratum in strata]).cumsum()
    heads, mean, deviation = counts.cumsum() - counts, rows.mean(0), rows.std(0) + 1e-3
    rows = (rows - mean) / deviation

    def member() -> Network:
        network = random_network(rows.shape[1], UNITS, rng)

        def gradients() -> list[Floats]:
            passages = np.searchsorted(cumulative, rng.random(BATCH) * cumulative[-1])
            sizes, true = counts[passages], truth[passages]
            batch, starts = rows[ranges(heads[passages], sizes)], sizes.cumsum() - sizes
            batch += (rng.random(batch.shape, np.float32) - 0.5) * (NOISE * 12**0.5)
            odds = network(batch) - np.repeat(np.log(sizes), sizes)
            errors = np.exp(odds - np.repeat(np.logaddexp(0, np.logaddexp.reduceat(odds, starts)), sizes))
            errors[(starts + true)[true >= 0]] -= 1
            return network_gradients(network, batch, errors)

        descend([network.inner, network.outer], gradients, steps, [0.006, 0.02], 0.1)
        return network

    network = averaged([member() for _ in range(MEMBERS)])
    slopes = network.inner[:-1] / deviation[:, None]
    return Network(np.vstack([slopes, network.inner[-1] - mean @ slopes]), network.outer, tuple(inputs[0]))


def _fit_borders(cases: Sequence[Case], calibration: Calibration, rng: Generator, steps: int) -> Network:
    rounds = [(one, case.candidates) for case in cases for one in case.rounds]
    inputs = [r.sides.features(calibration.weigh(r.sides.measures).log_ratios[:, :n]) for r, n in rounds]
    right = np.concatenate([one.right for one, _ in rounds])
    weights = np.concatenate([np.full(len(one.right), len(one.right) ** -0.5) for one, _ in rounds])
    weights *= np.where(right, 1, A_FALSE_ALARM)
    rows = np.vstack(list(map(table, inputs)))
    return fit_network(rows, 1.0 * right, weights, rng, units=UNITS, steps=steps, noise=0.1, names=inputs[0])
