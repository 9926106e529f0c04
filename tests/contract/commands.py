"""Running the generators, package managers and compilers of other languages."""

import os
import subprocess
from functools import cache
from pathlib import Path

from tests.support.tools import tool

ROOT = Path(__file__).parents[2]
OPENAPI = ROOT / "openapi"


@cache
def _with_node():
    return os.environ | {"PATH": f"{tool('node', 'nodejs').parent}{os.pathsep}{os.environ['PATH']}"}


def attempt(*command, cwd=None):
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=cwd, env=_with_node(), capture_output=True, text=True)


def run(*command, cwd=None):
    done = attempt(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
