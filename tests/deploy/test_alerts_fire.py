"""Each shipped alert, fired by a real fault under `harmonies serve`.

Prometheus's own evaluator reads the scrapes, as if they had been taken a minute apart.
"""

import json
import re
import signal
from collections import defaultdict

import httpx
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.deploy.programs import CHART, promtool, run
from tests.faults import outages
from tests.faults.test_supervisor import children
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.support.processes import eventually

pytestmark = pytest.mark.long

RULES = CHART / "files/alerts.yaml"
DOWN, REDIS_DOWN, REFUSES_WRITES, REQUESTS_FAIL, OVERDUE, JOBS_FAIL = re.findall(
    r"alert: (\w+)", RULES.read_text()
)


def scrape(server):
    """Each series with its value."""
    try:
        text = httpx.get(f"{server.url}/metrics", timeout=60, trust_env=False).text
    except httpx.TransportError:
        return {series("up"): 0}
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    found = {series(s.name, **s.labels): s.value for s in samples}
    assert len(found) == len(samples) and not any("pid" in s.labels for s in samples)
    return found | {series("up"): 1}


def series(name, **labels):
    pairs = [f"{label}={json.dumps(value)}" for label, value in sorted(labels.items())]
    return name + "{" + ",".join(['job="harmonies-api"', *pairs]) + "}"


def value(server, name, **labels):
    return scrape(server).get(series(f"harmonies_{name}", **labels), 0)


@pytest.fixture
def assert_firing(tmp_path):
    def check(scrapes, *alerts):
        values = defaultdict(lambda: ["stale"] * len(scrapes))
        for minute, found in enumerate(scrapes):
            for name, number in found.items():
                values[name][minute] = f"{number:f}"
        case = {
            "interval": "1m",
            "input_series": [{"series": k, "values": " ".join(v)} for k, v in values.items()],
            "promql_expr_test": [
                {
                    "expr": 'group by (alertname) (ALERTS{alertstate="firing"})',
                    "eval_time": f"{len(scrapes) - 1}m",
                    "exp_samples": [{"labels": f'{{alertname="{a}"}}', "value": 1} for a in alerts],
                }
            ],
        }
        file = tmp_path / "case.yaml"
        file.write_text(yaml.safe_dump({"rule_files": [str(RULES)], "tests": [case]}))
        run(promtool(), "test", "rules", file)

    return check


@pytest.fixture(scope="module")
def store():
    with outages.DurableRedis() as store:
        yield store


@pytest.fixture(scope="module")
def server(store):
    with processes.server(redis_url=store.url, workers=0, processes=2) as server:
        yield server


@pytest.mark.parametrize(
    ("outage", "alert"),
    [("down", REDIS_DOWN), ("read-only", REFUSES_WRITES), ("full", REFUSES_WRITES)],
)
def test_an_outage_fires_its_alert_until_it_ends(store, server, assert_firing, outage, alert):
    scrapes = [scrape(server) for _ in range(6)]
    assert_firing(scrapes)
    with outages.OUTAGES[outage](store):
        scrapes += [scrape(server) for _ in range(5)]
    assert_firing(scrapes, alert)
    eventually(lambda: value(server, "redis_writable"))
    assert_firing([*scrapes, scrape(server)])


def test_a_missing_replica_counts_as_refusing_writes(redis, assert_firing):
    with processes.server(redis_url=redis.url, workers=0, min_replicas=1) as server:
        assert_firing([scrape(server) for _ in range(4)], REFUSES_WRITES)
        ok(Api(server.url).get("/readyz", writes=False))


def test_requests_that_fail(store, server, assert_firing):
    api, scrapes = Api(server.url), []
    with outages.read_only(store):
        for _ in range(8):
            assert api.post("/v1/games", {"seats": [PLAYER]}).status_code == 503
            scrapes.append(scrape_after_a_rise(server, scrapes, "requests_total", "create_game"))
    assert_firing(scrapes, REQUESTS_FAIL, REFUSES_WRITES)


def scrape_after_a_rise(server, earlier, *words):
    def total(found):
        return sum(n for name, n in found.items() if all(word in name for word in words))

    before = total(earlier[-1]) if earlier else 0
    return eventually(lambda: total(found := scrape(server)) > before and found)


def test_a_killed_process_leaves_no_gauge_and_a_killed_server_fires(redis, assert_firing):
    with processes.server(redis_url=redis.url, workers=0) as server:
        table = Api(server.url).create(EASY, PLAYER)
        with table.stream() as stream:
            next(stream)
            assert value(server, "open_waits", kind="stream") == 1
            assert value(server, "oldest_due_seconds", lane="replies") > 0
            [api_process] = children(server)
            api_process.kill()
        server.await_output("restarting it")
        redis.client.flushall()
        assert value(server, "redis_up") == 1
        assert value(server, "open_waits", kind="stream") == 0
        assert value(server, "oldest_due_seconds", lane="replies") == 0
        scrapes = [scrape(server)]
        server.stop(signal.SIGKILL)
        eventually(lambda: not scrape(server)[series("up")])
        assert_firing(scrapes + [scrape(server) for _ in range(4)], DOWN)


def test_workers_that_cannot_take_jobs(redis, assert_firing):
    redis.client.execute_command("ACL", "SETUSER", "default", "-@blocking")
    with processes.server(redis_url=redis.url) as server:
        # A lone score is leased to RQ again and again, so it is never long overdue by its lease.
        table = Api(server.url).create(PLAYER, PLAYER)
        ok(table.post("/resign", seat=0))
        server.await_output("cannot take jobs from RQ: .*blpop")
        scrapes = []
        for _ in range(16):
            scrapes.append(scrape_after_a_rise(server, scrapes, "job_failures_total", "urgent"))
        eventually(lambda: value(server, "oldest_due_seconds", lane="urgent") > 30, 120)
        for _ in range(4):
            scrapes.append(scrape_after_a_rise(server, scrapes, "job_failures_total", "urgent"))
        assert_firing(scrapes, OVERDUE, JOBS_FAIL)

        redis.client.execute_command("ACL", "SETUSER", "default", "+@all")
        table.await_status("finished")
        server.await_output("taking jobs from RQ again")
        eventually(lambda: value(server, "oldest_due_seconds", lane="urgent") == 0)


def test_work_that_sits_in_a_queue_on_another_redis_counts_as_waiting(redis):
    with processes.redis_server() as queue:
        queue.client.execute_command("ACL", "SETUSER", "default", "-@blocking")
        with processes.server(redis_url=redis.url, queue_url=queue.url) as server:
            ok(Api(server.url).create(PLAYER, PLAYER).post("/resign", seat=0))
            [job_id] = eventually(lambda: queue.client.lrange("rq:queue:harmonies-urgent", 0, -1))
            queue.client.delete(b"rq:job:" + job_id)  # As when its time to live has passed.
            assert value(server, "oldest_due_seconds", lane="urgent") > 30
