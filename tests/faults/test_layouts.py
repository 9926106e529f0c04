"""Whole games on Sentinel, Redis Cluster and Valkey, with the servers changing under them."""

import signal
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from harmonies_service.storage import keys
from tests.faults import checker, layouts
from tests.faults.crowd import Crowd
from tests.faults.outages import paused
from tests.support import moderator, processes
from tests.support.api import PLAYER, Api, ok
from tests.support.processes import HARMONIES, environment, eventually
from tests.support.tools import tool


@contextmanager
def games_in_play(url, **settings):
    """Games are under way as the block begins. After it they finish, and are checked."""
    with (
        processes.server(
            redis_url=url,
            rate_limit="off",
            max_challenges_to_one=1000,
            admin_keys=moderator.ADMIN_KEYS,
            **settings,
        ) as server,
        Crowd([server.url], seed=7, at_once=5) as crowd,
    ):
        await_moves(crowd)
        yield server, crowd
        await_moves(crowd)
        assert checker.violations(crowd.finish(), checker.read_store(url)) == []
        api = Api(server.url)
        ok(api.get("/readyz"))
        public = {w.id for w in crowd.witnesses if len(w.seats) == 2}
        assert {game["id"] for game in ok(api.get("/v1/games"))["games"]} <= public
        assert ok(api.get("/v1/games", status="finished"))["games"]
    assert "traceback" not in server.output.lower() and "restarting" not in server.output


def await_moves(crowd, more=30):
    def acknowledged():
        return sum(len(witness.acks) for witness in crowd.witnesses)

    wanted = acknowledged() + more
    eventually(lambda: acknowledged() >= wanted, 120)


@pytest.mark.long
@pytest.mark.parametrize("fate", ["killed", "hung"])
def test_sentinel_failover(fate):
    password = "s3cret-of-all"
    with layouts.sentinels(password) as redis, ExitStack() as until_the_end:
        url = f"redis+sentinel://:{password}@{redis.hosts}/games/2?sentinel_password={password}"
        with games_in_play(url) as (server, crowd):
            layouts.hold_writes_until_replicated(redis.master, redis.replica)
            if fate == "killed":
                redis.master.stop(signal.SIGKILL)
            else:
                # As when a machine drops off the network with its sentinel.
                until_the_end.enter_context(paused(redis.master.popen))
                until_the_end.enter_context(paused(redis.sentinels[0].popen))
            eventually(lambda: redis.replica.client.info()["role"] == "master", 120)
        assert crowd.counts["503"] and list(redis.replica.client.info("keyspace")) == ["db2"]
        assert password not in server.output


@pytest.mark.long
def test_cluster_reshard(redis):
    with (
        layouts.cluster() as cluster,
        games_in_play(cluster.url, queue_url=redis.url) as (_, crowd),
    ):
        first, second, _ = cluster.nodes
        eventually(lambda: all(node.client.dbsize() for node in cluster.nodes))
        for source, target in ((first, second), (second, first)):
            held = source.client.keys("harmonies:{*}:game:*")
            slots = sorted({source.client.cluster("keyslot", key) for key in held})
            assert slots
            for slot in slots:
                move_slot(slot, source, target, cluster.nodes)
            assert set(held) <= set(target.client.keys("harmonies:{*}:game:*"))
            await_moves(crowd)
    assert redis.client.keys(f"{keys.PREFIX}*") == []


def move_slot(slot, source, target, nodes):
    """The steps of `redis-cli --cluster reshard`, for a chosen slot and one key at a time."""
    source_id, target_id = (
        node.client.execute_command("CLUSTER MYID") for node in (source, target)
    )
    target.client.execute_command("CLUSTER SETSLOT", slot, "IMPORTING", source_id)
    source.client.execute_command("CLUSTER SETSLOT", slot, "MIGRATING", target_id)
    while names := source.client.execute_command("CLUSTER GETKEYSINSLOT", slot, 1):
        source.client.execute_command("MIGRATE", "127.0.0.1", target.port, names[0], 0, 60_000)
    for node in dict.fromkeys([target, source, *nodes]):
        node.client.execute_command("CLUSTER SETSLOT", slot, "NODE", target_id)


def test_cluster_failover(redis):
    with layouts.cluster(replicas=1) as cluster:
        master = cluster.nodes[0]
        port = eventually(lambda: master.client.info().get("slave0"))["port"]
        replica = next(node for node in cluster.nodes if node.port == port)
        eventually(lambda: replica.client.info()["master_link_status"] == "up")
        with games_in_play(cluster.url, queue_url=redis.url):
            eventually(master.client.dbsize)
            layouts.hold_writes_until_replicated(master, replica)
            master.stop(signal.SIGKILL)
            eventually(lambda: replica.client.info()["role"] == "master", 120)


@pytest.mark.long
def test_valkey():
    with (
        processes.redis_server(program=tool("valkey-server", "valkey-server")) as valkey,
        games_in_play(valkey.url),
    ):
        assert valkey.client.info()["server_name"] == "valkey"
        valkey.client.script_flush()
        assert valkey.client.client_kill_filter(_type="pubsub")


@pytest.mark.long
def test_games_move_into_a_cluster_and_out_again(redis, tmp_path):
    with processes.server(redis_url=redis.url, workers=0) as server:
        for _ in range(20):
            Api(server.url).create(PLAYER, PLAYER)
    with layouts.cluster() as cluster, processes.redis_server() as last:
        for source, target in ((redis.url, cluster.url), (cluster.url, last.url)):
            for command, url in ((["export", "--force"], source), (["import"], target)):
                env = environment(redis_url=url)
                subprocess.run([HARMONIES, *command, tmp_path / "all"], env=env, check=True)
        assert checker.read_store(last.url) == checker.read_store(redis.url)
        assert len(checker.read_store(cluster.url)) == 20
