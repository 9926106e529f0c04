"""Real two-player games, as the `medium` bot plays them, and the requests that replay them."""

import uuid
from collections.abc import Iterator
from functools import cache
from itertools import cycle

import msgspec

from benchmarks.load import CONNECTIONS, request
from harmonies_bot import choose_turn
from harmonies_engine import Deal, Game, Move
from tests.support.api import PLAYER, Api, Table

SEEDS = 16


@cache
def played(seed: int) -> list[tuple[int, Move]]:
    """Each move of the game, with its seat."""
    game, moves = Game.new(Deal.from_seed(seed)), []
    while not game.position.over:
        turn = choose_turn(game.position, "medium")
        moves += [(game.position.seat, move) for move in turn]
        game = game.play(turn)
    return moves


def opening(number: int, share: float) -> list[Move]:
    moves = [move for _, move in played(number % SEEDS)]
    return moves[: round(len(moves) * share)]


def create(api: Api, number: int, share: float = 0) -> Table:
    """A game with that share of its moves made."""
    moves = msgspec.to_builtins(opening(number, share))
    return api.create(PLAYER, PLAYER, seed=number % SEEDS, moves=moves)


def reads(tables: list[Table], route: str = "") -> list[Iterator[bytes]]:
    messages = [request(table.path + route, table.tokens[0]) for table in tables]
    return [cycle(messages[n::CONNECTIONS]) for n in range(CONNECTIONS)]


def mid_games(api: Api) -> list[Table]:
    return [create(api, n, 0.4 + n % 21 / 100) for n in range(8 * CONNECTIONS)]


def moves(api: Api, games_each: int, *, keyed: bool = False) -> list[Iterator[bytes]]:
    """Each connection plays whole games from the start, one move a request."""

    def script(number: int) -> Iterator[bytes]:
        table = create(api, number)
        for version, (seat, move) in enumerate(played(number % SEEDS), 2):
            body = {"moves": [msgspec.to_builtins(move)], "expected_version": version}
            key = str(uuid.uuid4()) if keyed else ""
            yield request(f"{table.path}/moves", table.tokens[seat], body, key)

    return [
        iter([message for game in range(games_each) for message in script(connection + game)])
        for connection in range(CONNECTIONS)
    ]
