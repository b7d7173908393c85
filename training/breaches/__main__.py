"""Train the default breach detector, in a few minutes on one core.

Usage: python -m training.breaches LIBRARY [--labelled FOLDER...]
"""

import sys
from pathlib import Path

import numpy as np
from msgspec import json
from threadpoolctl import threadpool_limits

from inkseam.breaches.semi_crf.model import SHIPPED
from inkseam.errors import InkseamError
from inkseam.features import weights
from training import library
from training.breaches import kinds, pan
from training.breaches.sampling import Sampler
from training.breaches.stages import EXAMPLES, STEPS, train


def main(given: list[str] | None = None) -> None:
    parser = library.parser(__doc__, SHIPPED)
    parser.add_argument(
        "--labelled", nargs="+", type=Path, default=[], metavar="FOLDER", help="English sets in PAN's form"
    )
    parser.add_argument("--examples", type=int, default=EXAMPLES, help="how many documents to make")
    parser.add_argument("--steps", type=int, default=STEPS, help="of gradient descent, for each stage")
    parser.add_argument("--folds", type=Path, help="a folder for the models that the benchmark scores")
    arguments = parser.parse_args(given)
    folder = vars(arguments).pop("folds")
    works, rng = library.read(arguments.library, arguments.leave_out), np.random.default_rng(arguments.seed)
    sets = {labelled.name: pan.problems(labelled) for labelled in arguments.labelled}
    sources = [library.source(one.name, 0, sorted(one.glob("*.txt"))) for one in arguments.labelled]
    provenance = library.provenance("training.breaches", arguments, works, sources)
    with threadpool_limits(1):  # the same sums in the same order on every run
        sampler = Sampler(kinds.read(works), sets, rng)
        models = train(sampler, rng, arguments.examples, arguments.steps)
    weights.save(models[-1], arguments.output, provenance)
    print(f"Wrote {arguments.output}. False alarms in kinds left out: {models[-1].false_alarms}")
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        for number, model in enumerate(models):
            weights.save(model, folder / f"fold-{number}.json.gz", provenance)
        (folder / "kinds.json").write_bytes(json.encode({kind.name: kind.fold for kind in sampler.kinds}))


if __name__ == "__main__":
    try:
        main()
    except InkseamError as error:
        sys.exit(str(error))
