"""Profiles, devices, codes and blocks."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from harmonies_service.accounts.principal import Principal
from harmonies_service.features.players import creating, devices
from harmonies_service.features.players.schemas import NewPlayer
from harmonies_service.refusal import Refusal
from tests.support import processes
from tests.support.api import OPEN, PLAYER, Api, new_key, ok, problem
from tests.support.players import Person
from tests.support.processes import eventually
from tests.support.racing import race

TAKE = {"type": "take_tokens", "space": 0}


@pytest.fixture(scope="module")
def small():
    limits = {"max_tokens": 3, "max_blocks": 1, "max_challenges": 2, "rate_wrong_codes": 3}
    with (
        processes.redis_server() as redis,
        processes.server(
            redis_url=redis.url, workers=0, presence_seconds=2, log_level="debug", **limits
        ) as server,
    ):
        yield Api(server.url), redis.client, server


def test_a_profile_tells_namesakes_and_programs_apart(api):
    ada, other = Person(api), Person(api, bot=True)
    profile = ok(ada.get())
    assert (
        profile
        == ok(api.get(f"/v1/players/{ada.id}"))
        == {
            "id": ada.id,
            "name": "Ada",
            "bot": False,
            "built_in": False,
            "rank": None,
            "challenges": "anyone",
            "online": True,
            "rating": {
                "value": 1500,
                "deviation": 350,
                "games": 0,
                "provisional": True,
                "games_to_list": 10,
            },
            "stats": {
                "games": 0,
                "wins": 0,
                "best_score": None,
                "mean_score": None,
                "best_suns": None,
            },
        }
    )
    table = api.create(PLAYER, other.seat, PLAYER, {"kind": "bot"}, token=ada.token)
    expected = [(ada.id, False), (other.id, True), (None, False), (None, True)]
    for seats in (table.view()["seats"], ok(ada.get("/games"))["games"][0]["seats"]):
        assert [(seat["player_id"], seat["bot"]) for seat in seats] == expected
    problem(api.get(f"/v1/players/{'0' * 24}"), 404, "not_found")


def test_a_new_name_is_for_new_seats_on_every_device(api):
    ada = Person(api)
    tablet, before = ada.device(), api.create(PLAYER, token=ada.token)
    assert ok(ada.send("PATCH", body={"name": "Countess"}))["name"] == "Countess"
    after = api.create(PLAYER, token=tablet.token)
    assert [table.view()["seats"][0]["name"] for table in (before, after)] == ["Ada", "Countess"]
    for body in ({"name": " "}, {"name": "x" * 41}, {"name": "A", "bot": True}):
        problem(ada.send("PATCH", body=body), 422, "invalid_request")


def test_a_link_code_is_forgiving_and_works_once(api, replica):
    ada = Person(api)
    table, made = (
        api.create(PLAYER, token=ada.token, visibility="private"),
        ok(ada.post("/codes", {"kind": "link"}), 201),
    )
    assert 590 < datetime.fromisoformat(made["expires_at"]).timestamp() - time.time() <= 600
    assert len(made["code"]) <= 12
    typed = " ".join(made["code"].lower().replace("-", "").replace("0", "o").replace("1", "l"))
    answers = race(
        6, lambda n: (api, replica)[n % 2].post("/v1/tokens", {"code": typed, "label": "Tablet"})
    )
    (won,) = (answer.json() for answer in answers if answer.status_code == 201)
    assert sorted(answer.status_code for answer in answers) == [201] + [401] * 5
    assert (won["id"], won["name"]) == (ada.id, "Ada") and won["token"] != ada.token
    assert ok(api.post(f"{table.path}/moves", {"moves": [TAKE]}, won["token"]))["you"] == 0
    listed = ok(ada.get("/tokens"))["tokens"]
    assert [(token["label"], token["current"]) for token in listed] == [
        (None, True),
        ("Tablet", False),
    ]


def test_a_link_code_lasts_ten_minutes(inside):
    context, run = inside
    key = bytes.fromhex(run(creating.create_player(context, Principal(), NewPlayer("Ada"))).id)
    codes = [run(devices.make_code(context, None, key, "link")).code for _ in range(2)]
    context.clock.set(context.clock.now() + 590_000)
    assert run(devices.redeem(context, codes[0], None)).name == "Ada"
    context.clock.set(context.clock.now() + 10_000)
    with pytest.raises(Refusal, match="expired"):
        run(devices.redeem(context, codes[1], None))


def test_a_recovery_code_lasts_until_the_next(api):
    ada = Person(api)
    first = ok(ada.post("/codes", {"kind": "recovery"}), 201)
    assert first["expires_at"] is None and len(first["code"]) >= 30
    assert ada.send("DELETE", f"/tokens/{ada.token_id()}").status_code == 204
    for _ in range(2):
        again = Person(api, made=ok(api.post("/v1/tokens", {"code": first["code"]}), 201))
    second = again.code("recovery")
    problem(api.post("/v1/tokens", {"code": first["code"]}), 401, "unauthenticated")
    assert ok(api.post("/v1/tokens", {"code": second}), 201)["id"] == ada.id


def test_revoking_stops_a_token_and_all_that_was_issued_to_it(api, replica):
    phone = Person(api)
    tablet, code = phone.device(), phone.code()
    table = api.create(PLAYER, PLAYER, token=phone.token, visibility="private").via(replica)
    kept = api.create(PLAYER, token=tablet.token, visibility="private")
    ok(table.move(0, TAKE, key=(key := new_key())))
    with (
        table.stream(access_token=phone.token) as by_player,
        table.stream(0) as by_seat,
        table.stream(access_token=table.host) as by_host,
        ThreadPoolExecutor() as pool,
    ):
        held = pool.submit(
            replica.get, "/v1/me/games", phone.token, my_turn=True, wait=60, status="finished"
        )
        streams = [by_player, by_seat, by_host]
        assert [next(stream)["event"] for stream in streams] == ["game"] * 3
        assert tablet.send("DELETE", f"/tokens/{phone.token_id()}").status_code == 204
        problem(replica.get("/v1/me", phone.token), 401, "unauthenticated")
        problem(replica.get(table.path, phone.token), 404, "not_found")
        problem(held.result(), 401, "unauthenticated")
        for stream in streams:
            assert [message["data"]["code"] for message in stream] == ["unauthenticated"]
    for token in (table.tokens[0], table.tokens[1], table.host):
        eventually(lambda token=token: replica.get(table.path, token).status_code == 404, 5)
    problem(table.move(0, TAKE, key=key), 404, "not_found")
    problem(api.post("/v1/tokens", {"code": code}), 401, "unauthenticated")
    assert ok(api.get(table.path, tablet.token))["your_turn"] and kept.view(0)
    problem(tablet.send("DELETE", f"/tokens/{Person(api).token_id()}"), 404, "not_found")


def test_blocked_players_cannot_challenge_and_are_not_matched(small):
    api = small[0]
    ada, troll, bo = (Person(api, name) for name in ("Ada", "Troll", "Bo"))
    for _ in range(2):
        assert ada.send("PUT", f"/blocks/{troll.id}").status_code == 204
    assert ok(ada.get("/blocks")) == {"blocks": [{"id": troll.id, "name": "Troll"}]}
    problem(ada.send("PUT", f"/blocks/{bo.id}"), 409, "limit_reached")
    problem(bo.send("PUT", f"/blocks/{bo.id}"), 422, "invalid_request")
    problem(api.post("/v1/games", {"seats": [PLAYER, ada.seat]}, troll.token), 403, "forbidden")
    for side, order in (("A", (ada, troll, bo)), ("B", (troll, ada, bo))):
        first, second, third = (
            ok(api.post("/v1/match", {"side": side}, who.token))["game"] for who in order
        )
        assert second["id"] != first["id"] == third["id"]
    assert ada.send("DELETE", f"/blocks/{troll.id}").status_code == 204
    assert troll.challenge(ada).id in ada.games()


def test_tokens_and_challenges_are_limited(small):
    api = small[0]
    ada, bo = Person(api), Person(api)
    recovery = ada.code("recovery")
    second, _ = ada.device(), ada.device()
    problem(api.post("/v1/tokens", {"code": ada.code()}), 409, "limit_reached")
    ok(api.post("/v1/tokens", {"code": recovery}), 201)
    problem(ada.get(), 401, "unauthenticated")

    body, key = {"seats": [PLAYER, bo.seat]}, new_key()
    first = second.challenge(bo)
    made = ok(api.post("/v1/games", body, second.token, key), 201)
    problem(api.post("/v1/games", body, second.token), 409, "limit_reached")
    assert ok(api.post("/v1/games", body, second.token, key), 201) == made
    api.create(PLAYER, OPEN, token=second.token)
    ok(api.post(f"{first.path}/join", None, bo.token))
    second.challenge(bo)


def test_online_follows_requests_and_held_waits(small):
    api = small[0]
    ada = Person(api)

    def online():
        return ok(api.get(f"/v1/players/{ada.id}"))["online"]

    assert online()
    eventually(lambda: not online())
    with ThreadPoolExecutor() as pool:
        held = pool.submit(ada.get, "/events", wait=4)
        eventually(online)
        while not held.done():
            assert online()
            time.sleep(0.2)
    eventually(lambda: not online())


def test_codes_and_tokens_reach_neither_redis_nor_the_log_and_guessing_is_limited(small):
    api, client, server = small
    ada = Person(api)
    codes = [
        ok(ada.post("/codes", {"kind": kind}, key=new_key()), 201)["code"]
        for kind in ("link", "recovery")
    ]
    tokens = [
        ada.token,
        ok(api.post("/v1/tokens", {"code": codes[1]}, key=new_key()), 201)["token"],
    ]
    client.config_set("rdbcompression", "no")
    stored = b"".join(
        key + client.dump(key) for key in client.scan_iter() if client.ttl(key) not in range(3)
    )
    eventually(lambda: time.time() % 60 < 55)
    guesses = [api.post("/v1/tokens", {"code": f"AAAAA-AAAA{n}"}).status_code for n in range(4)]
    assert guesses == [401, 401, 401, 429]
    problem(api.post("/v1/tokens", {"code": codes[0]}), 429, "rate_limited")
    server.await_output('"route":"create_token","status":429')
    for secret in (*codes, *(code.replace("-", "") for code in codes), *tokens):
        assert secret.encode() not in stored and secret not in server.output


def test_the_first_device_can_have_a_label_which_is_held_to_the_rules_of_names(api):
    (token,) = ok(Person(api, label="Phone").get("/tokens"))["tokens"]
    assert token["label"] == "Phone"
    refusal = ok(api.post("/v1/players", {"name": "Ada", "label": "\x92"}), 422)
    assert refusal["errors"][0]["pointer"] == "/label"
