"""Every route as every kind of caller."""

import pytest

from tests.support import processes
from tests.support.api import OPEN, PLAYER, Api, ok, problem
from tests.support.every_route import OF_A_GAME, OPERATIONS, send
from tests.support.players import Person

OK = "the status that the operation declares"
CALLERS = ["nobody", "wrong", "other game", "stranger", "host", "other seat", "seat", "player"]
ANYONE = [OK] * 8
WATCHERS = [OK, 401, 401, OK, OK, OK, OK, OK]
PLAYERS_OR_NOBODY = [OK, 401, 401, OK, 401, 401, 401, OK]
PLAYERS = [401, *PLAYERS_OR_NOBODY[1:]]
SEATS = [401, 401, 401, 403, 403, OK, OK, OK]
SEAT_TO_MOVE = [401, 401, 401, 403, 403, 409, OK, OK]
EXPECTED = {
    "create_game": PLAYERS_OR_NOBODY,
    "list_games": PLAYERS_OR_NOBODY,
    "match": PLAYERS_OR_NOBODY,
    "list_history": PLAYERS_OR_NOBODY,
    **dict.fromkeys(["list_my_games", "list_my_events", "list_my_history"], PLAYERS),
    **dict.fromkeys(["get_me", "update_me", "delete_me", "create_code", "list_tokens"], PLAYERS),
    **dict.fromkeys(["list_blocks", "block_player", "unblock_player"], PLAYERS),
    **dict.fromkeys(["create_webhook", "list_webhooks"], PLAYERS),
    **dict.fromkeys(["revoke_token", "delete_webhook"], (401, 401, 401, 404, 401, 401, 401, OK)),
    **dict.fromkeys(["get_player", "create_token", "list_records"], ANYONE),
    **dict.fromkeys(["get_leaderboard", "list_bots"], ANYONE),
    **dict.fromkeys(["join_game", "preview_join"], (403, 401, 401, 403, OK, OK, OK, OK)),
    **dict.fromkeys(["delete_game", "fill_seat"], (401, 401, 401, 403, OK, 403, 403, OK)),
    "get_hint": [401, 401, 401, 403, 403, 404, OK, OK],
    **dict.fromkeys(["rematch", "resign", "leave_game"], SEATS),
    **dict.fromkeys(["make_moves", "preview_moves", "undo_moves", "request_hint"], SEAT_TO_MOVE),
    **dict.fromkeys(["get_game", "get_legal_moves", "list_events", "stream_game"], WATCHERS),
    **dict.fromkeys(["get_score", "get_board_svg", "get_record"], WATCHERS),
    **dict.fromkeys(["list_frames", "get_habitats", "request_review", "get_review"], WATCHERS),
    **dict.fromkeys(["create_player", "get_catalog", "score_board", "score_table"], ANYONE),
    **dict.fromkeys(["get_health", "get_readiness", "get_metrics"], ANYONE),
}


@pytest.fixture
def site(api, receiver):
    return api, {"url": receiver.origin}


def scene(site, operation, visibility):
    """The id and body with which the operation can succeed, a game, and each caller's token."""
    api, webhook = site
    player = Person(api)
    waiting = operation.id in ("join_game", "delete_game", "leave_game", "fill_seat")
    seats = [PLAYER, PLAYER, OPEN] if waiting else [PLAYER, PLAYER]
    table = api.create(*seats, token=player.token, visibility=visibility, hints=True, seed=1)
    if not waiting:
        ok(table.move(0, {"type": "take_card", "card": table.view(0)["row"][0]}))
    subject, body = table.id, None
    match operation.id:
        case "get_hint":
            ok(table.post("/hints", {"level": "easy"}, 0), 202)
        case "rematch" | "get_record" | "request_review" | "get_review":
            ok(table.post("/resign", None, 0))
            table.await_status("finished", 0)
            if operation.id == "get_review":
                ok(table.post("/review", None, 0), 202)
        case "get_player" | "list_history" | "block_player" | "unblock_player":
            subject = Person(api).id
        case "revoke_token":
            subject = player.token_id()
        case "delete_webhook":
            subject = ok(player.post("/webhooks", webhook), 201)["id"]
        case "create_webhook":
            body = webhook
        case "create_token":
            body = {"code": player.code()}
    elsewhere = api.create(PLAYER).tokens[0]
    tokens = [
        None,
        "player_x",
        elsewhere,
        api.player(),
        table.host,
        *table.tokens[1::-1],
        player.token,
    ]
    return subject, body, table, tokens


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.id)
def test_who_may_do_what(site, operation):
    statuses = {}
    for index, caller in enumerate(CALLERS):
        subject, body, _, tokens = scene(site, operation, "unlisted")
        status, _, _ = send(site[0], operation, subject, tokens[index], body)
        statuses[caller] = OK if status == operation.status else status
    assert statuses == dict(zip(CALLERS, EXPECTED[operation.id], strict=True))
    needs_token = operation.security and {} not in operation.security
    assert (statuses["nobody"] == 401) == bool(needs_token)


@pytest.mark.parametrize("operation", OF_A_GAME, ids=lambda operation: operation.id)
def test_to_outsiders_a_private_game_is_like_no_game(site, operation):
    api, (_, _, table, tokens) = site[0], scene(site, operation, "private")
    for token in [*tokens[:4], table.invite]:
        answer = send(api, operation, table.id, token)
        assert answer[0] == 404
        assert answer == send(api, operation, "0" * 24, token)
    insider = tokens[4 if operation.id in ("delete_game", "fill_seat") else 6]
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
