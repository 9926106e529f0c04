"""The examples in the docs run as written. Blocks marked `sh` are not run."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.tools import tool

ROOT = Path(__file__).parents[2]


def run(page, language, server, folder):
    blocks = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)
    script = folder / "example.mjs" if language == "js" else folder / "example"
    script.write_text("".join(blocks).replace("http://127.0.0.1:8000", server.url))
    if language == "js":
        runner = [tool("node", "nodejs"), "--experimental-eventsource"]
    else:
        runner = ["bash", "-euo", "pipefail"] if language == "bash" else [sys.executable]
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run([*runner, script], capture_output=True, text=True, env=env, timeout=200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_readmes_first_turn(shared_server, tmp_path):
    output = run("README.md", "bash", shared_server, tmp_path)
    mine, end = json.JSONDecoder().raw_decode(output)
    assert mine["seats"][0]["score"]["total"] > 0
    assert json.loads(output[end:])["turn"]["number"] == 3


@pytest.mark.parametrize(
    ("page", "language", "prints"),
    [
        ("rules.md", "python", r"winners: \(\d,.*\na tall tree: 7\nwinners: \(0,\)\n"),
        ("api.md", "bash", r"Trees +4\n.*Koala\n.*Total +7\n"),
        ("guides/bots.md", "python", r"scores: \[\d\d+, \d\d+\]\n"),
        ("guides/mobile.md", "bash", r"games: 1\n20\S+Z\nstatus: 304\n\['\w+', '\w+', '\w+'\]\n"),
        ("guides/frontends.md", "js", r"Bo has seat 1\n.*would add \d.*end_turn.*to move: 1\n"),
    ],
)
def test_a_pages_examples(shared_server, tmp_path, page, language, prints):
    assert re.fullmatch(prints, run(f"docs/{page}", language, shared_server, tmp_path), re.S)
