"""A new master behind the old address, and writes that wait for a replica."""

import pytest

from tests.faults import failovers, layouts
from tests.faults.outages import DurableRedis, paused
from tests.faults.proxy import Proxy
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, new_key, ok, problem
from tests.support.processes import eventually

pytestmark = pytest.mark.long

TAKE = {"type": "take_tokens", "space": 0}


def test_all_goes_on_when_the_master_is_demoted_and_keeps_its_connections():
    with (
        DurableRedis() as redis,
        Proxy(redis.port) as address,
        processes.server(
            redis_url=f"redis://127.0.0.1:{address.port}", heartbeat_seconds=3600
        ) as server,
    ):
        server.await_output("worker ready")
        table = Api(server.url).create(PLAYER, EASY)
        with table.stream() as messages, redis.demoted(address):
            next(messages)
            ok(table.move(0, TAKE))
            table.play_turn(0)
            assert next(m for m in messages if m.get("event") == "moved" and m["data"]["seat"] == 1)
        assert "restarting" not in server.output


def test_a_stream_goes_on_when_only_its_wake_ups_stay_with_the_demoted_master():
    with (
        DurableRedis() as redis,
        Proxy(redis.port) as address,
        processes.server(
            redis_url=f"redis://127.0.0.1:{address.port}", workers=0, heartbeat_seconds=3600
        ) as server,
    ):
        table, old = Api(server.url).create(PLAYER), redis.client
        with table.stream() as messages:
            next(messages)
            eventually(lambda: old.pubsub_channels(f"*{table.id}"))
            # As when calls time out during the failover: no write is ever refused.
            address.refuse = b"EVAL"
            with redis.demoted(address):
                old.client_kill_filter(_type="normal", skipme=True)
                address.refuse = None
                eventually(lambda: table.move(0, TAKE).is_success)
                assert next(m for m in messages if m.get("event") == "moved")


@pytest.mark.parametrize("asked", ["a new game", "a new player", "the next move"])
def test_a_demoted_masters_old_data_refuses_no_request(asked):
    with DurableRedis() as redis, Proxy(redis.port) as address:
        settings = {"redis_url": f"redis://127.0.0.1:{address.port}", "workers": 0}
        with processes.server(**settings) as one, processes.server(**settings) as other:
            ahead, behind = Api(one.url), Api(other.url)
            table = ahead.create(PLAYER)
            table.via(behind).view()
            with redis.demoted(address):
                new, token = ahead.create(PLAYER), ahead.player()
                color = ok(table.move(0, TAKE))["turn"]["hand"][0]
                place = {"type": "place_token", "color": color, "cell": "c3"}
                ask = {
                    "a new game": new.via(behind).get,
                    "a new player": lambda: behind.request("GET", "/v1/me", token),
                    "the next move": lambda: table.via(behind).move(0, place),
                }[asked]
                answer = ask()
                if not answer.is_success:
                    problem(answer, 503, "unavailable")
                    ok(ask())
                problem(behind.get(f"/v1/games/{'0' * 24}"), 404, "not_found")


def test_only_with_min_replicas_does_a_failover_lose_nothing():
    acknowledged, wrong = failovers.run(3, min_replicas=1)
    assert acknowledged > 100 and wrong == 0
    assert failovers.run(2, min_replicas=0)[1] > 0


def test_neither_a_write_nor_its_replay_is_acknowledged_without_the_replica():
    with (
        failovers.Pair() as pair,
        processes.server(redis_url=pair.url, workers=0, min_replicas=1) as server,
    ):
        api, keys = Api(server.url), [new_key(), new_key()]
        table = api.create(PLAYER)

        def requests():
            return [
                table.move(0, TAKE, key=keys[0]),
                api.post("/v1/players", {"name": "A"}, key=keys[1]),
            ]

        with paused(pair.replica.popen):
            for answer in requests() + requests():
                problem(answer, 503, "unavailable")
            assert table.view()["version"] == 3
        eventually(lambda: all(answer.is_success for answer in requests()))
        assert [answer.headers["idempotency-replayed"] for answer in requests()] == ["true"] * 2
        assert table.view()["version"] == 3


def test_on_a_cluster_each_write_waits_for_its_own_masters_replica(redis):
    with (
        layouts.cluster(replicas=1) as cluster,
        processes.server(
            redis_url=cluster.url, queue_url=redis.url, workers=0, min_replicas=1
        ) as server,
    ):
        api, replicas = Api(server.url), cluster.nodes[3:]
        eventually(lambda: all(r.client.info().get("master_link_status") == "up" for r in replicas))
        tables = {}
        while len(tables) < 3:
            table = api.create(PLAYER)
            holder = next(r for r in replicas if r.client.keys(f"*:game:{table.id}"))
            tables[holder] = table
        with paused(replicas[0].popen):
            statuses = [tables[replica].move(0, TAKE).status_code for replica in replicas]
        assert statuses == [503, 200, 200]
