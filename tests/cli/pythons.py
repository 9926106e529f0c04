"""`make run` in a clean copy, on each Python. It installs afresh, so `make test` leaves it out."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from harmonies_service.cli import conda_forge
from tests.docs.test_examples import run as run_examples
from tests.support import processes

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SUPPORTED = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{n}" for n in range(100)))

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def copy(tmp_path):
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).is_file():
            (target := tmp_path / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, target)
    return tmp_path / "copy"


def shell_with(python, **settings):
    """The environment of a user whose `python3` this is, outside any other `make`."""
    env = processes.environment(**settings)
    env = {name: v for name, v in env.items() if not re.match("MAKE|MFLAGS|PYTHON$|ARGS$", name)}
    return env | {"PATH": f"{python.parent}{os.pathsep}{env['PATH']}"}


@pytest.mark.parametrize("version", SUPPORTED)
def test_make_run_serves_the_first_turn_and_a_whole_game(copy, tmp_path, version):
    python = conda_forge.cached("python3", f"python={version}", print)
    env = shell_with(python, port=0, data_dir=tmp_path / "data")
    with processes.Process(["make", "run"], env, copy) as server:
        server.url = server.await_output(r"Harmonies is ready at (\S+)", 800)[1]
        assert (copy / f".venv/lib/python{version}").is_dir()
        output = run_examples("README.md", "bash", server, tmp_path)
        _, end = json.JSONDecoder().raw_decode(output)
        assert json.loads(output[end:])["turn"]["number"] == 3
        whole_game = [python, copy / "helm/harmonies/files/play_a_game.py", server.url]
        subprocess.run(whole_game, check=True, env=env)
    assert not re.findall("(?i).*(?:restarting|traceback|deprecat).*", server.output)


@pytest.mark.parametrize(("edge", "step"), [(0, -1), (-1, 1)], ids=["too old", "too new"])
def test_another_python_is_refused_in_one_line(copy, tmp_path, edge, step):
    """One that is too new may not exist yet, so this one claims the version."""
    minor = int(SUPPORTED[edge].removeprefix("3.")) + step
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.version_info = (3, {minor}, 0)")
    env = shell_with(Path(sys.executable)) | {"PYTHONPATH": str(tmp_path)}
    made = subprocess.run(["make", "run"], env=env, cwd=copy, capture_output=True, text=True)
    [line] = (made.stdout + made.stderr).splitlines()
    assert f"needs Python {SUPPORTED[0]} to {SUPPORTED[-1]}, but python3 is 3.{minor}." in line
    assert made.returncode and not (copy / ".venv").exists()
