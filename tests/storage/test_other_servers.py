"""Redis servers that differ from the usual one."""

from typing import ClassVar

import pytest

from harmonies_service.cli import conda_forge
from harmonies_service.jobs import due, kinds
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unconfirmed
from harmonies_service.storage.receipts import Receipt
from harmonies_service.storage.transaction import Batch, transact
from tests.support import every_feature, processes
from tests.support.api import Api

ROUND = 100_000_000


def test_a_redis_that_forbids_wait_is_named_at_the_start_and_later(inside, redis):
    redis.client.execute_command("ACL", "SETUSER", "default", "-wait")
    env = processes.environment(redis_url=redis.url, min_replicas=1, workers=0, port=0)
    with processes.Process([processes.HARMONIES, "serve"], env) as server:
        assert server.popen.wait(60) == 1
        assert "HARMONIES_MIN_REPLICAS needs WAIT" in server.output
        assert "no permissions to run the 'wait' command" in server.output
    db, run = Database(redis.url, min_replicas=1), inside[1]
    with pytest.raises(Unconfirmed, match="no permissions to run the 'wait' command"):
        run(Batch("0").commit(db))
    run(db.aclose())


class TestRedis720:
    """It hands a command the Lua number 100000000 as `1e+8`."""

    @pytest.fixture
    def redis(self):
        program = conda_forge.cached("redis-server", "redis-server==7.2.0", print)
        with processes.redis_server(program=program) as redis:
            assert redis.client.eval(f"return redis.call('ECHO', {ROUND})", 0) == b"1e+8"
            redis.client.config_resetstat()  # This client's greeting is too new for it.
            yield redis

    def test_leases_and_receipts_take_round_numbers(self, inside, redis):
        class Slow(kinds.Job, frozen=True, tag="slow"):
            lane = kinds.BACKGROUND
            lease_ms: ClassVar = ROUND
            longest_wait_ms: ClassVar = ROUND

        async def decide(batch):
            due.schedule(batch, Slow(), "0" * 16, ROUND, ROUND)

        context, run = inside
        entry, receipt = due.entry_of("0", Slow(), "0" * 16), Receipt(keys.unused("0"), None, ROUND)
        run(transact(context.db, "0", decide, receipt))
        assert run(due.begin(context, entry, Slow())) == 1
        assert redis.client.pttl(entry.tries_key) > ROUND and redis.client.ttl(receipt.key) > 0

    def test_every_feature_works_with_round_lifetimes(self, redis, receiver, provider):
        lifetimes = dict.fromkeys(("waiting_ttl", "idle_ttl", "finished_ttl"), ROUND // 1000)
        with processes.server(
            redis_url=redis.url, **every_feature.settings(receiver, provider), **lifetimes
        ) as server:
            every_feature.play_through(Api(server.url), receiver.origin)
        assert "errorstat_ERR" not in redis.client.info("errorstats")
