"""Train the default attributor's calibration, in about five minutes on one core.

The library needs two kinds in one language, or nothing teaches what an unlike rival is.
"""

import numpy as np
from threadpoolctl import threadpool_limits

from inkseam.attribution.discriminant.calibration import SHIPPED
from inkseam.features import weights
from training import library
from training.attribution.cases import CORPORA, cases_of
from training.attribution.fitting import STEPS, calibrate


def main(arguments: list[str] | None = None) -> None:
    parser = library.parser(__doc__, SHIPPED)
    parser.add_argument("--corpora", type=int, default=CORPORA, help="how many to draw from each kind")
    parser.add_argument("--steps", type=int, default=STEPS, help="of gradient descent")
    given = parser.parse_args(arguments)
    texts, rng = library.read(given.library, given.leave_out), np.random.default_rng(given.seed)
    with threadpool_limits(1):  # the same sums in the same order on every run
        calibration = calibrate(
            cases_of(texts, given.corpora, rng), np.random.default_rng(given.seed), given.steps
        )
    weights.save(calibration, given.output, library.provenance("training.attribution", given, texts))


if __name__ == "__main__":
    main()
