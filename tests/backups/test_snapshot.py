"""An export of a server in use holds one moment, or says that it does not."""

import json
import sqlite3
import subprocess
import sys
import threading
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count

import pytest

from harmonies_service.backups.snapshot import Snapshot
from harmonies_service.installed import BACKUPS
from harmonies_service.storage import keys
from harmonies_service.storage.errors import Unavailable
from harmonies_service.storage.receipts import SEALED
from tests.faults import restoring
from tests.faults.commands import harmonies
from tests.faults.stores import Cluster, Single
from tests.support import processes
from tests.support.api import Api, ok
from tests.support.players import RATED, Person

# Two shards, which lie on two masters of a cluster.
FIRST, SECOND = SEALED("0" * 32), SEALED("1" * 32)


def weigh_down(store, keys_in_all=6000):
    """So that an export takes a while."""
    for node in store.nodes:
        names = (SEALED(f"{n % 16:x}{n:x}") for n in range(keys_in_all))
        pipeline = node.client.pipeline(transaction=False)
        for name in names:
            if store.node_of(name) is node:
                pipeline.set(name, "x")
        pipeline.execute()


@contextmanager
def meanwhile(step):
    """Calls `step` with 0, 1, 2 and so on, until the block ends."""
    over = threading.Event()

    def repeat():
        for number in count():
            step(number)
            if over.is_set():
                return

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(repeat)
        try:
            yield
        finally:
            over.set()
        running.result()


@pytest.mark.parametrize("layout", [Single, pytest.param(Cluster, marks=pytest.mark.long)])
def test_each_game_counts_once_whatever_happens_during_the_export(layout, redis):
    with (
        layout() as store,
        processes.server(**store.settings, rate_limit="off", finished_ttl=0.3) as server,
    ):
        server.await_output("worker ready")
        api = Api(server.url)
        people = [Person(api, f"Player {n}") for n in range(6)]
        weigh_down(store)

        def play(number):
            ada, bo = people[number % 6], people[(number + 1) % 6]
            rated = number % 4 > 0
            bo = bo if rated else Person(api, "Passing")
            table = ada.play(bo, **RATED if rated else {})
            for seat in (0, 1):
                table.play_turn(seat)
            ok(table.post("/resign", seat=1))
            if not rated:
                api.delete(table.path, table.host)
                assert bo.send("DELETE").status_code == 204
                assert ada.send("DELETE", f"/tokens/{ada.device().token_id()}").status_code == 204

        with meanwhile(play):
            people[0].history(1)
            done = harmonies("export", "-", redis_url=store.url)
    assert done.returncode == 0, done.stderr
    assert restoring.restore(done.stdout, redis) == []
    assert redis.client.keys("*:archive:*")


@pytest.mark.parametrize("layout", [Single, pytest.param(Cluster, marks=pytest.mark.long)])
def test_writes_that_never_rest_are_caught_in_their_order(layout):
    def write(number):
        for key in (FIRST, SECOND):
            store.node_of(key).client.set(key, number)

    with layout() as store:
        for relay in store.relays:
            relay.delay = 0.02  # So that no round passes without a write, unless in a pause.
        with meanwhile(write):
            done = harmonies("export", "-", redis_url=store.url)
    assert done.returncode == 0, done.stderr
    lines = {line.get("id"): line for line in map(json.loads, done.stdout.splitlines())}
    first, second = (
        int(b64decode(lines[key.removeprefix(keys.PREFIX)]["values"][0])) for key in (FIRST, SECOND)
    )
    assert first - second in (0, 1)


def test_without_tracking_only_an_export_of_a_resting_server_succeeds(redis, tmp_path):
    redis.client.execute_command("ACL", "SETUSER", "default", "-client|tracking")
    redis.client.set(FIRST, 0)
    assert harmonies("export", "-", redis_url=redis.url).returncode == 0
    redis.client.mset({SEALED(f"{n:x}"): "x" for n in range(3000)})
    with meanwhile(lambda number: redis.client.set(FIRST, number)):
        done = harmonies("export", tmp_path / "all", redis_url=redis.url)
    assert done.returncode == 1 and "may count twice" in done.stderr
    assert harmonies("import", tmp_path / "all", redis_url=redis.url).returncode == 0


def take(inside, after_a_page):
    context, run = inside
    with closing(sqlite3.connect("")) as spool:
        snapshot = Snapshot(context.db, spool, lambda key: BACKUPS[keys.split(key)[0]])
        consistent = run(snapshot.take(lambda _: after_a_page()))
        return consistent, {line.key: line.values for _, line in snapshot.lines()}


def test_keys_that_come_and_go_behind_the_scan_are_found_without_a_pause(inside, redis):
    def change():
        redis.client.delete(FIRST)
        redis.client.set(SECOND, "new")

    redis.client.execute_command("ACL", "SETUSER", "default", "-@dangerous")
    redis.client.set(FIRST, "old")
    assert take(inside, change) == (True, {SECOND: [b"new"]})


@pytest.mark.parametrize("command", [("FLUSHALL",), ("CLIENT", "KILL", "TYPE", "pubsub")])
def test_an_export_that_may_have_missed_a_change_fails(inside, redis, command):
    redis.client.set(FIRST, "old")
    with pytest.raises(Unavailable):
        take(inside, lambda: redis.client.execute_command(*command))


def test_writes_go_on_when_an_export_dies_in_its_pause(redis):
    dying = f"""
import asyncio, os
from harmonies_service.backups.snapshot import writes_paused
from harmonies_service.storage.database import Database

async def die():
    async with writes_paused(Database({redis.url!r})):
        os._exit(9)

asyncio.run(die())
"""
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert redis.client.set(FIRST, "new")
