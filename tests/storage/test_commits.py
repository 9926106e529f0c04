"""The guard of a commit, where the API cannot set the scene."""

import pytest

from harmonies_engine import TakeTokens
from harmonies_service.accounts.principal import Principal
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire.requests import NewGame, PlayerSeat
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch, Conflict


@pytest.fixture
def scene(inside):
    """A stored solo game, and functions to move, make a batch, commit it and read the game."""
    context, run = inside
    game = run(create_game(context, Principal(), NewGame((PlayerSeat(),), seed=1))).game

    def moved(game, move):
        change = Change(context, game)
        change.play([move])
        return change

    def batch_of(change):
        batch = Batch(keys.shard_of(game.id))
        run(change.add_to(batch))
        return batch

    return (
        game,
        moved,
        batch_of,
        lambda b: run(b.commit(context.db)),
        lambda: run(store.read(context.db, game.id)),
    )


def test_a_batch_sent_again_lands_once_even_after_later_moves(scene):
    game, moved, batch_of, commit, read = scene
    first = moved(game, TakeTokens(0))
    commit(batch := batch_of(first))
    commit(batch_of(second := moved(first.game, first.game.state.legal_moves()[0])))
    commit(batch)
    assert read() == second.game


def test_an_equal_change_from_another_caller_is_not_taken_for_ones_own(scene):
    game, moved, batch_of, commit, _ = scene
    change = moved(game, TakeTokens(0))
    commit(batch_of(change))
    with pytest.raises(Conflict):
        commit(batch_of(change))


def test_a_change_built_on_a_move_that_a_failover_lost_does_not_land(scene, inside):
    (game, moved, batch_of, commit, read), clock = scene, inside[0].clock
    lost = moved(game, TakeTokens(0))
    batch_of(lost)
    clock.set(clock.now() + 2)
    commit(batch_of(kept := moved(game, TakeTokens(1))))
    with pytest.raises(Conflict):
        commit(batch_of(moved(lost.game, lost.game.state.legal_moves()[0])))
    assert read() == kept.game
