"""Bad input gets its status and code, names the cause, and changes nothing."""

import socket

import msgspec
import pytest

from harmonies_engine import Deal
from tests.support.api import OPEN, PLAYER, ok, problem

JSON = {"Content-Type": "application/json"}
DEAL = msgspec.json.decode(msgspec.json.encode(Deal.from_seed(0)))
PLACE = {"type": "place_token", "color": "blue", "cell": "c3"}


def first_error(answer):
    error = problem(answer, 422, "invalid_request")["errors"][0]
    return error["pointer"], error["detail"]


@pytest.mark.parametrize(
    ("body", "pointer", "says"),
    [
        ({"moves": [PLACE | {"color": "grey"}]}, "/moves/0/color", '"gray"'),
        ({"moves": [PLACE, PLACE | {"cell": "C3"}]}, "/moves/1/cell", '"c3"'),
        ({"moves": [PLACE | {"type": "placeToken"}]}, "/moves/0/type", '"place_token"'),
        ({"moves": [PLACE | {"colour": "red"}]}, "/moves/0/colour", '"color"'),
        ({"moves": [{"color": "red"}]}, "/moves/0/type", "end_turn"),
        ({"moves": [{"type": ["end_turn"]}]}, "/moves/0/type", "an array"),
        ({"moves": [{"type": "take_card", "card": "Arctic Fox"}]}, "/moves/0/card", "arctic_fox"),
        ({"moves": [{"type": "take_tokens", "space": "1"}]}, "/moves/0/space", "whole number"),
        ({"moves": [{"type": "take_tokens", "space": True}]}, "/moves/0/space", "whole number"),
        ({"moves": [{"type": "take_tokens", "space": 5}]}, "/moves/0/space", "at most 4"),
        ({"moves": [PLACE], "expectedVersion": 2}, "/expectedVersion", '"expected_version"'),
        ({"moves": []}, "/moves", "at least 1"),
        ({"moves": [PLACE] * 65}, "/moves", "at most 64"),
        ({}, "/moves", "required"),
        ([PLACE], "", "an object"),
    ],
)
def test_bad_moves(api, body, pointer, says):
    table = api.create(PLAYER)
    before = table.view(0)
    found, detail = first_error(table.post("/moves", body, 0))
    assert found == pointer and says in detail
    assert table.view(0) == before


@pytest.mark.parametrize(
    ("fields", "pointer", "says"),
    [
        ({"seats": []}, "/seats", "at least 1"),
        ({"seats": [PLAYER] * 5}, "/seats", "at most 4"),
        ({"seats": [{"kind": "bot", "level": "Medium"}]}, "/seats/0/level", '"medium"'),
        ({"seats": [OPEN | {"name": "Ada"}]}, "/seats/0/name", "Unknown field"),
        ({"seats": [PLAYER | {"name": "x" * 41}]}, "/seats/0/name", "at most 40"),
        ({"side": "a"}, "/side", '"A"'),
        ({"spirits": "true"}, "/spirits", "true or false"),
        ({"seed": 2**64}, "/seed", "at most"),
        ({"seed": 1, "deal": DEAL}, "/seed", "not both"),
        ({"deal": DEAL | {"bag": ["red"] * 120}}, "/deal/bag", "red 120 times instead of 15"),
        ({"deal": DEAL | {"spirits": []}}, "/deal/spirits", "at least 10"),
        ({"moves": [PLACE]}, "/moves", "fixed deal"),
        ({"turn_seconds": 0}, "/turn_seconds", "at least 1"),
        ({"format": 2}, "/format", "Allowed: 1"),
        ({"resignations": [{"seat": 2, "after_moves": 0}]}, "/resignations/0", "Seat 2"),
    ],
)
def test_bad_games(api, fields, pointer, says):
    found, detail = first_error(api.post("/v1/games", {"seats": [PLAYER]} | fields))
    assert found == pointer and says in detail


@pytest.mark.parametrize(
    ("body", "pointer", "says"),
    [
        ({"board": {"z9": ["blue"]}}, "/board/z9", "Unknown"),
        ({"board": {"a/~": ["blue"]}}, "/board/a~1~0", "Unknown"),
        ({"board": {"g1": ["blue"]}}, "/board/g1", "Side A has no cell g1"),
        ({"board": {"a1": ["green", "brown"]}}, "/board/a1", "Did you mean brown, green"),
        ({"board": {"a1": ["gray"] * 4}}, "/board/a1", "No cell can hold"),
        ({"board": {"a1": ["gray", "grey"]}}, "/board/a1/1", '"gray"'),
        ({"cards": [{"id": "bee", "placed": 3}]}, "/cards/0/placed", "0 to 2 cubes"),
        ({"cards": [{"id": "bee", "placed": 1}] * 2}, "/cards/1/id", "twice"),
        ({"cards": [{"id": s, "placed": 1} for s in ("owl", "cat")]}, "/cards/1/id", "second"),
    ],
)
def test_impossible_boards(api, body, pointer, says):
    found, detail = first_error(api.post("/v1/score", {"board": {}} | body))
    assert found == pointer and says in detail


@pytest.mark.parametrize(
    ("query", "pointer"),
    [
        ({"wait": 61}, "/wait"),
        ({"wait": "nan"}, "/wait"),
        ({"after": -1}, "/after"),
        ({"until": "my-turn"}, "/until"),
        ({"legalMoves": "true"}, "/legalMoves"),
    ],
)
def test_bad_queries(api, query, pointer):
    assert first_error(api.create(PLAYER).get(**query))[0] == pointer


@pytest.mark.parametrize(
    "body",
    [b"{", b"seats=1", b'{"seats": "\xff"}', b'{"side": 1, ', b"[" * 100_000, b'{"a":' * 20_000],
    ids=["cut", "form", "not UTF-8", "wrong and cut", "deep array", "deep object"],
)
def test_what_is_not_json(api, body):
    problem(api.http.post("/v1/games", content=body, headers=JSON), 400, "malformed_request")


def test_brackets_in_a_name_are_not_nesting(api):
    name = '\\"' + "[" * 30
    assert api.create(PLAYER | {"name": name}).view()["seats"][0]["name"] == name


def test_media_types(api):
    def post(media_type):
        return api.http.post(
            "/v1/score", content='{"board":{}}', headers={"Content-Type": media_type}
        )

    problem(post("text/plain"), 415, "unsupported_media_type")
    ok(post("Application/JSON; charset=utf-8"))


def test_the_frameworks_errors_are_problems_too(api):
    problem(api.get("/v2/games"), 404, "not_found")
    assert "games" in ok(api.get("/v1//games/"))
    for game_id in ("0" * 24, "nope", "%7B0%7D:x", "%00", "é"):
        problem(api.get(f"/v1/games/{game_id}"), 404, "not_found")
    problem(api.get("/v2/games", headers={"Host": "a b"}), 400, "malformed_request")
    problem(api.http.request("NONSENSE", "/v1/games"), 400, "malformed_request")
    refusals = [api.http.request(method, "/v1/games") for method in ("PUT", "PROPFIND")]
    for refused in refusals:
        problem(refused, 405, "method_not_allowed")
    for answer in (*refusals, api.http.options("/v1/games")):
        assert answer.headers["allow"] == "GET, HEAD, POST, OPTIONS"


def test_headers_that_never_end_are_cut_off(api):
    with socket.create_connection((api.http.base_url.host, api.http.base_url.port), 60) as raw:
        raw.sendall(b"GET /healthz HTTP/1.1\r\nX-Padding: ".ljust(64 * 1024 + 1, b"x"))
        answer = raw.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 400") and b"headers exceed 65536 bytes" in answer
