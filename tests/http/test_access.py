"""Every route as every kind of caller."""

import pytest

from tests.support import processes
from tests.support.api import OPEN, PLAYER, Api, ok, problem
from tests.support.every_route import OPERATIONS, send

OK = "the status that the operation declares"
CALLERS = ["nobody", "wrong", "other game", "stranger", "host", "other seat", "seat", "player"]
ANYONE = [OK] * 8
WATCHERS = [OK, 401, 401, OK, OK, OK, OK, OK]
PLAYERS_OR_NOBODY = [OK, 401, 401, OK, 401, 401, 401, OK]
SEATS = [401, 401, 401, 403, 403, OK, OK, OK]
SEAT_TO_MOVE = [401, 401, 401, 403, 403, 409, OK, OK]
EXPECTED = {
    "create_game": PLAYERS_OR_NOBODY,
    "list_games": PLAYERS_OR_NOBODY,
    "match": PLAYERS_OR_NOBODY,
    "list_my_games": [401, *PLAYERS_OR_NOBODY[1:]],
    "join_game": [403, 401, 401, 403, OK, OK, OK, OK],
    "delete_game": [401, 401, 401, 403, OK, 403, 403, 403],
    "get_hint": [401, 401, 401, 403, 403, 404, OK, OK],
    **dict.fromkeys(["rematch", "resign"], SEATS),
    **dict.fromkeys(["make_moves", "preview_moves", "undo_moves", "request_hint"], SEAT_TO_MOVE),
    **dict.fromkeys(["get_game", "get_legal_moves", "list_events", "stream_game"], WATCHERS),
    **dict.fromkeys(["get_score", "get_board_svg", "get_record"], WATCHERS),
    **dict.fromkeys(["create_player", "get_catalog", "score_board"], ANYONE),
    **dict.fromkeys(["get_health", "get_readiness", "get_metrics"], ANYONE),
}


def scene(api, operation, visibility):
    """A game in which the operation can succeed, and a token for each kind of caller."""
    player = api.player()
    waiting = operation.id in ("join_game", "delete_game")
    seats = [PLAYER, PLAYER, OPEN] if waiting else [PLAYER, PLAYER]
    table = api.create(*seats, token=player, visibility=visibility, hints=True, seed=1)
    if not waiting:
        ok(table.move(0, {"type": "take_card", "card": table.view(0)["row"][0]}))
    if operation.id == "get_hint":
        ok(table.post("/hints", {"level": "easy"}, 0), 202)
    if operation.id in ("rematch", "get_record"):
        ok(table.post("/resign", None, 0))
        table.await_status("finished", 0)
    elsewhere = api.create(PLAYER).tokens[0]
    tokens = [None, "player_x", elsewhere, api.player(), table.host, *table.tokens[1::-1], player]
    return table, tokens


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.id)
def test_who_may_do_what(api, operation):
    statuses = {}
    for index, caller in enumerate(CALLERS):
        table, tokens = scene(api, operation, "unlisted")
        status, _, _ = send(api, operation, table.id, tokens[index])
        statuses[caller] = OK if status == operation.status else status
    assert statuses == dict(zip(CALLERS, EXPECTED[operation.id], strict=True))
    needs_token = operation.security and {} not in operation.security
    assert (statuses["nobody"] == 401) == bool(needs_token)


@pytest.mark.parametrize(
    "operation", [op for op in OPERATIONS if "{id}" in op.path], ids=lambda operation: operation.id
)
def test_to_outsiders_a_private_game_is_like_no_game(api, operation):
    table, tokens = scene(api, operation, "private")
    for token in [*tokens[:4], table.invite]:
        answer = send(api, operation, table.id, token)
        assert answer[0] == 404
        assert answer == send(api, operation, "0" * 24, token)
    insider = tokens[4 if operation.id == "delete_game" else 6]
    assert send(api, operation, table.id, insider)[0] == operation.status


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
