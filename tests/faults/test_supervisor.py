"""`harmonies serve` and its children."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from tests.faults.rig import is_alive
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.support.processes import eventually, family


def children(server):
    return [child for child in psutil.Process(server.pid).children() if is_alive(child)]


def is_ready(url):
    try:
        return httpx.get(f"{url}/readyz", timeout=60, trust_env=False).is_success
    except httpx.TransportError:
        return False


def test_every_child_comes_back_and_the_game_goes_on(tmp_path):
    with processes.server(data_dir=tmp_path, processes=2) as server:
        server.await_output("worker ready")
        table = Api(server.url).create(PLAYER, EASY)
        first, all_first = children(server), family(server.pid)[1:]
        assert len(first) == 4
        for child in first:
            child.kill()
        eventually(lambda: len(set(children(server)) - set(first)) == 4)
        eventually(lambda: not any(map(is_alive, all_first)))
        eventually(lambda: is_ready(server.url))
        table = table.via(Api(server.url))
        table.play_turn(0)
        assert table.view(0, wait=60, until="my_turn")["turn"]["seat"] == 0
        for name in ("private Redis", "API process", "worker"):
            assert f"The {name} ended with status -9; restarting it." in server.output
        assert "keeps dying" not in server.output and "Harmonies is ready" in server.output


@pytest.mark.parametrize(
    ("library", "child"), [("rq", "worker"), ("numba", "worker's bot process")]
)
@pytest.mark.long
def test_it_says_what_players_lose_when_a_child_keeps_dying(
    redis, tmp_path, monkeypatch, library, child
):
    """With a library that is broken, and an API that starts only after the first death."""
    broken, gate = tmp_path / f"{library}.py", tmp_path / "gate"
    broken.write_text("raise ImportError('broken')")
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys, time\n"
        f"while 'api' in sys.orig_argv and not os.path.exists({str(gate)!r}): time.sleep(0.02)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    env = processes.environment(redis_url=redis.url, port=0)
    with processes.Process([processes.HARMONIES, "serve"], env) as server:
        server.await_output(f"Error: The {child} keeps dying, and without it no bot moves")
        gate.touch()
        api = Api(server.await_output(r"Only the API is ready at (\S+) .* a worker has died")[1])
        eventually(lambda: server.output.count(f"The {child} ended with status 1") > 3)
        assert server.output.count("keeps dying") == 1 and "Harmonies is ready" not in server.output
        if library == "numba":
            ok((ended := api.create(PLAYER, PLAYER)).post("/resign", seat=0))
            ended.await_status("finished")
        broken.unlink()
        assert api.create(EASY, PLAYER).view(1, wait=60, until="my_turn")["turn"]["seat"] == 1


@pytest.mark.parametrize("signum", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_child_outlives_it_and_the_games_are_there_after_a_restart(tmp_path, signum):
    with processes.server(data_dir=tmp_path) as server:
        server.await_output("worker ready")
        table = Api(server.url).create(PLAYER, PLAYER)
        game, started = table.play_turn(0), family(server.pid)[1:]
        assert len(children(server)) == 3 and len(started) == 7
        status = server.stop(signum)
        if signum == signal.SIGKILL:
            eventually(lambda: not any(map(is_alive, started)))
        else:
            assert status == 0 and not any(map(is_alive, started))
        assert "Traceback" not in server.output
    with processes.server(data_dir=tmp_path, workers=0, port=urlsplit(server.url).port) as server:
        assert table.via(Api(server.url)).view(0, legal_moves=True) == game


def test_sigterm_answers_requests_in_hand_and_ends_streams(redis):
    with (
        processes.server(redis_url=redis.url, workers=0) as server,
        processes.server(redis_url=redis.url, workers=0) as other,
        ThreadPoolExecutor() as threads,
    ):
        api, place = Api(server.url), urlsplit(server.url)
        table = api.create(PLAYER, PLAYER)
        body = json.dumps({"moves": [{"type": "take_tokens", "space": 0}]}).encode()
        poll = threads.submit(table.get, wait=60, after=99)
        with (
            table.stream(after=0) as stream,
            socket.create_connection((place.hostname, place.port)) as slow,
        ):
            slow.sendall(
                f"POST {table.path}/moves HTTP/1.1\r\nHost: here\r\nExpect: 100-continue\r\n"
                f"Authorization: Bearer {table.tokens[0]}\r\nContent-Type: application/json\r\n"
                f"Content-Length: {len(body)}\r\n\r\n".encode()
            )
            answer = slow.makefile("rb")
            assert b" 100 " in answer.readline()
            eventually(lambda: 'open_waits{kind="poll"} 1' in api.get("/metrics").text)
            server.popen.terminate()
            assert [m["id"] for m in stream if m.get("event", "game") != "game"] == [1, 2]
            assert ok(poll.result())["version"] == 2
            slow.sendall(body)
            assert b"HTTP/1.1 200" in answer.read()
        assert server.popen.wait(60) == 0
        with table.via(Api(other.url)).stream(headers={"Last-Event-ID": "2"}) as resumed:
            assert next(resumed)["id"] == 3
