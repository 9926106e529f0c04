"""The guard of a commit, where the API cannot set the scene."""

import asyncio
import time

import pytest

from harmonies_engine import TakeTokens
from harmonies_service.games.change import Change
from harmonies_service.games.setup import NewGame, PlayerSeat
from harmonies_service.games.starting import set_up
from harmonies_service.settings import Settings
from harmonies_service.store import keys, tables
from harmonies_service.store.batch import Batch, Conflict
from harmonies_service.store.database import Database


def batch_of(change):
    batch = Batch(keys.shard_of(change.table.id))
    change.add_to(batch, Settings())
    return batch


def moved(table, move):
    change = Change(table)
    change.play([move])
    return change


@pytest.fixture
def store(redis):
    """A stored solo game, a function that commits a batch, and one that reads the game."""
    with asyncio.Runner() as runner:
        db, new = Database(redis.url), set_up(keys.new_game_id(), NewGame((PlayerSeat(),), seed=1))
        runner.run(batch_of(new).commit(db))
        yield (
            new.table,
            lambda batch: runner.run(batch.commit(db)),
            lambda: runner.run(tables.read(db, new.table.id)),
        )
        runner.run(db.close())


def test_a_batch_sent_again_lands_once_even_after_later_moves(store):
    table, commit, read = store
    first = moved(table, TakeTokens(0))
    commit(batch := batch_of(first))
    commit(batch_of(second := moved(first.table, first.table.game.legal_moves()[0])))
    commit(batch)
    assert read() == second.table


def test_an_equal_change_from_another_caller_is_not_taken_for_ones_own(store):
    table, commit, _ = store
    change = moved(table, TakeTokens(0))
    commit(batch_of(change))
    with pytest.raises(Conflict):
        commit(batch_of(change))


def test_a_change_built_on_a_move_that_a_failover_lost_does_not_land(store):
    table, commit, read = store
    lost = moved(table, TakeTokens(0))
    lost.settle(Settings())
    time.sleep(0.002)
    commit(batch_of(kept := moved(table, TakeTokens(1))))
    with pytest.raises(Conflict):
        commit(batch_of(moved(lost.table, lost.table.game.legal_moves()[0])))
    assert read() == kept.table
