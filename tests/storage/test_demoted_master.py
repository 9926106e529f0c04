"""A failover behind one address, after which old connections lead to the old master."""

import asyncio
import time
from contextlib import ExitStack

import pytest

from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import ReadOnly, Unavailable
from harmonies_service.storage.health import check_not_left_behind
from tests.faults.outages import DurableRedis, full, read_only
from tests.faults.proxy import Proxy

KEY = keys.unused("0")


@pytest.fixture
def connect():
    """Gives a Database, which has one connection, and a function that awaits."""
    with ExitStack() as stack:
        run = stack.enter_context(asyncio.Runner()).run

        def new(url):
            db = Database(url)
            stack.callback(lambda: run(db.aclose()))
            run(db.call("PING"))
            return db, run

        yield new


async def read_twice_at_once(db):
    """One read takes the idle connection, and the other opens a second."""
    replies = await asyncio.gather(*(db.call_each([("GET", KEY)]) for _ in range(2)))
    return {value for (value,) in replies}


def test_one_connection_to_the_new_master_ends_the_reads_from_the_old(connect):
    with DurableRedis() as redis, Proxy(redis.port) as address:
        db, run = connect(f"redis://127.0.0.1:{address.port}")
        with redis.demoted(address):
            redis.client.set(KEY, "new")
            began = time.monotonic()
            assert run(read_twice_at_once(db)) == {None, b"new"}
            # The probe finds the new master, and yet a refusal could rest on the old one.
            with pytest.raises(Unavailable, match="master changed"):
                run(check_not_left_behind(db, began))
            assert run(read_twice_at_once(db)) == {b"new"}
            run(check_not_left_behind(db, time.monotonic()))


def test_no_refusal_stands_on_connections_that_were_replaced_just_before_the_failover(connect):
    with DurableRedis() as redis, Proxy(redis.port) as address:
        old_port = redis.port
        db, run = connect(f"redis://127.0.0.1:{address.port}")
        with redis.demoted(address):
            address.target_port = old_port
            with pytest.raises(ReadOnly):
                run(db.call("SET", KEY, "lost"))
            address.target_port = redis.port
            with pytest.raises(Unavailable, match="master changed"):
                run(check_not_left_behind(db, time.monotonic()))


@pytest.mark.parametrize("info", ["+info", "-info"])
def test_more_connections_to_the_same_master_replace_none(redis, connect, info):
    redis.client.execute_command("ACL", "SETUSER", "ada", "on", ">word", "~*", "+@all", info)
    db, run = connect(redis.url.replace("//", "//ada:word@"))
    assert run(read_twice_at_once(db)) == {None}
    assert sum(client["user"] == "ada" for client in redis.client.client_list()) == 2
    assert not db.reconnected_at


def test_no_refusal_stands_while_the_master_holds_writes_back(redis, connect):
    db, run = connect(redis.url)
    redis.client.client_pause(60_000, all=False)
    with pytest.raises(Unavailable, match="no answer"):
        run(check_not_left_behind(db, time.monotonic()))
    redis.client.client_unpause()


@pytest.mark.parametrize("outage", [full, read_only])
def test_a_refusal_stands_while_redis_takes_no_writes(redis, connect, outage):
    db, run = connect(redis.url)
    with outage(redis):
        for _ in range(2):  # The second comes too soon to connect anew.
            assert run(check_not_left_behind(db, time.monotonic())) is None
