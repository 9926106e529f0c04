"""Each client, installed from its built package, against the real server over a bad network."""

import json
import re
import shutil
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.contract.bad_network import bad_network
from tests.contract.commands import OPENAPI, ROOT, attempt, run
from tests.support import processes
from tests.support.api import PLAYER, Api, ok
from tests.support.competitions import Contest
from tests.support.histories import Fork
from tests.support.issuer import id_token_for
from tests.support.moderator import KEY, Moderator
from tests.support.players import Person
from tests.support.receiver import Receiver
from tests.support.tools import tool

pytestmark = pytest.mark.long

PROGRAMS = Path(__file__).parent / "programs"
README_URL = "http://127.0.0.1:8000"


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", page.read_text(), re.DOTALL)[1]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The interpreter of an environment that holds the client's wheel and what that asks for."""
    folder = tmp_path_factory.mktemp("python")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, OPENAPI / "python")
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    python = folder / "venv/bin/python"
    install = ["install", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    run(sys.executable, "-m", "pip", "--python", python, *install, *folder.glob("*.whl"))
    return python


@pytest.fixture(scope="module")
def node_project(tmp_path_factory, shared_server):
    """A project that has installed the packed client, and compiled strictly against it."""
    folder = tmp_path_factory.mktemp("node")
    run("npm", "pack", "--pack-destination", folder, cwd=OPENAPI / "typescript")
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--prefer-offline", "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    for program in PROGRAMS.glob("*.ts"):
        shutil.copy(program, folder)
    bot = example(OPENAPI / "typescript/README.md", "ts")
    (folder / "bot.ts").write_text(bot.replace(README_URL, shared_server.url))
    strict = ["--strict", "--noUncheckedIndexedAccess", "--exactOptionalPropertyTypes"]
    tsc = [
        OPENAPI / "typescript/node_modules/.bin/tsc",
        "--target",
        "es2022",
        "--module",
        "nodenext",
    ]
    run(*tsc, *strict, "player.ts", "follower.ts", "account.ts", "bot.ts", cwd=folder)
    return folder


@pytest.fixture
def player(request):
    """The command that runs a language's test program."""
    if request.param == "python":
        return [request.getfixturevalue("python"), "-I", PROGRAMS / "player.py"]
    return ["node", request.getfixturevalue("node_project") / "player.js"]


@pytest.mark.parametrize(
    ("player", "mode"),
    [("python", "sync"), ("python", "async"), ("ts", "node"), ("ts", "react-native")],
    indirect=["player"],
)
def test_a_whole_game_loses_and_doubles_nothing(api, player, mode):
    with bad_network(api.url) as proxy:
        told = json.loads(run(*player, proxy.url, mode))
    log = ok(api.get(f"/v1/games/{told['id']}/events"))["events"]
    log = [event for event in log if event["type"] != "rematch"]

    assert log[-1]["type"] == "finished"
    assert told["moves"] == [event["move"] for event in log if event["move"] and event["seat"] == 0]
    assert told["events"] == [[e["version"], e["type"].replace("started", "dealt")] for e in log]
    for fault in ("lost", "halved", "gateway"):
        assert proxy.seen["POST", fault] >= 3 and proxy.seen["GET", fault] >= 3
    assert proxy.seen["replayed"] >= 9
    assert proxy.seen["streams"] == 0 if mode == "react-native" else proxy.seen["streams"] >= 3
    assert proxy.pauses[0] >= 1


@pytest.mark.parametrize("player", ["python", "ts"], indirect=True)
def test_a_server_that_never_answers_is_reported(player):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        told = json.loads(run(*player, f"http://127.0.0.1:{deaf.getsockname()[1]}", "give-up"))
    assert told["codes"] == ["unreachable", "unreachable"]


@pytest.mark.parametrize("player", ["python", "ts"], indirect=True)
def test_waiting_for_a_turn_and_streaming_outlast_the_retries(api, player):
    table = api.create(PLAYER)
    with bad_network(api.url, faults=(None, "lost", "gateway", "lost")) as proxy:
        told = json.loads(run(*player, proxy.url, "wait-out", table.id, table.token(0)))
    assert told == [table.view()["version"]] * 3
    assert proxy.seen["GET", "lost"] == 2 and proxy.seen["streams"] >= 2


@pytest.mark.parametrize("player", ["python", "ts"], indirect=True)
def test_an_address_without_a_scheme_is_refused_at_once(player):
    assert "must start with http://" in attempt(*player, "localhost:8000", "give-up").stderr


@pytest.mark.parametrize("mode", ["python", "sse", "poll"])
def test_a_stream_gives_the_real_events_after_lost_moves(request, redis, mode):
    if mode == "python":
        follower = [request.getfixturevalue("python"), "-I", PROGRAMS / "follower.py"]
    else:
        follower = [tool("node", "nodejs"), request.getfixturevalue("node_project") / "follower.js"]
    key = "ключ"
    settings = {"redis_url": redis.url, "workers": 0, "api_key": key, "port": processes.free_port()}

    def await_real_log(program):
        times = [event["at"] for event in fork.table.events()]
        program.await_output(re.escape(json.dumps([*times, times[-1]])).replace("\\ ", " ?"), 60)

    with ExitStack() as running:
        with processes.server(**settings) as server:
            api = Api(server.url)
            api.http.headers = {"X-API-Key": key.encode()}
            fork = Fork(api, redis)
            command = [*follower, api.url, fork.table.id, key, mode]
            program = running.enter_context(processes.Process(command))
            await_real_log(program)
            fork.lose("ahead")
            await_real_log(program)
        fork.lose("other")  # while the client has no connection
        with processes.server(**settings):
            await_real_log(program)


@pytest.fixture(params=["python", "ts"])
def account(request):
    """The command that runs a language's program about players."""
    if request.param == "python":
        return [request.getfixturevalue("python"), "-I", PROGRAMS / "account.py"]
    return [tool("node", "nodejs"), request.getfixturevalue("node_project") / "account.js"]


def test_a_players_life_with_lost_answers_and_signed_posts(account, redis):
    with Receiver() as receiver:
        settings = {"redis_url": redis.url, "rate_limit": "off", "webhook_origins": receiver.origin}
        with processes.server(**settings) as server, bad_network(server.url) as proxy:
            told = json.loads(run(*account, "live", proxy.url, f"{receiver.origin}/push"))
            post = receiver.await_posts("/push", 1)[0]
    assert all(proxy.seen[method, "lost"] for method in ("PUT", "PATCH", "DELETE"))
    assert post.message["data"]["player_id"] == told["player_id"]

    secret, body = told["secret"], post.body.decode()
    posts = [
        (secret, body, post.headers),
        (secret, body.replace("a push token", "another"), post.headers),
        ("whsec_" + "A" * 32, body, post.headers),
        (secret, body, post.headers | {"webhook-timestamp": "1"}),
        (secret, body, {}),
    ]
    verdicts = json.loads(run(*account, "verify", json.dumps(posts)))
    assert verdicts == [post.message] + ["bad_signature"] * 4


def test_a_feed_resumes_from_its_cursor_and_outlasts_an_outage(account, api, shared_redis):
    bo = Person(api, "Bo")
    settings = {"redis_url": shared_redis.url, "workers": 0, "port": processes.free_port()}

    def challenged(count):
        Person(api).challenge(bo)
        bo.told(count)
        return [event["id"] for event in ok(bo.get("/events"))["events"]]

    (handled,) = challenged(1)
    with ExitStack() as running:
        with processes.server(**settings) as server:
            command = [*account, "follow", server.url, bo.token, handled]
            program = running.enter_context(processes.Process(command))
            program.await_output(challenged(2)[-1], 60)
        challenged(3)  # while the client has no connection
        with processes.server(**settings):
            events = challenged(4)
            program.await_output(events[-1], 60)
            assert program.output.split() == events[1:]


@pytest.mark.parametrize("account", ["python", "ts"], indirect=True)
def test_signing_in_and_moderating_on_a_bad_network(account, api):
    id_tokens = id_token_for(api), id_token_for(api)
    with bad_network(api.url, faults=(None, "lost", None)) as proxy:
        player_id = json.loads(run(*account, "moderate", proxy.url, KEY, *id_tokens))
    assert proxy.seen["replayed"]
    assert Moderator(api).log(player_id) == ["create_code", "ban", "delete_player"]


@pytest.mark.parametrize("account", ["python", "ts"], indirect=True)
def test_a_competition_on_a_bad_network(account, api):
    with bad_network(api.url, faults=(None, "lost", None)) as proxy:
        contest = Contest(api, json.loads(run(*account, "compete", proxy.url)))
    assert proxy.seen["POST", "lost"] >= 5
    assert [(row["name"], row["points"]) for row in contest.standings()] == [("Bo", 1), ("Ada", 0)]


def test_the_python_client_pulls_in_nothing_of_the_server(python):
    listing = run(sys.executable, "-m", "pip", "--python", python, "list", "--format=json")
    installed = {package["name"] for package in json.loads(listing)}
    assert "harmonies-client" in installed
    assert not installed & {"harmonies", "litestar", "msgspec", "numpy", "redis"}


def test_a_program_on_the_installed_python_client_passes_strict_mypy(python, tmp_path):
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python]
    assert "no issues" in run(*mypy, PROGRAMS / "player.py", PROGRAMS / "account.py", cwd=tmp_path)


def test_the_python_bot_of_the_docs_plays_a_game(api, python):
    bot = example(OPENAPI / "python/README.md", "python")
    assert bot == example(ROOT / "docs/clients.md", "python")
    assert len(bot.splitlines()) <= 15
    assert re.match(
        r"Totals: \[\d+, [1-9]\d+\]", run(python, "-c", bot.replace(README_URL, api.url))
    )


def test_the_typescript_bot_of_the_docs_plays_a_game(node_project):
    assert example(OPENAPI / "typescript/README.md", "ts") == example(
        ROOT / "docs/clients.md", "ts"
    )
    assert re.match(r"Totals: \[ \d+, [1-9]\d+ \]", run("node", node_project / "bot.js"))
