"""Finding a Redis server to run: one on PATH, or else conda-forge's build."""

import re
import shutil
import subprocess
from pathlib import Path

import click

from harmonies_service.cli import conda_forge
from harmonies_service.cli.startup import say
from harmonies_service.storage.health import OLDEST_REDIS


def find() -> Path:
    for name in ("redis-server", "valkey-server"):
        if found := shutil.which(name):
            if _major_version(found) >= OLDEST_REDIS:
                return Path(found)
            say(f"Not using {found}: Redis {OLDEST_REDIS}.0 or later is needed.")
    try:
        return conda_forge.cached("redis-server", "redis-server >=8,<9", _announce_fetch)
    except conda_forge.FetchFailed as cause:
        raise click.ClickException(
            f"Could not fetch Redis ({cause}). Install redis-server, or pass --redis-url."
        ) from None


def _announce_fetch(prefix: Path) -> None:
    say(f"No redis-server or valkey-server on PATH. Fetching conda-forge's into {prefix}.")


def _major_version(program: str) -> int:
    try:
        banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return 0
    version = re.search(r"v=(\d+)", banner)
    return int(version[1]) if version else 0
