"""A retry gets the first answer again and changes nothing."""

import random

import pytest

from tests.support.access import Scene
from tests.support.api import OPEN, PLAYER, Table, new_key, ok, problem
from tests.support.every_route import OPERATIONS, RULES
from tests.support.players import Person
from tests.support.racing import race

TAKE = {"moves": [{"type": "take_tokens", "space": 0}]}
NEED_NO_KEY = {name for name, rule in RULES.items() if not rule.needs_key}
CHANGING = [op for op in OPERATIONS if op.method == "POST" and op.id not in NEED_NO_KEY]


def request_for(api, origin, operation):
    """A path, body and token with which the operation succeeds."""
    table = api.create(PLAYER, hints=True)
    if operation.id == "undo_moves":
        ok(table.post("/moves", TAKE, 0))
    if operation.id == "rematch":
        ok(table.post("/resign", None, 0))
    waiting, ada = api.create(PLAYER, OPEN, OPEN), Person(api)
    special = {
        "create_game": ("/v1/games", {"seats": [PLAYER, OPEN]}, None),
        "create_player": ("/v1/players", {"name": "Ada"}, None),
        "create_code": ("/v1/me/codes", {"kind": "recovery"}, ada.token),
        "create_token": ("/v1/tokens", {"code": ada.code()}, None),
        "create_webhook": ("/v1/me/webhooks", {"url": origin}, ada.token),
        "leave_game": (f"{waiting.path}/leave", None, waiting.tokens[0]),
        "match": ("/v1/match", {"players": 4, "side": "B"}, None),
        "join_game": (f"{waiting.path}/join", {"invite": waiting.invite}, None),
        "make_moves": (f"{table.path}/moves", TAKE, table.tokens[0]),
        "undo_moves": (f"{table.path}/undo", None, table.tokens[0]),
        "resign": (f"{table.path}/resign", None, table.tokens[0]),
        "rematch": (f"{table.path}/rematch", None, table.tokens[0]),
        "request_hint": (f"{table.path}/hints", {"level": "easy"}, table.tokens[0]),
    }
    if operation.id in special:
        return special[operation.id]
    scene = Scene(api, origin, operation.rule)
    return operation.url(**scene.path), scene.body, scene.token(operation.rule.insider)


@pytest.mark.parametrize("operation", CHANGING, ids=lambda operation: operation.id)
def test_racing_and_later_retries_get_the_first_answer(api, replica, receiver, operation):
    request, key = request_for(api, receiver.origin, operation), new_key()
    answers = race(8, lambda n: (api, replica)[n % 2].post(*request, key=key))
    answers.append(replica.post(*request, key=key))
    assert answers[0].is_success, answers[0].text
    assert len({(a.status_code, a.content, a.headers.get("location")) for a in answers}) == 1
    replayed = sorted(answer.headers.get("idempotency-replayed", "") for answer in answers)
    assert replayed == [""] + ["true"] * 8


def test_a_retry_gets_the_old_answer_after_the_game_moved_on(api):
    table, key = api.create(PLAYER, PLAYER), new_key()
    first = ok(table.post("/moves", TAKE, 0, key=key))
    later = table.play_turn(0)
    assert ok(table.post("/moves", TAKE, 0, key=key)) == first
    assert table.view()["version"] == later["version"]


def test_a_key_with_another_request_is_refused(api):
    table, key = api.create(PLAYER), new_key()
    ok(table.post("/moves", TAKE, 0, key=key))
    other = {"moves": [{"type": "take_tokens", "space": 1}]}
    problem(table.post("/moves", other, 0, key=key), 422, "idempotency_key_reused")
    problem(table.post("/resign", None, 0, key=key), 422, "idempotency_key_reused")
    ok(api.post("/v1/games", {"seats": [PLAYER]}, key=key), 201)
    problem(api.post("/v1/games", {"seats": [OPEN]}, key=key), 422, "idempotency_key_reused")
    problem(api.post("/v1/match", key=key), 422, "idempotency_key_reused")


def test_a_refused_request_does_not_use_up_its_key(api):
    table, key = api.create(PLAYER, PLAYER), new_key()
    problem(table.post("/moves", TAKE, 1, key=key), 409, "not_your_turn")
    table.play_turn(0)
    assert "idempotency-replayed" not in table.post("/moves", TAKE, 1, key=key).headers


def test_keys_belong_to_their_caller_and_must_be_long(api):
    body, key = {"seats": [PLAYER]}, new_key()
    tokens = [
        ok(api.post("/v1/games", body, who, key), 201)["tokens"][0] for who in (None, api.player())
    ]
    assert tokens[0] != tokens[1]
    refused = problem(api.post("/v1/games", body, key="x" * 19), 422, "invalid_request")
    assert "20 to 255" in refused["detail"]


def test_redis_holds_no_secret_and_keeps_a_receipt_for_a_day(api, shared_redis):
    client, key = shared_redis.client, new_key()
    before = set(client.keys("*:receipt:*"))
    player = api.player()
    created = ok(api.post("/v1/games", {"seats": [PLAYER, OPEN]}, player, key), 201)
    (receipt,) = set(client.keys("*:receipt:*")) - before
    assert 86_000 < client.ttl(receipt) <= 86_400
    names = [receipt, *client.keys(f"*:game:{created['game']['id']}"), *client.keys("*:player:*")]
    stored = b"".join([*client.keys(), *client.mget(names)])
    for secret in (key, player, created["tokens"][0], created["host_token"], created["invite"]):
        assert secret.encode() not in stored


def test_every_old_answer_is_given_again_whatever_came_after(api):
    seats = [PLAYER | {"name": "Ada"}, OPEN, OPEN]
    sent = []

    def send(path, body=None, token=None):
        request = (path, body, token, new_key())
        sent.append((request, answer := api.post(*request, legal_moves=True)))
        assert answer.is_success, answer.text
        return answer.json()

    table = Table(api, send("/v1/games", {"seats": seats, "spirits": True, "turn_seconds": 600}))
    for seat in (2, 1):
        table.tokens[seat] = send(f"{table.path}/join", {"invite": table.invite, "seat": seat})[
            "token"
        ]
    game, rng = table.view(0, legal_moves=True), random.Random(1)
    for step in range(40):
        seat = game["turn"]["seat"]
        move = rng.choice(table.view(seat, legal_moves=True)["legal_moves"])
        game = send(f"{table.path}/moves", {"moves": [move]}, table.tokens[seat])
        if step % 3 == 0 and move["type"] != "end_turn":
            game = send(f"{table.path}/undo", None, table.tokens[seat])
    for seat in [seat for seat in range(3) if seat != game["turn"]["seat"]]:
        send(f"{table.path}/resign", None, table.tokens[seat])
    table.await_status("finished")
    again = send(f"{table.path}/rematch", None, table.tokens[1])
    spirit = {"moves": again["game"]["legal_moves"][:1]}
    ok(api.post(f"/v1/games/{again['game']['id']}/moves", spirit, table.tokens[1]))
    for request, first in sent:
        retry = api.post(*request, legal_moves=True)
        assert (retry.content, retry.headers["idempotency-replayed"]) == (first.content, "true")


def test_a_retry_may_spell_its_json_another_way(api):
    headers = {"Idempotency-Key": new_key(), "Content-Type": "application/json"}
    bodies = [
        '{"side":"B","seats":[{"kind":"player"}]}',
        '{ "seats": [{"kind": "player"}], "side": "B" }',
    ]
    first, second = (api.http.post("/v1/games", content=body, headers=headers) for body in bodies)
    assert ok(first, 201) == ok(second, 201)
