"""Real two-player games, as the `medium` bot plays them, and the requests that replay them."""

import uuid
from collections.abc import Iterator
from functools import cache
from itertools import cycle, groupby

import msgspec

from benchmarks.load import CONNECTIONS, request
from harmonies_bot import choose_turn
from harmonies_engine import Deal, Game, Move
from tests.support.api import PLAYER, Api, Table
from tests.support.players import Person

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


def mid_games(api: Api, count: int = 8 * CONNECTIONS) -> list[Table]:
    return [create(api, n, 0.4 + n % 21 / 100) for n in range(count)]


def moves(
    api: Api, games_each: int, *, keyed: bool = False, players: bool = False, turns: bool = False
) -> list[Iterator[bytes]]:
    """Each connection plays whole games from the start: a move a request, or else whole `turns`.

    With `players`, each has two lasting players, who move with their player tokens.
    """

    def script(connection: int, number: int) -> Iterator[bytes]:
        if players:
            ada, bo = _pair(api, connection)
            table, version = ada.play(bo, seed=number % SEEDS), 3
            table.tokens[:] = ada.token, bo.token
        else:
            table, version = create(api, number), 2
        made = played(number % SEEDS)
        for _, batch in groupby(range(len(made)), lambda n: made[n][0] if turns else n):
            seats, some = zip(*(made[n] for n in batch), strict=True)
            body = {"moves": msgspec.to_builtins(some), "expected_version": version}
            key = str(uuid.uuid4()) if keyed else ""
            yield request(f"{table.path}/moves", table.tokens[seats[0]], body, key)
            version += len(some)

    return [
        iter([message for game in range(games_each) for message in script(each, each + game)])
        for each in range(CONNECTIONS)
    ]


@cache
def _pair(api: Api, connection: int) -> tuple[Person, Person]:
    return Person(api, f"Ada {connection}"), Person(api, f"Bo {connection}")
