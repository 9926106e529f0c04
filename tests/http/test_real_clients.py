"""Requests as other languages, proxies and people send them."""

import gzip
import json
import socket
import zlib
from http.client import HTTPResponse
from pathlib import Path
from xml.etree import ElementTree

import pytest
from litestar.testing import TestClient

from harmonies_service import app
from harmonies_service.settings import BadSetting, Settings
from tests.contract.commands import run
from tests.support import processes
from tests.support.api import OPEN, PLAYER, Api, ok, problem
from tests.support.every_route import OPERATIONS
from tests.support.tools import tool

JSON = {"Content-Type": "application/json"}
SOLO = json.dumps({"seats": [PLAYER], "side": "B"}).encode()
FAMILY = "👩\u200d👩\u200d👧"


def with_curl(requests):
    curl = [tool("curl", "curl"), "-sS", "--http2", "--noproxy", "*"]
    curl += ["-H", "Content-Type: application/json"]
    return [
        run(*curl, url, "-d", body, "-H", f"Authorization: Bearer {token}")
        for url, body, token in requests
    ]


def with_java(requests):
    java = tool("javac", "openjdk").resolve().with_name("java")
    words = [word for request in requests for word in request]
    return run(java, Path(__file__).with_name("Post.java"), *words).splitlines()


@pytest.mark.parametrize("send", [with_curl, with_java])
def test_a_client_that_offers_http2_has_its_body_read(api, send):
    table, player = api.create(PLAYER, PLAYER), api.player()
    requests = [
        (f"{api.url}/v1/games", SOLO.decode(), player),
        (f"{api.url}/v1/match", '{"players": 4, "side": "B", "spirits": true}', player),
        (f"{api.url}{table.path}/resign", '{"expected_version": 999}', table.tokens[0]),
    ]
    created, matched, refused = map(json.loads, send(requests))
    assert created["game"]["options"]["side"] == "B"
    assert (len(matched["game"]["seats"]), matched["game"]["options"]["side"]) == (4, "B")
    assert refused["code"] == "stale_version"


@pytest.mark.parametrize("offer", ["h2c", "websocket", "TLS/1.2"])
def test_any_offer_is_passed_over_however_the_body_arrives(api, offer):
    head = (
        "POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
        f"Connection: keep-alive, Upgrade\r\nUpgrade: {offer}\r\n"
    ).encode()
    sized = head + b"Content-Length: %d\r\n" % len(SOLO)
    chunked = head + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(SOLO), SOLO)
    with socket.create_connection((api.http.base_url.host, api.http.base_url.port), 60) as peer:

        def answer_to(data):
            peer.sendall(data)
            answer = HTTPResponse(peer)
            answer.begin()
            return json.load(answer)["game"]["options"]["side"]

        assert answer_to(sized + b"\r\n" + SOLO) == answer_to(chunked) == "B"
        peer.sendall(sized + b"Expect: 100-continue\r\n\r\n")
        assert peer.recv(100).startswith(b"HTTP/1.1 100")
        assert answer_to(SOLO) == "B"
        peer.sendall(b"CONNECT x:1 HTTP/1.1\r\nHost: x\r\n\r\n")
        assert peer.recv(100).startswith(b"HTTP/1.1 400")


def test_a_body_that_was_announced_and_never_came_is_not_an_empty_one(redis):
    with TestClient(app.create_app(Settings(redis_url=redis.url))) as client:
        answer = client.post("/v1/match", headers=JSON | {"Content-Length": "20"})
        assert "did not arrive" in problem(answer, 400, "malformed_request")["detail"]
        ok(client.post("/v1/match"))


def test_head_answers_as_get_does_on_every_route(api):
    table = api.create(PLAYER)
    for url in (op.url(id=table.id) for op in OPERATIONS if op.method == "GET"):
        head = api.http.head(url)
        with api.http.stream("GET", url) as get:
            assert (head.status_code, head.content) == (get.status_code, b""), url
            for name in ("content-type", "etag"):
                assert head.headers.get(name) == get.headers.get(name)


def test_a_forwarded_address_may_have_a_port(redis):
    settings = {"trusted_proxies": "127.0.0.1", "rate_players": 1, "workers": 0}
    sent = ["198.51.100.7:51234", "198.51.100.8:1, 127.0.0.1:80", "[2001:db8::1]:443"]
    with processes.server(redis_url=redis.url, **settings) as server:
        for address in sent:
            headers = {"X-Forwarded-For": address}
            ok(Api(server.url).post("/v1/players", {"name": "Ada"}, headers=headers), 201)
    lines = [json.loads(line) for line in server.output.splitlines() if '"address"' in line]
    assert [line["address"] for line in lines] == ["198.51.100.7", "198.51.100.8", "2001:db8::/64"]


def test_an_api_key_need_not_be_ascii(redis):
    with processes.server(redis_url=redis.url, workers=0, api_key="ключ,clé") as server:

        def status(key):
            headers = {"X-API-Key": key}
            return Api(server.url).post("/v1/players", {"name": "Ada"}, headers=headers).status_code

        assert {status(k) for k in ("ключ".encode(), "clé".encode(), b"cl\xe9")} == {201}
        assert {status(k) for k in ("клюя".encode(), b"cl\xff", b"cle")} == {401}


