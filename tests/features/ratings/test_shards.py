"""A page of a ladder is exact however its players are spread over the shards."""

import asyncio
from random import Random

import pytest

from harmonies_engine.ratings import Rating
from harmonies_service.features.ratings import store
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database


@pytest.mark.parametrize("shards", [1, 3, len(keys.SHARDS)])
def test_pages_hold_every_player_in_order(redis, shards):
    random = Random(shards)
    members = [store.entry(f"{n:024}", Rating(random.gauss(1500, 200))) for n in range(300)]
    for member in members:
        ladder = store.LADDER.in_shard(random.choice(keys.SHARDS[:shards]), "people")
        redis.client.zadd(ladder, {member: 0})
    members.sort()

    async def check():
        db = Database(redis.url)
        for count in (1, 5, 21, 101):
            for start in range(0, 301, 10):
                after = members[start - 1] if start else None
                page = await store.best(db, ["people"], after, count)
                assert page == members[start : start + count]
        await db.aclose()

    asyncio.run(check())
