"""Where the shipped templates and example corpora are."""

from pathlib import Path


def resource(name: str) -> Path:
    """A top-level folder such as `templates`: inside the package once installed, else in the checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parents[1] / name
