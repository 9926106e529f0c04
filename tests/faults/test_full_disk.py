"""A disk that fills up under `harmonies serve`. The disk is a small one in memory."""

import errno
import re
import signal
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.faults.commands import harmonies, refusal
from tests.faults.test_supervisor import children, is_ready
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok, problem
from tests.support.processes import HARMONIES, Process, eventually


@pytest.fixture
def disk(tmp_path):
    """Mounted in a namespace of its own, so it needs no root and goes with its process."""
    script = 'mount -t tmpfs -o size=16m small "$0" && echo mounted && exec sleep 600'
    with Process(["unshare", "--map-root-user", "--mount", "sh", "-c", script, tmp_path]) as holder:
        holder.await_output("mounted")
        yield Path(f"/proc/{holder.pid}/root{tmp_path}")


@contextmanager
def filled(disk):
    with (disk / "ballast").open("wb", buffering=0) as ballast, pytest.raises(OSError) as failure:
        for _ in range(20):
            ballast.write(bytes(1 << 20))
    assert failure.value.errno == errno.ENOSPC
    yield
    (disk / "ballast").unlink()


def assert_reads_go_on_and_writes_name_the_disk(api, table, game):
    def refused():
        return api.get("/readyz").status_code == 503 and api.get("/readyz", writes=False).is_success

    eventually(refused)
    for _ in range(20):
        answer = api.post("/v1/games", {"seats": [PLAYER]})
        assert "full disk" in problem(answer, 503, "unavailable")["detail"]
    assert table.via(api).view(0, legal_moves=True) == game
    metrics = api.get("/metrics").text
    assert "harmonies_redis_up 1" in metrics and "harmonies_redis_writable 0" in metrics


def test_it_is_named_loses_nothing_and_games_go_on_once_there_is_room(disk):
    with processes.server(data_dir=disk) as server:
        api = Api(server.url)
        table = api.create(PLAYER, PLAYER)
        game = table.play_turn(0)
        api.create(PLAYER, PLAYER, turn_seconds=1)  # An idle worker would have nothing to write.
        with filled(disk):
            server.await_output("Warning: the disk of .* is full")
            assert_reads_go_on_and_writes_name_the_disk(api, table, game)
            server.await_output("cannot dispatch work.*the disk of Redis is full")
        server.await_output("has room again")
        assert api.create(EASY, PLAYER).view(1, wait=60, until="my_turn")["turn"]["seat"] == 1


def test_a_write_that_meets_it_first_is_not_acknowledged(disk):
    with processes.server(data_dir=disk, workers=0) as server:
        api = Api(server.url)
        table = api.create(PLAYER, PLAYER)
        game, made = table.play_turn(0), []
        server.popen.send_signal(signal.SIGSTOP)  # So it cannot stop the writes in time.
        with filled(disk):
            try:
                while (answer := api.post("/v1/games", {"seats": [PLAYER]})).is_success:
                    made.append(answer.json()["game"]["id"])
            finally:
                server.popen.send_signal(signal.SIGCONT)
            assert "full disk" in problem(answer, 503, "unavailable")["detail"]
            server.await_output("The private Redis ended with status 1")
            assert_reads_go_on_and_writes_name_the_disk(api, table, game)
        eventually(lambda: is_ready(server.url))
        for game_id in made:
            ok(api.get(f"/v1/games/{game_id}"))
        assert len(re.findall("The private Redis ended", server.output)) == 1


def test_it_starts_and_restarts_children_with_its_logs_and_temporary_files_there_too(disk):
    with processes.server(data_dir=disk, workers=0) as server:
        table = Api(server.url).create(PLAYER, PLAYER)
        game = table.play_turn(0)
    port = processes.free_port()
    env = processes.environment(data_dir=disk, workers=0, port=port) | {"TMPDIR": str(disk)}
    command = ["sh", "-c", 'exec "$0" serve >>"$1" 2>&1', HARMONIES, disk / "log"]
    api = Api(f"http://127.0.0.1:{port}")
    with filled(disk), Process(command, env) as server:
        for _ in range(2):
            eventually(lambda: psutil.Process(server.pid).net_connections())
            assert_reads_go_on_and_writes_name_the_disk(Api(api.url), table, game)
            for child in (killed := children(server)):
                child.kill()
            eventually(lambda killed=killed: len(set(children(server)) - set(killed)) == 2)
        assert server.popen.poll() is None


def test_games_can_be_exported_from_it_but_a_new_directory_is_refused(disk):
    with processes.server(data_dir=disk, workers=0) as server:
        table = Api(server.url).create(PLAYER)
    with filled(disk):
        assert table.id.encode() in harmonies("export", "-", data_dir=disk).stdout
        assert "its disk is full" in refusal("serve", data_dir=disk / "new")


def test_another_redis_that_says_so_is_believed(disk):
    options = ("--appendonly", "yes", "--appendfsync", "everysec", "--dir", disk)
    with (
        processes.redis_server(*options) as redis,
        processes.server(redis_url=redis.url, workers=0) as server,
        filled(disk),
    ):
        api = Api(server.url)
        eventually(lambda: not api.post("/v1/games", {"seats": [PLAYER]}).is_success)
        answer = api.post("/v1/games", {"seats": [PLAYER]})
        assert "full disk" in problem(answer, 503, "unavailable")["detail"]
        redis.popen.kill()
