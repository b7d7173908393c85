import pytest

from tests.report.examples import showcase


@pytest.fixture(scope="session")
def analysis(tmp_path_factory):
    return showcase(tmp_path_factory.getbasetemp())[0]


@pytest.fixture(scope="session")
def records(tmp_path_factory):
    return showcase(tmp_path_factory.getbasetemp())[1]
