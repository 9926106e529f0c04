"""Every read of a log goes by pages, and long reads take turns."""

import asyncio
from itertools import islice

import pytest

from harmonies_service.features.games.play import replaying
from harmonies_service.storage import fair_queue
from harmonies_service.storage.errors import Unavailable
from tests.support import processes
from tests.support.api import PLAYER, Api, new_key, ok
from tests.support.histories import lengthen, take


def test_no_reader_takes_more_than_a_page_at_once(redis):
    with processes.server(redis_url=redis.url, workers=0) as server:
        table, key = Api(server.url).create(PLAYER, PLAYER, seed=1), new_key()
        seat = lengthen(table, 1100)["turn"]["seat"]
        first = ok(table.move(seat, take(0), key=key))
        redis.client.config_set("slowlog-max-len", 10_000)
        redis.client.config_set("slowlog-log-slower-than", 0)

        ok(table.post("/undo", {}, seat))
        assert ok(table.move(seat, take(0), key=key)) == first
        last = ok(table.post("/resign", seat=0))["version"]
        log = table.events() + table.events(after=1000)
        assert [event["version"] for event in log] == list(range(1, last + 1))
        assert table.events(after=199, limit=402) == log[199:601]
        for after in (0, 1, 199, 200, last - 33, last - 32, last - 31):
            with table.stream(after=after) as messages:
                *events, game = islice(messages, last - after + 1)
            assert [event["data"] for event in events] == log[after:]
            assert game["data"]["version"] == last
        with processes.worker(redis_url=redis.url):
            table.await_status("finished")
        assert len(ok(table.get("/record"))["moves"]) == 6 * 5

    commands = [entry["command"].split() for entry in redis.client.slowlog_get(10_000)]
    reads = [words for words in commands if words[0].upper() == b"LRANGE" and b":log:" in words[1]]
    sizes = [int(words[3]) - int(words[2]) + 1 for words in reads]
    assert min(sizes) > 0 and max(sizes) == replaying.PAGE


def test_a_crowd_of_long_reads_lets_others_go_first(redis, inside):
    context, run = inside
    with processes.server(redis_url=redis.url, workers=0) as server:
        ids = [Api(server.url).create(PLAYER).id for _ in range(12)]
    done = []

    async def read(who, client, game_id, limit=replaying.PAGE):
        fair_queue.client.set(client)
        await replaying.read_page(context, game_id, 0, limit)
        done.append(who)

    async def all_at_once():
        await read("first", "", ids[0])
        await asyncio.gather(
            *(read("crowd", "greedy", ids[number % 10]) for number in range(200)),
            read("other game", "greedy", ids[10]),
            read("other client", "bystander", ids[11]),
            read("short read", "greedy", ids[0], replaying.SHORT_PAGE),
        )

    run(all_at_once())
    assert done.index("short read") <= 3 and done.index("other client") <= 4
    assert done.index("other game") <= 14


def test_those_in_the_queue_do_not_each_wait_for_a_redis_that_is_down(redis, inside):
    context, run = inside
    redis.stop()
    tries = []

    async def read():
        async with fair_queue.turn("game"):
            tries.append(1)
            await context.db.call("GET", "key")

    async def all_at_once():
        return await asyncio.gather(*(read() for _ in range(20)), return_exceptions=True)

    assert {type(outcome) for outcome in run(all_at_once())} == {Unavailable}
    assert len(tries) == 1
    with pytest.raises(Unavailable):
        run(read())
    assert len(tries) == 2
