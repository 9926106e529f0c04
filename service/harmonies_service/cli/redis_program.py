"""Finding a Redis server to run: one on PATH, or else conda-forge's build."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import click

from harmonies_service.cli import conda_forge
from harmonies_service.cli.startup import say
from harmonies_service.storage.health import OLDEST_REDIS


def find() -> Path:
    return next(candidates())


def candidates(writer: str | None = None) -> Iterator[Path]:
    """Those on PATH, and then conda-forge's. `writer` names the server that wrote the data."""
    reason = "No redis-server or valkey-server on PATH."
    for name in ("redis-server", "valkey-server"):
        if found := shutil.which(name):
            if _major_version(found) >= OLDEST_REDIS:
                yield Path(found)
                reason = f"The data needs {writer} or later, which is not on PATH."
            else:
                say(f"Not using {found}: Redis {OLDEST_REDIS}.0 or later is needed.")
    yield _fetched(reason)


def _fetched(reason: str) -> Path:
    def announce(prefix: Path) -> None:
        say(f"{reason} Fetching conda-forge's into {prefix}.")

    try:
        return conda_forge.cached("redis-server", "redis-server >=8,<9", announce)
    except conda_forge.FetchFailed as cause:
        raise click.ClickException(
            f"{reason} Could not fetch Redis ({cause}). Install redis-server, or pass --redis-url."
        ) from None


def _major_version(program: str) -> int:
    try:
        banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return 0
    version = re.search(r"v=(\d+)", banner)
    return int(version[1]) if version else 0
