import gzip
from dataclasses import dataclass

import numpy as np
import pytest

from inkseam.errors import InkseamError
from inkseam.features import weights
from inkseam.features.network import Network

NETWORK = Network(np.array([[1.0], [2.0], [0.5]]), np.array([2.0, -1.0]), ("a", "b"))


@dataclass(frozen=True)
class Model:
    networks: dict[str, Network]
    rate: float


def test_a_model_comes_back_with_its_names_and_its_file_shows_its_provenance(tmp_path):
    weights.save(Model({"one": NETWORK}, np.float32(0.25)), tmp_path / "w", {"seed": 7})
    model = weights.load(Model, tmp_path / "w")
    assert model.networks["one"].log_odds({"a": np.array([1, 2]), "b": 1.0}).tolist() == [6, 8]
    assert model.rate == 0.25
    assert gzip.decompress((tmp_path / "w").read_bytes()).startswith(b'{"provenance":{"seed":7}')
    with pytest.raises(InkseamError, match="no weights for this version"):
        weights.load(Network, tmp_path / "w")


@pytest.mark.parametrize("names", ["ba", "a", "abc", "ac"])
def test_a_network_refuses_other_features(names):
    with pytest.raises(InkseamError, match="train them again"):
        NETWORK.log_odds(dict.fromkeys(names, 1.0))
