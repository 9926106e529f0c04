"""Other programs that tests and make targets need: `python -m tests.support.tools node nodejs`."""

import shutil
import sys
from pathlib import Path

from harmonies_service.cli import conda_forge


def tool(program, package):
    """The program on PATH, or else from that conda-forge package."""
    return Path(
        shutil.which(program)
        or conda_forge.cached(program, package, lambda to: print(f"Fetching {to}", file=sys.stderr))
    )


if __name__ == "__main__":
    print(tool(*sys.argv[1:]))
