"""Clocks through real outages."""

import signal
import time
from contextlib import contextmanager
from datetime import datetime

import pytest

from tests.faults.commands import harmonies
from tests.faults.insistent import Insistent
from tests.faults.outages import OUTAGES, DurableRedis
from tests.support import processes
from tests.support.api import PLAYER, Api, new_key, ok, problem
from tests.support.histories import take
from tests.support.players import Person

CLOCK = {"turn_seconds": 3, "on_timeout": "resign"}


@contextmanager
def api_only(redis):
    with processes.server(redis_url=redis.url, workers=0, rate_limit="off") as server:
        server.api = Api(server.url)
        yield server


def deadline(game):
    return datetime.fromisoformat(game["turn"]["deadline"]).timestamp()


def outlast(game, more=0.5):
    time.sleep(max(deadline(game) + more - time.time(), 0))


def kinds(table):
    return [event["type"] for event in table.events()][2:]


def test_with_the_api_down_and_a_worker_up_nobody_is_forfeited(redis):
    with processes.worker(redis_url=redis.url):
        with api_only(redis) as server:
            ada, bo = Person(server.api), Person(server.api, "Bo")
            slow = ada.play(bo, rated=True, turn_seconds=600)
            hasty = ada.play(bo, rated=True, **CLOCK)
            before = slow.view(0)
            known, started = before["version"], hasty.view(0)
            server.stop()
        stopped = time.time()
        outlast(started, 1)
        down = time.time() - stopped
        with api_only(redis) as server:
            hasty, slow = hasty.via(server.api), slow.via(server.api)
            after = slow.view(0, after=known, wait=60)
            assert deadline(after) >= deadline(before) + down
            with slow.stream(after=known) as stream:
                told = next(message for message in stream if "event" in message)
            assert (told["event"], told["data"]["seat"]) == ("clock_extended", 0)
            ok(slow.move(0, take(0), expected_version=known))
            hasty.await_status("finished")
            assert kinds(hasty)[-4:] == ["clock_extended", "timed_out", "resigned", "finished"]
            assert ok(hasty.get("/record", 0))["resignations"][0]["reason"] == "timeout"
            assert len(ok(hasty.get("/frames", 0))["frames"]) == 1


@pytest.mark.parametrize("outage", ["down", "hung", "read-only", "full"])
def test_the_first_move_after_an_outage_of_redis_is_accepted(outage):
    with DurableRedis() as redis, api_only(redis) as server:
        table = server.api.create(PLAYER, PLAYER, **CLOCK)
        with OUTAGES[outage](redis):
            outlast(table.created["game"])
        wish = {"moves": [take(0)], "expected_version": 2}
        game = ok(Insistent(server.url).post(f"{table.path}/moves", wish, table.tokens[0]))
        assert kinds(table) == ["clock_extended", "moved"]
        assert deadline(game) > deadline(table.created["game"])


def test_a_restored_game_goes_on_and_a_retry_gets_its_first_answer(redis, tmp_path):
    with api_only(redis) as server:
        table, key = server.api.create(PLAYER, PLAYER, **CLOCK), new_key()
        assert harmonies("export", tmp_path / "all", redis_url=redis.url).returncode == 0
        redis.client.flushall()
        outlast(table.created["game"])
        assert harmonies("import", tmp_path / "all", redis_url=redis.url).returncode == 0
        table.view(0, until="my_turn", wait=60)
        first = ok(table.move(0, take(0), key=key))
        ok(table.post("/undo", seat=0))
        assert ok(table.move(0, take(0), key=key)) == first


def test_one_replica_that_is_down_gives_nothing_back(redis):
    with api_only(redis) as first, api_only(redis) as second:
        table = first.api.create(PLAYER, PLAYER, **CLOCK).via(second.api)
        first.stop(signal.SIGKILL)
        outlast(table.created["game"])
        problem(table.move(0, take(0)), 409, "not_your_turn")
