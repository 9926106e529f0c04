"""Calls that share a round trip share nothing else."""

import asyncio

from harmonies_service.storage.database import Database, Script
from harmonies_service.storage.errors import Full, Unanswered, Unreadable
from tests.faults.outages import paused


def outcomes(url, calls):
    async def run():
        db = Database(url)
        try:
            return await asyncio.gather(*calls(db), return_exceptions=True)
        finally:
            await db.aclose()

    return asyncio.run(run())


def test_each_of_many_calls_gets_its_own_reply_over_few_connections(redis):
    replies = outcomes(redis.url, lambda db: [db.call("ECHO", n) for n in range(300)])
    assert replies == [b"%d" % n for n in range(300)]
    assert redis.client.info()["total_connections_received"] <= 1 + 3


def test_a_command_that_fails_harms_no_other(redis):
    redis.client.rpush("list", "item")
    redis.client.config_set("maxmemory", 1)
    damaged, refused, script, read = outcomes(
        redis.url,
        lambda db: [
            db.call("GET", "list"),
            db.call("SET", "key", "value"),
            db.run(Script("return 7", writes=False), []),
            db.call("LLEN", "list"),
        ],
    )
    assert (type(damaged), type(refused), script, read) == (Unreadable, Full, 7, 1)


def test_a_caller_that_leaves_harms_no_other(redis):
    def calls(db):
        tasks = [asyncio.create_task(db.call("ECHO", n)) for n in range(3)]
        asyncio.get_running_loop().call_soon(tasks[0].cancel)
        return tasks

    left, *stayed = outcomes(redis.url, calls)
    assert isinstance(left, asyncio.CancelledError) and stayed == [b"1", b"2"]


def test_all_are_told_when_redis_hangs(redis):
    with paused(redis.popen):
        replies = outcomes(redis.url, lambda db: [db.call("PING") for _ in range(200)])
    assert {type(reply) for reply in replies} == {Unanswered}
