"""Which games are rated, and that each counts once."""

import asyncio
from functools import reduce

import msgspec
import pytest

from harmonies_engine import Deal
from harmonies_engine.ratings import ANCHORS, Rating, rate
from harmonies_service.features.games.model.timers import Score
from harmonies_service.features.games.play.jobs import time_out_or_score
from harmonies_service.jobs import outbox
from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, ok, problem
from tests.support.players import RATED, Person

TAKE = {"type": "take_tokens", "space": 0}
UNRATED = {"value": 1500, "deviation": 350, "games": 0, "provisional": True, "games_to_list": 10}


def changes(game):
    return [seat["rating_change"] for seat in game["seats"]]


@pytest.mark.parametrize(
    ("wish", "pointer"),
    [
        ({"seats": [PLAYER]}, "/seats"),
        ({"seats": [PLAYER, PLAYER]}, "/seats"),
        ({"seats": [EASY, OPEN]}, "/seats"),
        ({"turn_seconds": None}, "/turn_seconds"),
        ({"mountain_scoring": "linear"}, "/mountain_scoring"),
        ({"seed": 0}, "/seed"),
        ({"deal": msgspec.to_builtins(Deal.from_seed(0))}, "/deal"),
        ({"moves": [TAKE]}, "/moves"),
        ({"hints": True}, "/hints"),
    ],
)
def test_a_rated_game_says_what_it_lacks(api, wish, pointer):
    body = {"seats": [PLAYER, OPEN], **RATED, **wish}
    refused = problem(api.post("/v1/games", body, api.player()), 422, "invalid_request")
    assert [error["pointer"] for error in refused["errors"]] == [pointer]


def test_rated_games_are_for_lasting_players(api):
    for path, body in (("/v1/games", {"seats": [PLAYER, OPEN]}), ("/v1/match", {})):
        refused = problem(api.post(path, body | RATED), 422, "invalid_request")
        assert "player token" in refused["errors"][0]["detail"]
    ada = Person(api)
    table = api.create(PLAYER, OPEN, token=ada.token, **RATED)
    assert table.view()["options"]["max_timeouts"] == 2
    invite = {"invite": table.invite}
    problem(table.post("/join", invite), 401, "unauthenticated")
    problem(api.post(f"{table.path}/join", invite, table.host), 403, "forbidden")
    for token in (ada.token, ada.device().token, table.tokens[0]):
        assert ok(api.post(f"{table.path}/join", invite | {"seat": 1}, token))["seat"] == 0
    assert api.delete(table.path, ada.token).status_code == 204


def test_a_game_moves_both_ratings_and_cannot_be_deleted(api):
    ada, bo = Person(api), Person(api, "Bo")
    table = ada.play(bo, **RATED)
    problem(api.delete(table.path, table.host), 403, "forbidden")
    table.play_turn(0)
    ok(table.move(1, TAKE))
    ok(table.post("/resign", seat=1))
    won, lost = rate([Rating(), Rating()], [1, 2])
    assert changes(bo.history(1)[0]) == [round(r.value - 1500, 1) for r in (won, lost)]
    assert ada.rating() == msgspec.to_builtins(won) | {"provisional": True, "games_to_list": 10}
    assert bo.rating()["value"] == lost.value < 1500
    problem(api.delete(table.path, ada.token), 403, "forbidden")


def test_a_game_in_which_someone_never_moved_is_not_rated(api):
    ada, bo = Person(api), Person(api, "Bo")
    table = ada.play(bo, **RATED)
    table.play_turn(0)
    ok(table.post("/resign", seat=1))
    # The bot's moves for a seat that timed out are not that seat's.
    table = ada.play(bo, rated=True, turn_seconds=2)
    ok(table.move(0, TAKE))
    assert table.await_status("finished")["seats"][1]["bot_turns"] == 1
    assert [changes(game) for game in bo.history(2)] == [[None, None]] * 2
    assert ada.rating() == bo.rating() == UNRATED


def test_a_seat_that_runs_out_of_time_loses_although_it_leads(api):
    ada = Person(api)
    table = api.create(PLAYER, EASY, token=ada.token, rated=True, turn_seconds=2)
    ok(table.move(0, TAKE))
    assert table.await_status("finished")["result"]["reason"] == "timeout"
    assert changes(ada.history(1)[0])[1] == 0
    assert ada.rating()["value"] == rate([Rating(), ANCHORS["easy"]], [2, 1])[0].value


def test_all_who_resign_rank_last_together(api):
    people = [Person(api) for _ in range(3)]
    table = people[0].play(*people[1:], **RATED)
    for seat in range(3):
        table.play_turn(seat)
    for seat in (1, 0):
        ok(table.post("/resign", seat=seat))
    first, second, winner = changes(game := people[2].history(1)[0])
    assert [seat["rank"] for seat in game["seats"]] == table.view()["result"]["ranks"] == [2, 2, 1]
    assert first == second < 0 < winner


def test_deleting_ones_account_does_not_take_the_win_from_the_other(api):
    ada, bo = Person(api), Person(api, "Bo")
    table = ada.play(bo, **RATED)
    table.play_turn(0)
    ok(table.move(1, TAKE))
    assert bo.send("DELETE").status_code == 204
    assert changes(ada.history(1)[0])[0] > 0 and ada.rating()["games"] == 1


def test_a_rematch_counts_only_once_all_have_accepted(api):
    ada, bo = Person(api), Person(api, "Bo")
    table = ada.beat(bo, **RATED)
    ada.history(1)
    rating = ada.rating()
    offered = f"/v1/games/{ok(table.post('/rematch', seat=1))['game']['id']}"
    ok(api.post(f"{offered}/moves", {"moves": [TAKE]}, bo.token))
    ok(api.post(f"{offered}/resign", None, bo.token))
    assert ada.told(6)[-1] == ("game_finished", offered[-24:])
    assert [game["id"] for game in ada.history(1)] == [table.id]
    assert ada.rating() == rating and ok(ada.get())["stats"]["games"] == 1


def test_games_that_end_together_count_as_they_would_in_turn_and_once(redis, working):
    worker, run = working
    with processes.server(redis_url=redis.url, workers=0) as server:
        ada = Person(api := Api(server.url))
        tables = [api.create(PLAYER, EASY, token=ada.token, **RATED) for _ in range(12)]
        for table in tables:
            ok(table.move(0, TAKE))
            game = ok(table.post("/resign", seat=0))
            run(time_out_or_score(worker, Score(table.id, game["version"])))

        async def deliver_each_twice_at_once():
            await asyncio.gather(
                *(outbox.deliver(worker, outbox.Deliver(t.id, 0)) for t in tables * 2)
            )

        run(deliver_each_twice_at_once())
        expected = reduce(lambda own, _: rate([own, ANCHORS["easy"]], [2, 1])[0], tables, Rating())
        assert ada.rating() == msgspec.to_builtins(expected) | {
            "provisional": False,
            "games_to_list": 0,
        }
        history = ada.history(12)
        assert sum(changes(game)[0] for game in history) == pytest.approx(expected.value - 1500)
