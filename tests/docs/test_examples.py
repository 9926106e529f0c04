"""The examples in the docs run as written. Blocks marked `sh` are not run."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import moderator, processes
from tests.support.api import Api, ok
from tests.support.players import RATED, Person
from tests.support.tools import tool

ROOT = Path(__file__).parents[2]


def code_of(page, language):
    """Without the training of a policy, which needs PyTorch. `make test-learning` runs that."""
    text = (ROOT / page).read_text().partition("\n## Training a policy")[0]
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M))


def run(page, language, server, folder, relay=""):
    script = folder / "example.mjs" if language == "js" else folder / "example"
    addresses = {"http://127.0.0.1:8000": server.url, "http://127.0.0.1:9000": relay}
    script.write_text(
        re.sub("|".join(addresses), lambda url: addresses[url[0]], code_of(page, language))
    )
    if language == "js":
        runner = [tool("node", "nodejs"), "--experimental-eventsource"]
    else:
        runner = ["bash", "-euo", "pipefail"] if language == "bash" else [sys.executable]
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    env["PYTHONPATH"] = str(ROOT / "openapi/python")
    done = subprocess.run(
        [*runner, script], capture_output=True, text=True, env=env, timeout=200, cwd=folder
    )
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
        ("engine.md", "python", r"winners: \(\d,.*\na tall tree: 7\nwinners: \(0,\)\n"),
        ("environments.md", "python", r"hands: \(1024, 6\)\nboards: \(1024, 2, 16, 7, 8\)\n"),
        ("api.md", "bash", r"Trees +4\n.*Koala\n.*Total +7\n"),
        ("guides/bots.md", "python", r"place [5-9] with \d+\.\d\nscores: \[\d\d+, \d\d+\]\n"),
        ("guides/research.md", "python", r"random: \d+\nrandom: \d+\nwinners: \[0\]\n"),
        ("guides/frontends.md", "js", r"Bo has seat 1\n.*would add \d.*end_turn.*to move: 1\n"),
    ],
)
def test_a_pages_examples(shared_server, tmp_path, page, language, prints):
    assert re.fullmatch(prints, run(f"docs/{page}", language, shared_server, tmp_path), re.S)


def test_the_runbook_for_support(redis, tmp_path, monkeypatch):
    monkeypatch.setenv("KEY", moderator.KEY)
    with processes.server(redis_url=redis.url, admin_keys=moderator.ADMIN_KEYS) as server:
        troll, bo = Person(api := Api(server.url), "Obscenity"), Person(api, "Bo")
        troll.beat(bo, **RATED)
        stuck = troll.play(bo, visibility="private")
        troll.history(1)
        output = run("docs/operations.md", "bash", server, tmp_path)
        processes.eventually(lambda: bo.rating()["value"] == 1500)
        processes.eventually(lambda: bo.history(1)[0]["seats"][0]["name"] == "Player")
        code = re.search('"code":"(.*?)"', output)[1]
        assert ok(api.post("/v1/tokens", {"code": code}), 201)["id"] == troll.id
        assert json.loads((tmp_path / "player.json").read_text())["moderation"]["unranked"]
        assert stuck.view(1)["status"] == "abandoned"

        namesakes = [Person(api, "Obscene one"), Person(api, "obscenely fine")]
        script = code_of("docs/operations.md", "bash").replace("http://127.0.0.1:8000", server.url)
        done = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)
        assert "2 players match." in done.stdout
        assert [ok(each.get())["name"] for each in namesakes] == ["Obscene one", "obscenely fine"]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_life_of_a_mobile_app_with_its_relay(redis, tmp_path):
    page, port = "docs/guides/mobile.md", processes.free_port()
    origin, program = f"http://127.0.0.1:{port}", code_of(page, "python").replace("9000", str(port))
    assert len(program.splitlines()) <= 22
    with_client = os.environ | {"PYTHONPATH": str(ROOT / "openapi/python")}
    with (
        processes.Process([sys.executable, "-c", program], with_client, tmp_path) as relay,
        processes.server(redis_url=redis.url, webhook_origins=origin) as server,
    ):
        processes.eventually(lambda: listens(port))
        output = run(page, "bash", server, tmp_path, origin)
        relay.await_output("push to adas-push-token: your_turn", 60)
    assert re.fullmatch(
        r"recovery code: [\w-]{35}\nthe tablet is Ada\ngames: 1\nBo is challenged\n"
        r"Bo reads on: game_started\nstatus: 304\n\['\w+', '\w+', '\w+'\]\n"
        r"game_finished\nended by resignation\nwins: 0\nunauthenticated\n",
        output,
    )
