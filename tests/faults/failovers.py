"""Failovers to a replica that lags: `python -m tests.faults.failovers`, or `make failovers`."""

import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import click
import httpx
import msgspec

from harmonies_engine import Deal, Game
from tests.faults.proxy import Proxy
from tests.support import processes
from tests.support.api import PLAYER, Api, Table, new_key
from tests.support.processes import eventually

LAG_SECONDS = 0.05


class Pair(ExitStack):
    """A master behind one address, and a replica that gets each write a little late."""

    def __enter__(self):
        self.master = self._server()
        self.address = self.enter_context(Proxy(self.master.port))
        self.url = f"redis://127.0.0.1:{self.address.port}"
        self._add_replica()
        return self

    def fail_over(self):
        """The master dies with whatever was on its way to the replica."""
        self.link.silence()
        self.master.stop(signal.SIGKILL)
        self.replica.client.replicaof("NO", "ONE")
        self.master, self.address.target_port = self.replica, self.replica.port
        self._add_replica()

    def _server(self, *options):
        return self.enter_context(processes.redis_server("--repl-diskless-sync-delay", 0, *options))

    def _add_replica(self):
        self.link = self.enter_context(Proxy(self.master.port))
        self.replica = self._server("--replicaof", "127.0.0.1", self.link.port)
        self.master.client.set("in step", marker := new_key())
        eventually(lambda: self.replica.client.info()["master_link_status"] == "up")
        eventually(lambda: self.replica.client.get("in step") == marker.encode())
        self.link.delay = LAG_SECONDS


def run(failovers, min_replicas, players=8):
    """How many moves were acknowledged, and how many of those are not in the log exactly once."""
    acks, done = [], threading.Event()
    with (
        Pair() as pair,
        processes.server(
            redis_url=pair.url, workers=0, rate_limit="off", min_replicas=min_replicas
        ) as server,
        ThreadPoolExecutor(players) as threads,
    ):
        api = Api(server.url)
        playing = [threads.submit(_keep_playing, api, acks, done, n) for n in range(players)]
        try:
            for fail in [True] * failovers + [False]:
                wanted = len(acks) + 5 * players
                eventually(lambda wanted=wanted: len(acks) >= wanted, 120)
                if fail:
                    pair.fail_over()
        finally:
            done.set()
        for player in playing:
            player.result()
        logs = {}
        for table in {ack[0] for ack in acks}:
            answer = table.get("/events")
            logs[table] = answer.json()["events"] if answer.is_success else []
    kept = {(t, e["version"], str(e["move"])) for t, log in logs.items() for e in log if e["move"]}
    return len(acks), len(kept.symmetric_difference(acks))


def _keep_playing(api, acks, done, number):
    rng = random.Random(number)
    while not done.is_set():
        seed = rng.getrandbits(32)
        game = Game.new(Deal.from_seed(seed))
        table = Table(api, _insist(api, "/v1/games", {"seats": [PLAYER] * 2, "seed": seed}).json())
        while not game.position.over and not done.is_set():
            move = rng.choice(game.legal_moves())
            body = {"moves": [msgspec.json.decode(msgspec.json.encode(move))]}
            answer = _insist(api, f"{table.path}/moves", body, table.tokens[game.position.seat])
            if not answer.is_success:
                break  # The game has lost a move, which the check will find.
            acks.append((table, answer.json()["version"], str(body["moves"][0])))
            game = game.apply(move)


def _insist(api, path, body, token=None):
    key, deadline = new_key(), time.monotonic() + 120
    while time.monotonic() < deadline:
        try:
            if (answer := api.post(path, body, token, key)).status_code != 503:
                return answer
        except httpx.TransportError:
            pass
        time.sleep(0.05)
    raise AssertionError(f"{path} was never answered")


@click.command()
@click.option("--failovers", default=20, show_default=True)
def main(failovers):
    """Play through failovers, without HARMONIES_MIN_REPLICAS and with it."""
    for min_replicas in (0, 1):
        acknowledged, wrong = run(failovers, min_replicas)
        print(
            f"min_replicas {min_replicas}: {failovers} failovers,"
            f" {acknowledged} acknowledged moves, {wrong} lost or doubled"
        )
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
