"""Earlier releases, each with its Python client. `make released` installs them from git."""

from pathlib import Path

RELEASES = ("1.0.0", "1.1.0")
LAST_RELEASE = RELEASES[-1]


def released(version):
    """Its virtual environment, which also holds its `source`."""
    return Path(__file__).parents[2] / "build/released" / version
