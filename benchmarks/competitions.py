"""A round of 1,000 entrants; standings of 1,000 and of 100,000; twenty bots left to themselves."""

import asyncio
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import rig
from benchmarks.crowds import Works, compare
from benchmarks.load import drive, request
from benchmarks.rig import report
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.features.competitions import daily
from harmonies_service.features.competitions.model import Entrant
from harmonies_service.features.competitions.standings import Rows
from harmonies_service.installed import new_context
from harmonies_service.settings import Settings
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.support.competitions import Contest, assert_adds_up
from tests.support.players import Person

_ENTRANTS, _ROUNDS, _BOTS = 1_000, 3, 20
_BOT = """
import random, sys
from harmonies_client import run_bot
from harmonies_engine import EndTurn, Position

def turn(game):
    position, moves = Position.from_api(game), []
    while not (moves and isinstance(moves[-1], EndTurn)):
        moves.append(random.choice(position.legal_moves()))
        position = position.apply(moves[-1])
    return moves

run_bot(sys.argv[1], turn, name=sys.argv[3], token_file=sys.argv[3], competition=sys.argv[2])
"""


def run() -> None:
    _large_swiss()
    compare(_standings, 1_000, 100_000, "entrants", "within 10%", 1.1)
    _outside_bots()


def _large_swiss() -> None:
    with (
        processes.redis_server() as redis,
        processes.server(redis_url=redis.url, **rig.UNREACHABLE_RATES) as server,
        ThreadPoolExecutor(8) as pool,
    ):
        server.await_output("worker ready")
        api = Api(server.url)
        contest = Contest.new(Person(api), "swiss", rounds=_ROUNDS)
        list(pool.map(lambda _: contest.join(Person(api)), range(_ENTRANTS)))
        idle, rounds, replies = median(_reply(api) for _ in range(20)), [], []
        begin = lambda: ok(contest.post("/start"))  # noqa: E731
        for number in range(1, _ROUNDS + 1):
            started = time.perf_counter()
            begin()
            while contest.get()["round"] < number:
                replies.append(_reply(api))
            rounds.append(time.perf_counter() - started)
            while redis.client.keys("*:outbox:*"):  # The players are being told.
                replies.append(_reply(api))
            last, *others = contest.tables(number)
            assert len(others) + 1 == _ENTRANTS // 2
            list(
                pool.map(
                    lambda table: ok(table.post("/resign", seat=int(table.id, 16) % 2)), others
                )
            )
            processes.eventually(lambda n=number: len(contest.tables(n)) == 1)
            begin = lambda last=last: ok(last.post("/resign", seat=0))  # noqa: E731
        assert_adds_up(contest)
    figure = ", ".join(f"{seconds:.1f}" for seconds in rounds) + " s"
    report(
        f"{_ROUNDS} rounds of {_ENTRANTS:,} paired and started",
        figure,
        "",
        "10 s each",
        max(rounds) <= 10,
    )
    figure = f"{median(replies):.2f} s, at most {max(replies):.2f}"
    report(
        "  a bystander's reply meanwhile",
        figure,
        f"idle {idle:.3f} s",
        "1 s more",
        max(replies) < idle + 1,
    )


def _reply(api: Api) -> float:
    time.sleep(0.05)
    started = time.perf_counter()
    assert api.create(EASY, PLAYER).view(1, wait=60, until="my_turn")["turn"]["seat"] == 1
    return time.perf_counter() - started


def _standings(stack: ExitStack, count: int) -> Works:
    redis = stack.enter_context(rig.store())
    path, someone = asyncio.run(_fill_daily(redis.url, count))
    url = stack.enter_context(rig.product(redis.url)).url
    paths = {
        "the daily standings' top": path,
        "the page around a player": f"{path}?around={someone}",
    }
    return {
        name: lambda path=path: drive(url, [repeat(request(path))], 0.2).ms(50)
        for name, path in paths.items()
    }


async def _fill_daily(url: str, count: int) -> tuple[str, str]:
    """Gives the path of the standings, and a player from their middle."""
    context, random = new_context(Settings(redis_url=url)), Random(0)
    c = await daily.of_day(context, None)
    for _ in range(count // 500):
        rows = Rows(context.db, batch := Batch(keys.shard_of(c.id)), c)
        ids = [keys.new_id(batch.shard) for _ in range(500)]
        await rows.load(map(c.slot_of, ids))
        for player_id in ids:
            key, slot = bytes.fromhex(player_id), c.slot_of(player_id)
            accounts.write(batch, Account(id=player_id, key=key, name="Ada", tokens=[]))
            points = 100 if player_id == ids[0] else round(random.gauss(100, 15))
            rows.found[slot] = Entrant(slot, player_id, key, None, points, random.randrange(15), 1)
        rows.save()
        await batch.commit(context.db)
    await context.db.aclose()
    return f"/v1/competitions/{c.id}/standings", ids[0]


def _outside_bots() -> None:
    with ExitStack() as stack:
        redis = stack.enter_context(processes.redis_server())
        server = stack.enter_context(processes.server(redis_url=redis.url))
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        contest = Contest.new(
            Person(Api(server.url)), "round_robin", entrants="bots", turn_seconds=60
        )
        env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1] / "openapi/python")}
        command = [sys.executable, "-c", _BOT, server.url, contest.id]
        bots = [
            stack.enter_context(processes.Process([*command, n], env, folder)) for n in range(_BOTS)
        ]
        processes.eventually(lambda: contest.get()["players"] == _BOTS, 120)
        started = time.perf_counter()
        ok(contest.post("/start"))
        codes = [bot.popen.wait(1200) for bot in bots]
        seconds, games = time.perf_counter() - started, contest.games()
        assert_adds_up(contest)
        ends = [ok(contest.api.get(f"/v1/games/{game['game_id']}"))["result"] for game in games]
    whole = sum(end["reason"] not in ("resignation", "timeout") for end in ends)
    figure, met = f"{whole} games played out", whole == _BOTS * (_BOTS - 1) and not any(codes)
    report(
        f"a double round robin of {_BOTS} outside bots",
        figure,
        f"in {seconds:.0f} s",
        "all 380",
        met,
    )
