"""Limits on size, open waits and rates."""

import time
from contextlib import ExitStack

import httpx
import pytest

from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok, problem
from tests.support.racing import race

JSON = {"Content-Type": "application/json"}
LIMITS = {
    "max_body_bytes": 2000,
    "max_nesting": 4,
    "max_batch_moves": 2,
    "max_name_length": 3,
    "max_waits": 3,
    "max_waits_per_address": 2,
    "rate_requests": 40,
    "rate_games": 5,
    "rate_bot_games": 2,
    "rate_players": 3,
    "rate_seat_hints": 2,
    "rate_hints": 3,
}


@pytest.fixture(scope="module")
def strict():
    """Two replicas with low limits. Only the first trusts loopback as a proxy."""
    with processes.redis_server() as redis:
        settings = LIMITS | {"redis_url": redis.url, "workers": 0}
        with (
            processes.server(trusted_proxies="127.0.0.0/8, 192.0.2.0/24", **settings) as proxied,
            processes.server(**settings) as direct,
        ):
            yield proxied.url, direct.url


def client(url, forwarded_for):
    """Limits count by the minute, so this also waits for one with time to spare."""
    processes.eventually(lambda: time.time() % 60 < 54)
    api = Api(url)
    api.http.headers["X-Forwarded-For"] = forwarded_for
    return api


def refused(answer):
    assert 1 <= int(answer.headers["retry-after"]) <= 60
    return problem(answer, 429, "rate_limited")["detail"]


def test_sizes(strict):
    api = client(strict[0], "203.0.113.1")
    fitting = b'{"board": {}}'.ljust(2000)
    ok(api.http.post("/v1/score", content=fitting, headers=JSON))
    for content in (fitting + b" ", iter([fitting, b" "])):
        problem(api.http.post("/v1/score", content=content, headers=JSON), 413, "too_large")
    problem(api.post("/v1/score", {"board": {"a1": [[[]]]}}), 400, "malformed_request")
    problem(api.post("/v1/players", {"name": "Abcd"}), 422, "invalid_request")
    table = api.create(PLAYER | {"name": "Abc"})
    problem(table.move(0, *[{"type": "end_turn"}] * 3), 422, "invalid_request")
    assert ok(api.get("/v1/catalog"))["limits"]["max_batch_moves"] == 2


def test_open_streams_and_waits(strict):
    table = client(strict[0], "203.0.113.2").create(PLAYER)
    elsewhere = table.via(client(strict[0], "203.0.113.3"))
    with ExitStack() as stack:
        streams = [stack.enter_context(route.stream()) for route in (table, table, elsewhere)]
        assert [next(stream)["event"] for stream in streams] == ["game"] * 3
        assert "streams" in refused(table.get("/stream"))
        assert "streams" in refused(table.get(wait=1))
        problem(elsewhere.get("/stream"), 503, "unavailable")
        ok(table.get())
    processes.eventually(lambda: table.get(wait=0.01).is_success)


def test_a_wait_that_its_client_gave_up_frees_its_place(strict):
    table = client(strict[0], "203.0.113.6").create(PLAYER)
    for _ in range(3):
        with pytest.raises(httpx.ReadTimeout):
            table.api.http.get(table.path, params={"wait": 60}, timeout=0.3)


def test_costly_requests_have_tighter_rates(strict):
    api = client(strict[0], "203.0.113.4")
    tables = [api.create(PLAYER, hints=True) for _ in range(2)]
    for table in (tables[0], tables[0], tables[1]):
        ok(table.post("/hints", None, 0), 202)
    assert "one seat" in refused(tables[0].post("/hints", None, 0))
    assert "hints from one address" in refused(tables[1].post("/hints", None, 0))
    api.create(EASY, EASY)
    api.create(EASY)
    assert "bots alone" in refused(api.post("/v1/games", {"seats": [EASY]}))
    assert "new games" in refused(api.post("/v1/games", {"seats": [PLAYER]}))
    for _ in range(3):
        api.player()
    assert "new players" in refused(api.post("/v1/players", {"name": "Ada"}))
    ok(tables[0].get())


def test_only_a_trusted_proxys_word_counts(strict):
    chain = "198.51.100.{}, 2001:db8::{}, 192.0.2.9"
    answers = [
        client(strict[0], chain.format(n, n)).post("/v1/players", {"name": "A"}) for n in range(4)
    ]
    assert [answer.status_code for answer in answers] == [201, 201, 201, 429]
    assert client(strict[0], "2001:db8:1::1").player()


def test_replicas_share_a_rate_and_probes_are_exempt(strict):
    # The second replica ignores the header, so both count these requests for 127.0.0.1.
    first, second = client(strict[0], "127.0.0.1"), client(strict[1], "203.0.113.5")
    for _ in range(40):
        ok(first.get("/v1/games"))
    passed = 0
    while (answer := second.get("/v1/games")).is_success:
        passed += 1
        time.sleep(0.1)
    assert passed < 40 and "requests" in refused(answer)
    ok(second.get("/healthz"))
    ok(second.get("/readyz"))


def test_the_defaults_let_a_classroom_play_flat_out(quiet_api):
    api = quiet_api
    games = race(30, lambda n: api.create(PLAYER, token=api.player()).play_out(n))
    assert {game["status"] for game in games} == {"scoring"}
