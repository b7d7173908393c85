"""The tables of methods, which the settings, the command line, the API and the site all read.

A new method is one module and one row. A row only names its code, so that help need not load numpy.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Method:
    code: str  # "module:name"
    title: str
    summary: str  # for the site's Methods page

    def load(self) -> Any:
        return resolve_name(self.code)


# Each row's code follows `inkseam.attribution.protocol.Attributor`.
ATTRIBUTORS = {
    "default": Method(
        "inkseam.attribution.discriminant.attributor:Discriminant",
        "Discriminant",
        "A model asks whether the text is as near to a candidate as their own works are, and nearer than "
        "other writers of its kind come. That gives each candidate a probability, and what is left belongs "
        "to an unknown writer. A likelihood ratio says how many times better the text fits one candidate "
        "than the alternatives.",
    ),
    "delta": Method(
        "inkseam.attribution.delta:Delta",
        "Delta",
        "Candidates are ranked by their Delta distance from the questioned text. This gives scores, not "
        "probabilities.",
    ),
    "committee": Method(
        "inkseam.attribution.committee:Committee",
        "The committee",
        "Each family of features ranks the candidates, and their places are added up. This gives scores, not "
        "probabilities.",
    ),
    "impostors": Method(
        "inkseam.attribution.impostors:Impostors",
        "General Impostors",
        "A candidate scores the share of trials, each on a random half of the character 4-grams, in which "
        "the text is nearer to them than to a random half of the other writers. The score is no probability.",
    ),
}

# Each row's code follows `inkseam.breaches.protocol.Detector`.
DETECTORS = {
    "default": Method(
        "inkseam.breaches.semi_crf.detector:detect",
        "Semi-Markov CRF",
        "Each text is searched on its own, without candidates, for places where the habits before differ "
        "from the habits after.",
    ),
    "khan": Method(
        "inkseam.breaches.khan.windows:detect",
        "Khan’s method",
        "A window of sentences absorbs the next one while enough of their features agree, and a breach falls "
        "where they do not. It reads English only, and gives no probabilities.",
    ),
}
