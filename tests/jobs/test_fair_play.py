"""Through the whole path from a stored game to its bot, the hidden order changes nothing."""

import random

import msgspec
import pytest

from harmonies_engine import Deal, EndTurn, Game
from tests.support.api import PLAYER, ok
from tests.support.hidden_order import reshuffled


def twin_games(players, seed):
    """Moves, and two deals that agree only in what the seat then to move has seen."""
    rng, moves = random.Random(seed), []
    game = Game.new(Deal.from_seed(seed), players, spirits=True)
    while sum(isinstance(move, EndTurn) for move in moves) < 2 * seed:
        moves.append(rng.choice(game.legal_moves()))
        game = game.apply(moves[-1])
    other = reshuffled(game, game.position.seat, rng)
    assert other.bag != game.deal.bag and other.animals != game.deal.animals
    return game.position.seat, moves, (game.deal, other)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize(("players", "seed"), [(2, 0), (2, 3), (4, 1)])
def test_a_bot_plays_and_hints_the_same_in_games_that_differ_only_in_secret(
    api, level, players, seed
):
    seat, moves, deals = twin_games(players, seed)
    turns = []
    for deal in deals:
        setup = msgspec.to_builtins({"deal": deal, "moves": moves, "spirits": True, "hints": True})
        seats = [{"kind": "bot", "level": level} if n == seat else PLAYER for n in range(players)]
        table = api.create(*seats, **setup)
        begun = table.created["game"]["version"]
        assert table.view(wait=60, after=begun)["version"] > begun
        asking = api.create(*[PLAYER] * players, **setup)
        hint = ok(asking.post("/hints", {"level": level}, seat), 202)
        hinted = ok(asking.get(f"/hints/{hint['id']}", seat, wait=60))["moves"]
        turns.append(([event["move"] for event in table.events(after=begun)], hinted))
    assert turns[0] == turns[1] and turns[0][1][-1]["type"] == "end_turn"
