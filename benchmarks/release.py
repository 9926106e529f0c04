"""Today's code beside the last release: each on its own Redis, taking turns at the same work."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain, groupby
from statistics import median
from typing import Any

import msgspec

from benchmarks import games, rig
from benchmarks.load import CONNECTIONS, drive, request
from benchmarks.rig import report
from benchmarks.throughput import GAMES_EACH, SECONDS, medians
from tests.support import processes
from tests.support.api import Api, Table
from tests.support.players import Person
from tests.support.releases import LAST_RELEASE, released

_GAMES, _TURNS, _SETS, _ROUNDS = 4 * CONNECTIONS, 16, 4, 15
Site = tuple[Any, rig.Product]


def run() -> None:
    with ExitStack() as stack:
        sites = []
        for program in (processes.HARMONIES, released(LAST_RELEASE) / "bin/harmonies"):
            redis = stack.enter_context(rig.store())
            sites.append((redis, stack.enter_context(rig.product(redis.url, program=program))))
        _within_a_turn(sites, "player tokens", players=True)
        _within_a_turn(sites, "seat tokens", players=False)
        tables = {product.api: games.mid_games(product.api) for _, product in sites}
        works: dict[str, Callable[[Api], list[Iterator[bytes]]]] = {
            "GET a game": lambda api: games.reads(tables[api]),
            "GET legal-moves": lambda api: games.reads(tables[api], "/legal-moves"),
            "whole games, a keyed move a request": lambda api: games.moves(
                api, GAMES_EACH, keyed=True
            ),
            "the same with player tokens": lambda api: games.moves(
                api, GAMES_EACH, keyed=True, players=True
            ),
            "the same, a turn a request": lambda api: games.moves(
                api, 4 * GAMES_EACH, keyed=True, players=True, turns=True
            ),
        }
        for name, scripts in works.items():
            runs = [
                [drive(p.url, scripts(p.api), SECONDS) for _, p in sites] for _ in range(_ROUNDS)
            ]
            rate, old_rate, ratio = medians([(new, old) for new, old in runs])
            baseline = f"release {LAST_RELEASE} {old_rate:,.0f}/s, ratio {ratio:.2f}"
            report(name, f"{rate:,.0f}/s", baseline, "no fewer", ratio >= 1)


def _within_a_turn(sites: list[Site], tokens: str, *, players: bool) -> None:
    """Each round is one turn of every game. Its last move, which ends it, is not measured."""
    rounds = []
    for _ in range(_SETS):
        tables = [[_table(product.api, n, players) for n in range(_GAMES)] for _, product in sites]
        for turn in range(_TURNS):
            rounds.append([_turn(site, its, turn) for site, its in zip(sites, tables, strict=True)])
    for what, at, form, target, met in (
        ("keyed moves in a turn", 0, "{:,.0f}/s", "1.3 times", lambda ratio: ratio >= 1.3),
        ("  their time in Redis", 1, "{:.1f} µs", "at most half", lambda ratio: ratio <= 0.5),
    ):
        new, old = (median(each[side][at] for each in rounds) for side in (0, 1))
        ratio = median(new[at] / old[at] for new, old in rounds)
        baseline = f"release {LAST_RELEASE} {form.format(old)}, ratio {ratio:.2f}"
        report(f"{what}, {tokens}", form.format(new), baseline, target, met(ratio))


def _table(api: Api, number: int, players: bool) -> Table:
    if not players:
        return games.create(api, number)
    ada, bo = Person(api), Person(api, "Bo")
    table = ada.play(bo, seed=number % games.SEEDS)
    table.tokens[:] = ada.token, bo.token
    return table


def _turn(site: Site, tables: list[Table], turn: int) -> tuple[float, float]:
    """Moves a second, and the microseconds that Redis spends on the commands of each."""
    (redis, product), scripts = site, []
    for number, table in enumerate(tables):
        turns = groupby(games.played(number % games.SEEDS), lambda made: made[0])
        moves = [[move for _, move in made] for _, made in turns][turn]
        path, token = f"{table.path}/moves", table.tokens[turn % 2]
        bodies = [{"moves": [msgspec.to_builtins(move)]} for move in moves]
        scripts.append([request(path, token, body, str(uuid.uuid4())) for body in bodies])
        table.view(turn % 2)  # As a client would, before it moves.
    redis.client.config_resetstat()
    within = [chain(*(s[:-1] for s in scripts[n::CONNECTIONS])) for n in range(CONNECTIONS)]
    done = drive(product.url, within, 60)
    spent = redis.client.info("commandstats")["cmdstat_evalsha"]["usec"]
    # A run stops with its shortest script, and leaves the others' last moves.
    drive(product.url, [chain(*within, (script[-1] for script in scripts))], 60)
    return done.rate, spent / len(done.latencies)
