"""The Python client's moves and arguments, and its calls for frontends and analysis."""

import pytest
from harmonies_client import (
    EndTurn,
    Harmonies,
    NewGame,
    PlaceToken,
    PlayerSeat,
    SheetRequest,
    TakeTokens,
)

import harmonies_engine as engine


@pytest.fixture
def client(api):
    with Harmonies(api.url) as client:
        yield client


@pytest.fixture
def table(client):
    return client.table(client.create_game(NewGame([PlayerSeat()], seed=1)))


def test_moves_can_be_hashed_compared_and_sorted(table):
    legal = table.get().legal_moves
    assert TakeTokens(0) in set(legal) and len(set(legal + legal)) == len(legal)
    assert sorted(legal) == sorted(set(legal)) and TakeTokens(0) < TakeTokens(1)
    assert {EndTurn(): 1}[EndTurn(discard=None)] and EndTurn() != EndTurn("bee") != "bee"


def test_a_move_comes_in_any_form_alone_or_in_a_list(table):
    color = table.get().spaces[0][0]
    forms = [
        (TakeTokens(0), PlaceToken(color, "a1")),
        (engine.TakeTokens(0), engine.PlaceToken(color, "a1")),
        (TakeTokens(0).to_dict(), PlaceToken(color, "a1").to_dict()),
    ]
    for moves in forms:
        for game in (table.preview(*moves), table.preview(list(moves)), table.move(iter(moves))):
            assert game.seats[0].board == {"a1": [color]}
        table.undo(2)


def test_a_wrong_argument_is_named(client, table):
    for wrong in ("end_turn", None, [[EndTurn()]], {"type": "pass"}, EndTurn):
        with pytest.raises(TypeError, match="Expected a move"):
            table.move(wrong)
    with pytest.raises(TypeError, match="argument 'spaec'"):
        table.move({"type": "take_tokens", "spaec": 0})
    with pytest.raises(TypeError, match=r"got dict\. NewGame\.from_dict"):
        client.create_game({"seats": []})
    with pytest.raises(TypeError, match="Expected MatchRequest, got int"):
        client.match(2)


def test_effects_habitats_frames_reviews_and_sheets(client, table):
    assert table.legal_moves(effects=True).effects[0].tokens == table.get().spaces[0]
    assert table.habitats(0).cards[0].sites[0].missing
    table.move(TakeTokens(0))
    table.resign()
    assert [frame.move for frame in table.frames().frames] == [None, TakeTokens(0)]
    assert engine.Game.from_record(table.record()).position.took_tokens
    assert table.review().status == "ready"
    assert client.get_catalog("ru").lang == "ru"
    assert client.score_table(SheetRequest.from_dict({"boards": [{"board": {}}]})).ranks == [1]
