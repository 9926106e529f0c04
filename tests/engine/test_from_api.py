"""Positions read from the API's JSON."""

from random import Random

import msgspec
import pytest

from harmonies_engine import Deal, Game, Position
from harmonies_service.features.games.model.game import Options, SeatHolder
from harmonies_service.features.games.play import starting
from harmonies_service.features.games.wire import views


def answer(game, viewer):
    options = Options(
        game.position.side,
        game.position.spirits,
        "standard",
        "public",
        None,
        "resign",
        False,
        False,
    )
    seats = [SeatHolder("player")] * len(game.position.players)
    stored = starting.blank_game("", options, seats, game.deal, "", 0)
    stored.position = game.position
    stored.status = "scoring" if game.position.over else "playing"
    return msgspec.json.encode(views.game_view(stored, viewer))


@pytest.mark.parametrize("seed", range(24))
def test_every_position_of_a_game_comes_back_as_its_viewer_sees_it(seed):
    random, seats = Random(seed), 1 + seed % 4
    game = Game.new(Deal.from_seed(seed), seats, side="AB"[seed % 3 > 0], spirits=seed % 5 < 2)
    while not game.position.over:
        # Stacking keeps boards open, so that some games empty the bag.
        moves = game.legal_moves()
        stacking = [
            m for m in moves if getattr(m, "cell", "") in game.position.player.board.stacks()
        ]
        game = game.apply(random.choice(stacking if stacking and seed > 11 else moves))
        viewer = random.choice([None, *range(seats)])
        assert Position.from_api(answer(game, viewer)) == game.observe(viewer)


def test_what_is_no_position_says_why(api):
    with pytest.raises(ValueError, match="waiting for players"):
        Position.from_api(api.create({"kind": "open"}).view())
    with pytest.raises(ValueError, match=r"not a game.*missing required field `status`"):
        Position.from_api(api.create({"kind": "player"}).created)
