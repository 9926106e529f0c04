"""Other programs that tests and make targets need: `python -m tests.support.tools node nodejs`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from harmonies_service.cli import conda_forge


def tool(program, package):
    """The program on PATH, or else from that conda-forge package."""
    return Path(
        shutil.which(program)
        or conda_forge.cached(program, package, lambda to: print(f"Fetching {to}", file=sys.stderr))
    )


def apt(*command):
    """Whether apt-get did this. It is tried only as root, as in a container or in CI."""
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return (
        subprocess.run(["apt-get", "-qq", *command], env=env, stdout=subprocess.DEVNULL).returncode
        == 0
    )


if __name__ == "__main__":
    print(tool(*sys.argv[1:]))
