"""All that the detector has learned."""

from dataclasses import dataclass
from pathlib import Path

from inkseam.breaches.semi_crf.chain import Chain
from inkseam.breaches.semi_crf.forest import Forest
from inkseam.breaches.semi_crf.lexicon import Lexicon
from inkseam.features import weights
from inkseam.features.network import Network
from inkseam.text.arrays import Floats

SHIPPED = Path(__file__).with_name("weights.json.gz")
LENGTHS = (500, 3, 6)  # texts of 500, 1,500, ... 121,500 tokens have their own floor


@dataclass(frozen=True, eq=False)
class Model:
    chain: Chain  # where does the text change?
    pair_classifier: Network  # are two different pieces by different writers?
    border_classifier: Network  # does the hand change at this candidate?
    document_classifier: Forest  # does it change anywhere in the document?
    calibration: Network  # given that it does, does it change at this candidate?
    floors: Floats  # by length: the probability that is left when a text shows no sign of a second hand
    false_alarms: dict[str, float]  # for each sensitivity, the mean over kinds left out of training
    lexicons: dict[str, Lexicon]  # by language


def load(file: Path | None = None) -> Model:
    return weights.load(Model, file or SHIPPED)
