import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harmonies_engine import (
    Deal,
    EndTurn,
    Game,
    IllegalMove,
    Impossible,
    Replay,
    Resignation,
    judge,
)


def random_replay(seed, players, count, **rules):
    rng, replay = random.Random(seed), Replay(Game.new(Deal.from_seed(seed), players, **rules))
    while len(replay.moves) < count and not replay.over:
        legal = replay.game.legal_moves()
        cubes = [move for move in legal if move.__struct_config__.tag == "place_cube"]
        replay.play(rng.choice(cubes or legal))
    return replay


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.integers(1, 4), st.sampled_from("AB"), st.booleans())
def test_a_turn_is_rebuilt_from_any_point_of_it(seed, players, side, spirits):
    whole, start = random_replay(seed, players, 1000, side=side, spirits=spirits), 0
    for played, game in enumerate(whole.games[:-1]):
        if played and isinstance(whole.moves[played - 1], EndTurn):
            start = played
        began = whole.games[start].position
        turn = Replay.of_turn(game, whole.moves[start:played], began.spaces, began.row)
        assert turn.games == whole.games[start : played + 1]
    assert whole.result() == judge(whole.game.position)


def test_undo_goes_back_and_takes_resignations_with_it():
    replay = random_replay(1, 3, 9)
    earlier = replay.games[6]
    replay.resign(2)
    replay.undo(3)
    assert (replay.game, replay.resignations) == (earlier, [Resignation(2, 6)])
    with pytest.raises(ValueError, match="6 moves to take back"):
        replay.undo(7)


def test_a_record_is_played_with_its_resignations_in_their_places():
    source, gone = random_replay(2, 3, 20), [Resignation(1, 4), Resignation(0, 20, "timeout")]
    replay = Replay(source.games[0])
    replay.extend(source.moves, gone)
    assert list(replay.steps()) == [*source.moves[:4], gone[0], *source.moves[4:], gone[1]]
    assert (replay.result().reason, replay.result().winners) == ("timeout", (2,))
    with pytest.raises(IllegalMove, match="resignation ended"):
        replay.play(source.game.legal_moves()[0])

    forked = Replay(source.games[0])
    forked.extend(source.moves[:10], gone)
    assert (forked.resignations, forked.result()) == (gone[:1], None)


@pytest.mark.parametrize(
    "gone",
    [
        (Resignation(0, 5), Resignation(1, 2)),
        (Resignation(0, 2),) * 2,
        (Resignation(0, 0), Resignation(3, 0)),
    ],
)
def test_an_impossible_resignation_is_pointed_at(gone):
    source = random_replay(3, 3, 8)
    with pytest.raises(Impossible, match="/resignations/1"):
        Replay(source.games[0]).extend(source.moves, gone)


def test_a_solo_game_that_was_given_up_has_no_result():
    replay = random_replay(4, 1, 3)
    replay.resign(0)
    assert replay.over and replay.result() is None
