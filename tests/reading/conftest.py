import pytest

from inkseam.reading.corpus import read_corpus
from tests.reading.samples import prose


@pytest.fixture
def corpus_of(tmp_path):
    """Write files to `tmp_path` and read it. A bare name gets some prose of its own."""

    def read(*names, **options):
        contents = {name: prose(number) for number, name in enumerate(names) if isinstance(name, str)}
        for files in [contents, *(files for files in names if isinstance(files, dict))]:
            for name, content in files.items():
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(tmp_path, **options)

    return read
