"""A read that several callers share may fail after they have all left. That is no error."""

import asyncio
import gc
import time

from harmonies_service.storage import capacity
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable
from tests.faults.outages import paused
from tests.support import processes
from tests.support.api import PLAYER, Api, problem


def test_a_watcher_that_leaves_while_redis_hangs_leaves_no_traceback(redis):
    with processes.server(redis_url=redis.url, workers=0, heartbeat_seconds=0.05) as server:
        table = Api(server.url).create(PLAYER, PLAYER)
        with table.stream(after=0) as stream:
            next(stream)
            with paused(redis.popen):
                time.sleep(0.3)  # A heartbeat has begun a read by now.
                stream.close()
                problem(table.get(), 503, "unavailable")
    assert "Traceback" not in server.output


def test_a_caller_that_leaves_while_the_free_memory_is_read_leaves_no_traceback(redis, caplog):
    async def leave():
        db = Database(redis.url)
        asking = asyncio.create_task(capacity.require(db, "owner"))
        await asyncio.sleep(0)
        asking.cancel()
        failed, *_ = await asyncio.gather(db.call("PING"), asking, return_exceptions=True)
        assert isinstance(failed, Unavailable)
        await asyncio.sleep(0.1)
        await db.aclose()

    with paused(redis.popen):
        asyncio.run(leave())
    capacity._readings.clear()
    gc.collect()  # asyncio complains when it frees the task.
    assert not [record for record in caplog.records if record.name == "asyncio"]
