"""A process judges a move on the game as it last saw it, and Redis has the last word."""

from statistics import median

import pytest

from harmonies_service.features.games.storage.store import STATE
from tests.faults.proxy import Proxy
from tests.support import processes
from tests.support.api import PLAYER, Api, new_key, ok, problem
from tests.support.histories import take
from tests.support.players import Person


@pytest.mark.parametrize("token", ["a guest's", "a player's"])
def test_a_move_takes_one_round_trip(redis, token):
    with (
        Proxy(redis.port) as relay,
        processes.server(redis_url=f"redis://127.0.0.1:{relay.port}", workers=0) as server,
    ):
        api = Api(server.url)
        player = api.player() if token == "a player's" else None
        table, trips = api.create(PLAYER, token=player), []
        table.tokens[0] = player or table.tokens[0]
        for _ in range(15):  # The median leaves out what the process sends by itself.
            before = relay.requests
            ok(table.move(0, take(0), key=new_key()))
            trips.append(relay.requests - before)
            ok(table.post("/undo", seat=0))
    assert median(trips) == 1


def test_a_move_that_only_a_stale_view_refuses_is_made(api, replica):
    table = api.create(PLAYER, PLAYER)
    ok(table.move(0, take(0)))
    ok(table.via(replica).post("/undo", seat=0))
    assert ok(table.move(0, take(1)))["spaces"][1] == []


def test_a_move_that_only_a_stale_view_allows_is_refused(api, replica):
    table = api.create(PLAYER, PLAYER)
    made = ok(table.via(replica).move(0, take(0)))
    assert problem(table.move(0, take(1)), 409, "illegal_move")["rule"] == "tokens_already_taken"
    assert table.view(0) == made


def test_a_game_that_was_deleted_elsewhere_takes_no_move(api, replica, shared_redis):
    table = api.create(PLAYER)
    assert replica.delete(table.path, table.host).status_code == 204
    problem(table.move(0, take(0)), 404, "not_found")
    assert not shared_redis.client.keys(f"*{table.id}*")


def test_a_token_revoked_elsewhere_neither_moves_nor_replays(api, replica):
    ada, key = Person(api), new_key()
    phone = ada.device()
    table = api.create(PLAYER, PLAYER, token=ada.token, visibility="public")
    table.tokens[0] = phone.token
    made = ok(table.move(0, take(0), key=key))
    place = {"type": "place_token", "color": made["turn"]["hand"][0], "cell": "c3"}
    for attempt in (lambda: table.move(0, place), lambda: table.move(0, place, key=key)):
        phone, before = ada.device(), table.view()
        table.tokens[0] = phone.token
        ok(table.move(0, place, key=key))
        ok(table.post("/undo", seat=0))
        assert replica.delete(f"/v1/me/tokens/{phone.token_id()}", ada.token).status_code == 204
        problem(attempt(), 401, "unauthenticated")
        assert table.view()["version"] == before["version"] + 2


def test_a_state_that_changed_behind_the_log_is_not_written_over(api, shared_redis):
    table = api.create(PLAYER, PLAYER)
    newer = b"\x7f" + shared_redis.client.get(STATE(table.id))[1:]
    shared_redis.client.set(STATE(table.id), newer)
    assert "upgrade" in table.move(0, take(0)).json()["detail"]
    assert shared_redis.client.get(STATE(table.id)) == newer
    shared_redis.client.set(STATE(table.id), b"\x02" + newer[1:])


def test_moving_keeps_a_player_online(redis):
    with processes.server(redis_url=redis.url, workers=0, presence_seconds=0.5) as server:
        ada = Person(api := Api(server.url))
        table = api.create(PLAYER, token=ada.token)
        table.tokens[0] = ada.token

        def online():
            return ok(api.get(f"/v1/players/{ada.id}"))["online"]

        processes.eventually(lambda: not online())
        ok(table.move(0, take(0)))
        assert redis.client.keys("*:seen:*")
