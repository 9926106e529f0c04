"""How often a move goes to Redis, with each kind of token."""

from statistics import mean, median

import msgspec

from benchmarks import games, rig
from benchmarks.rig import report
from tests.faults.proxy import Proxy
from tests.support.api import PLAYER, Table, ok
from tests.support.players import Person


def run() -> None:
    with (
        rig.store() as redis,
        Proxy(redis.port) as relay,
        rig.product(f"redis://127.0.0.1:{relay.port}") as ours,
    ):
        ada, bo = Person(ours.api), Person(ours.api, "Bo")
        _trips(relay, ours.api.create(PLAYER, PLAYER, seed=0))  # Redis learns the scripts.
        guests = _trips(relay, ours.api.create(PLAYER, PLAYER, seed=0))
        issued = _trips(relay, ada.play(bo, seed=0))
        table = ada.play(bo, seed=0)
        table.tokens[:] = ada.token, bo.token
        own = _trips(relay, table)
    # The median leaves out what the process sends by itself, such as pings.
    baseline = f"with a guest's seat token {_figure(guests)}"
    for what, trips in (("a player token", own), ("a player's seat token", issued)):
        met = median(trips) <= median(guests)
        report(f"round trips of a move, {what}", _figure(trips), baseline, "no more", met)


def _figure(trips: list[int]) -> str:
    return f"{median(trips):.0f}, mean {mean(trips):.2f}"


def _trips(relay: Proxy, table: Table) -> list[int]:
    """For each move of a whole game."""
    trips = []
    for seat, move in games.played(0):
        before = relay.requests
        ok(table.move(seat, msgspec.to_builtins(move)))
        trips.append(relay.requests - before)
    return trips
