"""A worker's processes, as RQ's own tools, Prometheus and the log show them."""

import json
import re
import signal
import socket
import subprocess
import zlib
from pathlib import Path

import httpx
import pytest

from harmonies_service.jobs.kinds import LANES
from tests.faults.outages import OUTAGES, DurableRedis, paused
from tests.faults.rig import is_alive
from tests.faults.saboteur import delete_rq_keys
from tests.jobs.test_due_work import bot_has_moved, dispatch, queued
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.support.processes import eventually, family

LANES_OF_EACH = [["network"], ["replies", "hints", "background"], ["urgent", "outbox", "expiry"]]


def rq_info(url):
    """The lanes of each RQ worker, by its pid."""
    rq = Path(processes.HARMONIES).with_name("rq")
    shown = subprocess.check_output([rq, "info", "--url", url, "--serializer", "json"], text=True)
    return {
        int(pid): re.findall(r"harmonies-(\w+)", queues)
        for pid, queues in re.findall(r" (\d+)\): (?:idle|busy) (.*)", shown)
    }


def await_rq_workers(url):
    return eventually(lambda: sorted((shown := rq_info(url)).values()) == LANES_OF_EACH and shown)


def test_rq_info_shows_them_even_after_its_keys_were_lost_and_only_one_loads_the_bot(redis):
    with processes.server(redis_url=redis.url) as server:
        assert bot_has_moved(Api(server.url).create(EASY, PLAYER))
        shown = await_rq_workers(redis.url)
        assert delete_rq_keys(redis.client)
        assert await_rq_workers(redis.url) == shown
        with_numba = [
            process.pid
            for process in family(server.pid)
            if any("numba" in mapped.path for mapped in process.memory_maps())
        ]
        assert [shown[pid] for pid in with_numba] == [["replies", "hints", "background"]]
    assert not redis.client.smembers("rq:workers")


def test_the_metrics_port_covers_every_process(redis):
    port = processes.free_port()
    with (
        processes.server(redis_url=redis.url, workers=0) as server,
        processes.worker(redis_url=redis.url, metrics_port=port),
    ):
        table = Api(server.url).create(EASY, PLAYER)
        assert bot_has_moved(table)
        ok(table.post("/resign", seat=1))
        table.await_status("finished")
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
    assert {"replies", "urgent"} <= set(re.findall(r'job_seconds_count\{lane="(\w+)', metrics))


def test_a_metrics_port_that_is_taken_ends_the_worker(redis):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        env = processes.environment(redis_url=redis.url, metrics_port=taken.getsockname()[1])
        with processes.Process([processes.HARMONIES, "worker"], env) as worker:
            assert worker.popen.wait(180) == 1
    assert "Error: Cannot serve metrics" in worker.output and "worker ready" not in worker.output


def test_rqs_errors_and_warnings_reach_the_log_and_name_no_game(redis):
    with processes.server(redis_url=redis.url, workers=0) as server:
        api = Api(server.url)
        broken, abandoned = api.create(EASY, PLAYER), api.create(EASY, EASY)
        eventually(lambda: dispatch(redis.url) or (queued(redis) and queued(redis, "background")))
        key = b"rq:job:" + queued(redis)[0]
        _, *call = json.loads(zlib.decompress(redis.client.hget(key, "data")))
        redis.client.hset(key, "data", zlib.compress(json.dumps(["json.missing", *call]).encode()))
        job_id = redis.client.lpop("rq:queue:harmonies-background")
        redis.client.hset(b"rq:job:" + job_id, "status", "started")
        redis.client.zadd("rq:wip:harmonies-background", {job_id + b":execution": 1})
        # Or else its lease may end while the bot loads, and the job be queued again.
        assert api.delete(abandoned.path, abandoned.host).status_code == 204
        with processes.worker(redis_url=redis.url) as worker:
            worker.await_output(r'"error".*RQ: .*job of replies: exception raised.*missing')
            worker.await_output(r'"warning".*RQ: .*of background .*AbandonedJobError')
            assert bot_has_moved(broken)
    assert broken.id not in worker.output and abandoned.id not in worker.output


@pytest.mark.parametrize("outage", ["down", "hung", "read-only"])
@pytest.mark.long
def test_each_process_logs_an_outage_once_and_its_end(outage):
    with DurableRedis() as redis, processes.worker(redis_url=redis.url) as worker:
        shown, runners = await_rq_workers(redis.url), len({lane.process for lane in LANES.values()})
        with OUTAGES[outage](redis):
            eventually(lambda: worker.output.count("cannot take jobs from RQ") == runners)
        eventually(lambda: worker.output.count("taking jobs from RQ again") == runners)
        assert await_rq_workers(redis.url) == shown
    assert worker.output.count("cannot take jobs from RQ") == runners
    assert "traceback" not in worker.output.lower()


@pytest.mark.parametrize("signum", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_all_its_processes_stops_it_even_while_redis_hangs(redis, signum):
    with processes.worker(redis_url=redis.url) as worker:
        await_rq_workers(redis.url)
        with paused(redis.popen):
            processes.signal_all(whole := family(worker.pid), signum)
            assert worker.popen.wait(60) == 0
    assert not any(map(is_alive, whole))
    assert not re.findall("(?i)traceback|restarting", worker.output)
