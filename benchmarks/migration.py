"""Migrating 100,000 games and 100,000 players, which each release's own server has stored."""

import subprocess
import time
from itertools import cycle, islice

import msgspec

from benchmarks import games, rig
from benchmarks.load import CONNECTIONS, drive, request
from benchmarks.rig import report
from tests.support import processes
from tests.support.api import PLAYER, Api, ok
from tests.support.releases import RELEASES, released

_COUNT, _HOSTS = 100_000, 1_000
_SHARE = 0.25  # of a game's moves, which makes about 30


def run() -> None:
    for release in RELEASES:
        with processes.redis_server() as redis:
            program, url = released(release) / "bin/harmonies", ("--redis-url", redis.url)
            token = _fill(redis.url, program)
            keys, size = redis.client.dbsize(), redis.client.info("memory")["used_memory"]
            export = _seconds(program, "export", "-", *url)
            migration = _seconds(processes.HARMONIES, "migrate", *url)
            grown = redis.client.info("memory")["used_memory"] / size
            with processes.server(redis_url=redis.url, workers=0) as server:
                hosted = Api(server.url).every("/v1/me/games", "games", token)
                assert len(hosted) == _COUNT // _HOSTS and ok(Api(server.url).get("/v1/me", token))
        report(
            f"from {release}, {keys:,} keys in {size / 1e6:.0f} MB",
            f"{migration:.0f} s, {grown - 1:+.0%} memory",
            f"that release's export {export:.0f} s, ratio {migration / export:.2f}",
        )


def _fill(redis_url: str, program: object) -> str:
    """Returns the token of a player who has games."""
    settings = {"redis_url": redis_url, "workers": 0, "processes": 2, **rig.UNREACHABLE_RATES}
    with processes.server(program=program, access_log="off", **settings) as server:
        api = Api(server.url)
        hosts = [api.player(f"Host {n}") for n in range(_HOSTS)]
        players = (request("/v1/players", body={"name": f"P {n}"}) for n in range(_HOSTS, _COUNT))
        drive(server.url, [players] * CONNECTIONS, 3600)
        setups = [
            {
                "seats": [PLAYER] * 2,
                "seed": n,
                "moves": msgspec.to_builtins(games.opening(n, _SHARE)),
            }
            for n in range(games.SEEDS)
        ]
        creations = [request("/v1/games", *pair) for pair in zip(hosts, cycle(setups))]
        drive(server.url, [islice(cycle(creations), _COUNT)] * CONNECTIONS, 3600)
    return hosts[0]


def _seconds(*command: object) -> float:
    started = time.perf_counter()
    subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    return time.perf_counter() - started
