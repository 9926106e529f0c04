"""CORS, request ids, logs and metrics."""

import json
from functools import partial

from prometheus_client.parser import text_string_to_metric_families

from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.support.racing import race

ORIGIN = {"Origin": "https://table.example"}


def metric(api, name, **labels):
    families = text_string_to_metric_families(api.get("/metrics").text)
    samples = [s for family in families for s in family.samples if s.name == name]
    return sum(s.value for s in samples if labels.items() <= s.labels.items())


def test_any_page_may_call_the_api_by_default(api):
    asking = {"Access-Control-Request-Method": "DELETE"}
    preflight = api.http.options("/v1/games/x", headers=ORIGIN | asking)
    assert preflight.status_code == 204
    assert "DELETE" in preflight.headers["access-control-allow-methods"]
    for header in ("Authorization", "Idempotency-Key", "If-None-Match", "Last-Event-ID"):
        assert header.lower() in preflight.headers["access-control-allow-headers"].lower()
    assert preflight.headers["access-control-allow-origin"] == "*"
    for answer in (api.get("/v1/catalog", headers=ORIGIN), api.get("/no", headers=ORIGIN)):
        assert answer.headers["access-control-allow-origin"] == "*"
        exposed = answer.headers["access-control-expose-headers"].split(", ")
        assert {"ETag", "Location", "Retry-After"} <= set(exposed)


def test_origins_can_be_listed_and_logs_carry_the_request_id(redis):
    settings = {"redis_url": redis.url, "workers": 0, "cors_origins": "https://table.example/"}
    with processes.server(**settings) as server:
        api = Api(server.url)
        allowed = api.get("/v1/games", headers=ORIGIN | {"X-Request-Id": "from-the-proxy"})
        other = api.get("/no", headers={"Origin": "https://x.example", "X-Request-Id": 'a"b c;d,e'})
    assert allowed.headers["access-control-allow-origin"] == ORIGIN["Origin"]
    assert "access-control-allow-origin" not in other.headers
    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert [(line["request_id"], line["route"], line["status"]) for line in lines] == [
        ("from-the-proxy", "list_games", 200),
        (other.headers["x-request-id"], "other", 404),
    ]
    assert other.headers["x-request-id"].isalnum()


def test_metrics_add_up_over_processes_and_keep_their_labels_bounded(redis):
    with processes.server(redis_url=redis.url, processes=2, workers=0) as server:
        api = Api(server.url)
        table = api.create(EASY, PLAYER)
        race(20, lambda n: (ok(table.get()), api.get(f"/no/{n}")))
        for route in ("get_game", "other"):  # Each process writes its counts every 50 ms.
            timed = partial(metric, api, "harmonies_request_seconds_count", route=route)
            processes.eventually(lambda timed=timed: timed() >= 20)
        assert metric(api, "harmonies_requests_total", route="get_game", status="200") == 20
        assert metric(api, "harmonies_request_seconds_count", route="get_game") == 20
        assert metric(api, "harmonies_requests_total", route="other", status="404") == 20
        assert table.id not in api.get("/metrics").text
        with table.stream() as first, table.stream() as second:
            next(first), next(second)
            assert metric(api, "harmonies_open_waits", kind="stream") == 2
        processes.eventually(lambda: metric(api, "harmonies_open_waits") == 0)
        assert metric(api, "harmonies_oldest_due_seconds", lane="replies") > 0
        assert metric(api, "harmonies_oldest_due_seconds", lane="urgent") == 0


def test_a_commit_on_a_game_that_another_process_changed_counts_as_a_conflict(redis):
    settings = {"redis_url": redis.url, "workers": 0}
    with processes.server(**settings) as one, processes.server(**settings) as other:
        api, take = Api(one.url), {"type": "take_tokens", "space": 0}
        table = api.create(PLAYER)
        ok(table.via(Api(other.url)).move(0, take))
        assert metric(api, "harmonies_commit_conflicts_total") == 0
        assert table.move(0, take).json()["code"] == "illegal_move"
        assert metric(api, "harmonies_commit_conflicts_total") == 1


def test_monitors_may_use_head(api):
    for path in ("/", "/healthz", "/readyz"):
        answer = api.http.head(path)
        assert (answer.status_code, answer.content) == (200, b"")


def test_job_times_come_from_the_workers(api):
    before = metric(api, "harmonies_job_seconds_count", lane="replies")
    api.create(EASY, PLAYER)
    processes.eventually(
        lambda: metric(api, "harmonies_job_seconds_count", lane="replies") > before
    )