def test_cors_allows_all_that_is_served_and_caches_keep_callers_apart(redis):
    origin = {"Origin": "https://table.example"}
    with processes.server(redis_url=redis.url, workers=0, cors_origins=origin["Origin"]) as server:
        api = Api(server.url)
        table = api.create(PLAYER)
        for method in {"HEAD", "PUT", "PATCH", *(op.method for op in OPERATIONS)}:
            asking = {"Access-Control-Request-Method": method}
            asking["Access-Control-Request-Headers"] = "if-match"
            allowed = api.http.options(table.path, headers=origin | asking).headers
            assert method in allowed["access-control-allow-methods"]
        for headers in (origin, {}):
            varies = table.get(headers=headers).headers["vary"].split(", ")
            assert set(varies) == {"Authorization", "Origin"}


@pytest.mark.parametrize(
    ("route", "sent", "meant"),
    [
        ("/v1/games", "staus", "status"),
        ("/v1/games", "status[]", "status"),
        ("/v1/games", "limt", "limit"),
        ("{}", "wiat", "wait"),
        ("{}", "legalMove", "legal_moves"),
        ("{}/stream", "acess_token", "access_token"),
        ("{}/seats/0/board.svg", "accessToken", "access_token"),
    ],
)
def test_a_near_miss_of_a_parameter_is_named(api, route, sent, meant):
    answer = api.get(route.format(api.create(PLAYER).path), **{sent: "1"})
    (error,) = problem(answer, 422, "invalid_request")["errors"]
    assert error["pointer"] == f"/{sent}" and f'"{meant}"' in error["detail"]


def test_other_stray_parameters_are_ignored(api):
    strays = ["_", "t", "ts", "v", "cb", "time", "nocache", "filter", "utm_source", "start", "lang"]
    path = api.create(PLAYER).path
    for route in ("/v1/games", path, f"{path}/events", f"{path}/legal-moves"):
        ok(api.get(route, **dict.fromkeys(strays, "1")))


def test_an_unknown_field_is_told_the_real_ones(api):
    answer = api.post("/v1/games", {"seats": [PLAYER], "zzz": 1})
    detail = problem(answer, 422, "invalid_request")["detail"]
    assert "turn_seconds" in detail and "catalog" not in detail


@pytest.mark.parametrize(
    ("body", "coding", "status", "cause"),
    [
        (gzip.compress(SOLO, mtime=0), "gzip", 415, "gzip"),
        (zlib.compress(SOLO), "deflate", 415, "deflate"),
        (gzip.compress(SOLO, mtime=0), "identity", 400, "gzip"),
        (SOLO.decode().encode("utf-8-sig"), "identity", 400, "byte order mark"),
        (SOLO.decode().encode("utf-16"), "identity", 400, "UTF-16"),
        (SOLO, "UTF-8", 201, "tokens"),
    ],
    ids=range(6),
)
def test_a_wrapped_body_is_told_what_wraps_it(api, body, coding, status, cause):
    answer = api.http.post("/v1/games", content=body, headers=JSON | {"Content-Encoding": coding})
    assert ok(answer, status) and cause in answer.text


@pytest.mark.parametrize(
    ("name", "cleaned"),
    [
        *[(name, None) for name in ("  ", "\u200b", "\u3164", "\u0301")],
        *[("A\0", "A"), ("A\nB", "A B"), ("\u202eadA", "adA")],
    ],
)
def test_a_name_must_be_visible_text_and_a_record_has_it_cleaned(api, name, cleaned):
    waiting, seats = api.create(OPEN, OPEN, visibility="public"), [PLAYER | {"name": name}]
    for path, body in [
        ("/v1/players", {"name": name}),
        ("/v1/match", {"name": name}),
        (f"{waiting.path}/join", {"name": name}),
        ("/v1/games", {"seats": seats}),
    ]:
        (error,) = problem(api.post(path, body), 422, "invalid_request")["errors"]
        assert error["pointer"].endswith("/name")
    api.delete(waiting.path, waiting.host)

    table = api.create(PLAYER)
    ok(table.post("/resign", seat=0))
    again = ok(api.post("/v1/games", ok(table.get("/record")) | {"seats": seats}), 201)
    assert again["game"]["seats"][0]["name"] == cleaned


@pytest.mark.parametrize("name", [FAMILY, "می\u200cروم", "❤\ufe0f", "\U0001fae9", "Ada\u00a0L."])
def test_a_name_is_shown_whole(api, name, tmp_path):
    table = api.create(PLAYER | {"name": name})
    assert name in "".join(ElementTree.fromstring(table.get("/seats/0/board.svg").text).itertext())
    ok(table.post("/resign", seat=0))
    (tmp_path / "record.json").write_bytes(table.get("/record").content)
    assert name in run(processes.HARMONIES, "replay", tmp_path / "record.json")


def test_times_have_their_format(api):
    schemas = ok(api.get("/openapi.json"))["components"]["schemas"]
    formats = [
        field.get("format")
        for schema in schemas.values()
        for name, field in schema.get("properties", {}).items()
        if name in ("at", "deadline") or name.endswith("_at")
    ]
    assert set(formats) == {"date-time"}


@pytest.mark.parametrize("text", ["https://x.example/a", "/a b", "/a/../b", '/"', "/v1"])
def test_a_bad_root_path_is_named(text):
    with pytest.raises(BadSetting, match="HARMONIES_ROOT_PATH"):
        Settings.from_environment({"HARMONIES_ROOT_PATH": text})
