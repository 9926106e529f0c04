"""Whether ratings work: three levels play as outside programs, and should end near their anchors.

Each plays 60 rated games over HTTP, a third against each of the same three built-in levels.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context

import msgspec

from benchmarks.rig import report
from harmonies_bot import Level, choose_turn
from harmonies_engine import Position
from harmonies_engine.ratings import ANCHORS
from tests.support import processes
from tests.support.api import PLAYER, Api, ok
from tests.support.players import Person

_LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
_GAMES, _NEAR = 60, 150


def run() -> None:
    with (
        processes.redis_server() as redis,
        processes.server(redis_url=redis.url) as server,
        ProcessPoolExecutor(len(_LEVELS), get_context("spawn")) as pool,
    ):
        ids = list(pool.map(partial(_climb, server.url), _LEVELS))
        listed = ok(Api(server.url).get("/v1/leaderboard", kind="bots"))["players"]
    programs = {player["id"]: player["rating"] for player in listed if player["id"] in ids}
    for level, player_id in zip(_LEVELS, ids, strict=True):
        rating, anchor = programs[player_id], ANCHORS[level].value
        figure = f"{rating['value']:.0f}, deviation {rating['deviation']:.0f}"
        what, near = (
            f"{level}, after {rating['games']} games",
            abs(rating["value"] - anchor) < _NEAR,
        )
        report(what, figure, f"its anchor {anchor:.0f}", f"within {_NEAR}", near)
    order = ", ".join(_LEVELS[ids.index(player_id)] for player_id in programs)
    report("the leaderboard", order, "", "hard, medium, easy", list(programs) == ids[::-1])


def _climb(url: str, level: Level) -> str:
    api = Api(url)
    program = Person(api, level, bot=True)
    for number, rival in enumerate(islice(cycle(_LEVELS), _GAMES)):
        seats, own = [PLAYER, {"kind": "bot", "level": rival}], number % 2
        table = api.create(
            *seats[::-1] if own else seats, token=program.token, rated=True, turn_seconds=600
        )
        while (game := table.view(own, wait=60, until="my_turn"))["status"] != "finished":
            if game["your_turn"]:
                turn = choose_turn(Position.from_api(game), level, seed=number)
                ok(table.move(own, *msgspec.to_builtins(turn)))
    program.history(_GAMES)
    return program.id
