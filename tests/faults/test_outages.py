"""What callers see while Redis does not serve. The fault run times it; these tests do not."""

import re
from types import SimpleNamespace

import msgpack
import pytest

from tests.faults.outages import OUTAGES, DurableRedis
from tests.faults.proxy import Proxy
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, new_key, ok, problem
from tests.support.processes import eventually

TAKE = {"type": "take_tokens", "space": 0}


@pytest.fixture(scope="module")
def site():
    """With heartbeats an hour apart, only a wake-up can move a stream."""
    with DurableRedis() as redis, Proxy(redis.port) as relay:
        url = f"redis://127.0.0.1:{relay.port}"
        with (
            processes.server(redis_url=url, heartbeat_seconds=3600) as server,
            processes.server(redis_url=redis.url, workers=0) as other,
        ):
            server.await_output("worker ready")
            yield SimpleNamespace(
                redis=redis, relay=relay, api=Api(server.url), other=Api(other.url), server=server
            )
            assert not re.findall("(?i).*(?:restarting|traceback).*", server.output)


def versions(stream, last):
    seen = []
    while not seen or seen[-1] < last:
        message = next(stream)
        if message.get("event", "game") != "game":
            seen.append(message["id"])
    return seen


@pytest.mark.parametrize("outage", OUTAGES)
def test_refuses_during_an_outage_and_recovers_by_itself(site, outage):
    api, key = site.api, new_key()
    table = api.create(PLAYER, EASY)
    with table.stream(after=0) as stream:
        assert versions(stream, 2) == [1, 2]
        with OUTAGES[outage](site.redis):
            refused = table.move(0, TAKE, key=key)
            problem(refused, 503, "unavailable")
            assert refused.headers["retry-after"]
            problem(api.get("/readyz"), 503, "unavailable")
            ok(api.get("/healthz"))
            assert api.get("/metrics").status_code == 200
            assert table.get().status_code == (200 if outage in ("read-only", "full") else 503)
        eventually(lambda: api.get("/readyz").status_code == 200)
        assert ok(table.move(0, TAKE, key=key))["version"] == 3
        table.play_turn(0)
        game = table.view(0, wait=60, until="my_turn")
        assert game["turn"]["seat"] == 0
        assert versions(stream, game["version"]) == list(range(3, game["version"] + 1))


@pytest.mark.parametrize("loss", ["cut", "silence"])
def test_a_stream_misses_nothing_when_the_subscriber_connection_is_lost(site, loss):
    table = site.api.create(PLAYER, PLAYER)
    with table.stream(after=0) as stream:
        assert versions(stream, 2) == [1, 2]
        eventually(lambda: site.redis.client.pubsub_channels(f"*{table.id}"))
        site.relay.refuse = b"SUBSCRIBE"
        assert getattr(site.relay, loss)(b"SUBSCRIBE")
        unheard = table.via(site.other).play_turn(0)["version"]
        site.relay.refuse = None
        assert versions(stream, unheard) == list(range(3, unheard + 1))
        heard = table.via(site.other).play_turn(1)["version"]
        assert versions(stream, heard) == list(range(unheard + 1, heard + 1))


def test_a_stream_stays_open_and_catches_up_when_only_its_replica_loses_redis(site):
    table = site.api.create(PLAYER, PLAYER)
    with table.stream(after=0) as stream:
        assert versions(stream, 2) == [1, 2]
        site.relay.refuse = b"*"
        site.relay.cut()
        problem(table.get("/stream"), 503, "unavailable")
        version = table.via(site.other).play_turn(0)["version"]
        site.relay.refuse = None
        assert versions(stream, version) == list(range(3, version + 1))


@pytest.mark.parametrize("key", [None, "a-key-of-sixteen-characters-or-more"])
def test_a_commit_whose_answer_was_lost_recognises_its_own_write(site, key):
    api = site.api
    eventually(lambda: api.get("/readyz").status_code == 200)
    api.create(PLAYER)  # Redis now knows the script, so the first try is the one that lands.

    def with_lost_answer(marker, request):
        lost, site.relay.lose_answer_to = site.relay.answers_lost, marker
        answer = request()
        assert site.relay.answers_lost == lost + 1
        assert "idempotency-replayed" not in answer.headers
        return answer

    body = {"name": "Lost and found"}
    ok(with_lost_answer(body["name"].encode(), lambda: api.post("/v1/players", body, key=key)), 201)
    table = api.create(PLAYER)
    log = b"RPUSH"
    assert ok(with_lost_answer(log, lambda: table.move(0, TAKE, key=key)))["version"] == 3
    assert [event["type"] for event in table.events()] == ["created", "started", "moved"]
    erased = with_lost_answer(msgpack.packb("DEL"), lambda: api.delete(table.path, table.host))
    assert erased.status_code == 204
