"""Every route as every kind of caller, by the rows in `tests/features/*/access.py`."""

import pytest

from tests.support import processes
from tests.support.access import CALLERS, OK, Scene
from tests.support.api import PLAYER, Api, ok, problem
from tests.support.every_route import OF_A_GAME, OPERATIONS, TABLES, send


def test_no_row_is_stale_or_doubled():
    rows = [name for table in TABLES.values() for name in table]
    assert set(rows) - {operation.id for operation in OPERATIONS} == set()
    assert {name for name in rows if rows.count(name) > 1} == set()


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.id)
def test_who_may_do_what(api, receiver, operation):
    statuses, scene = {}, None
    for caller in CALLERS:
        scene = scene or Scene(api, receiver.origin, operation.rule)
        status, _, _ = send(api, operation, scene.path, scene.token(caller), scene.body)
        statuses[caller] = OK if status == operation.status else status
        # A read or a refusal changes nothing, so the next caller gets the same scene.
        if operation.method != "GET" and status < 400:
            scene = None
    assert statuses == operation.rule.who
    needs_token = operation.security and {} not in operation.security
    assert (statuses["nobody"] == 401) == bool(needs_token)


@pytest.mark.parametrize("operation", OF_A_GAME, ids=lambda operation: operation.id)
def test_to_outsiders_a_private_game_is_like_no_game(api, receiver, operation):
    scene = Scene(api, receiver.origin, operation.rule, "private")
    outsiders = map(scene.token, ["nobody", "wrong", "other game", "stranger"])
    for token in [*outsiders, scene.table.invite]:
        answer = send(api, operation, scene.path, token, scene.body)
        assert answer[0] == 404
        assert answer == send(api, operation, scene.path | {"id": "0" * 24}, token, scene.body)
    insider = scene.token(operation.rule.insider)
    assert send(api, operation, scene.path, insider, scene.body)[0] == operation.status


def test_a_token_must_come_as_a_bearer(api):
    table = api.create(PLAYER)
    refused = table.get(headers={"Authorization": table.tokens[0]})
    problem(refused, 401, "unauthenticated")
    assert refused.headers["www-authenticate"] == "Bearer"
    assert table.view(headers={"Authorization": f"bearer {table.tokens[0]}"})["you"] == 0


def test_an_api_key_guards_new_games_and_players(redis):
    with processes.server(redis_url=redis.url, workers=0, api_key="old-key, new-key") as server:
        api = Api(server.url)
        guarded = {
            "/v1/games": {"seats": [PLAYER]},
            "/v1/players": {"name": "Ada"},
            "/v1/match": {},
        }
        for path, body in guarded.items():
            for headers in ({}, {"X-API-Key": "guess"}):
                problem(api.post(path, body, headers=headers), 401, "unauthenticated")
            for key in ("old-key", "new-key"):
                assert api.post(path, body, headers={"X-API-Key": key}).is_success
        assert len(ok(api.get("/v1/games"))["games"]) == 1
    assert "new-key" not in server.output
