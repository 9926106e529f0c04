"""Bot turns and scoring happen on workers, through due work that RQ merely carries."""

import asyncio
import json
import pickle
import signal
import time
import zlib
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx
import pytest

from harmonies_service.context import Context
from harmonies_service.features.games.model.game import GAME_FORMAT
from harmonies_service.features.games.model.timers import timer
from harmonies_service.features.games.storage.store import LOG, STATE
from harmonies_service.installed import WIRING
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import LANES, JobContext
from harmonies_service.migrations import schema
from harmonies_service.settings import Settings
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.wakeups import Alarm
from harmonies_workers import bot
from harmonies_workers.dispatcher import Dispatcher
from tests.faults.rig import is_alive
from tests.faults.saboteur import delete_rq_keys, freeze_in_job
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.support.players import Person
from tests.support.processes import eventually, family, signal_all

EXPERT = {"kind": "bot", "level": "expert"}


@pytest.fixture(scope="module")
def server_without_workers():
    with (
        processes.redis_server() as redis,
        processes.server(
            redis_url=redis.url, workers=0, rate_limit="off", trusted_proxies="127.0.0.1"
        ) as server,
    ):
        yield redis, Api(server.url)


@pytest.fixture
def site(server_without_workers):
    client = server_without_workers[0].client
    client.flushall()
    # Or a worker would first migrate what the test has stored.
    client.set(schema.SCHEMA.in_shard(schema.SHARD), schema.CURRENT)
    return server_without_workers


def dispatch(url, seconds=0.5):
    """Run a dispatcher with no RQ worker to take its jobs."""

    async def run():
        db = Database(url)
        context = JobContext(
            db=db, settings=Settings(redis_url=url), wiring=WIRING, bot=bot.WorkerBot()
        )
        task = asyncio.create_task(Dispatcher(context).run(Alarm()))
        await asyncio.sleep(seconds)
        task.cancel()
        await asyncio.wait([task])
        await db.aclose()

    asyncio.run(run())


def queued(redis, lane="replies"):
    return redis.client.lrange(f"rq:queue:harmonies-{lane}", 0, -1)


def end_leases(redis, lane="replies"):
    for shard in keys.SHARDS:
        key = due.SCHEDULED.in_shard(shard, lane)
        for member in redis.client.zrange(key, 0, -1):
            redis.client.zadd(key, {member: 0}, xx=True)
    redis.client.publish(due.CHANNEL, "")


def job_of(redis, table):
    """The game's job, and where it is stored."""
    game = GAME_FORMAT.unpack(redis.client.get(STATE(table.id)))
    return timer(game)[0], due.entry_of(table.id[0], timer(game)[0], game.owner)


def bot_has_moved(table):
    return table.view(1, wait=60, until="my_turn")["turn"]["seat"] == 1


def test_without_a_worker_nothing_happens_and_with_one_it_all_does(site):
    redis, api = site
    against_bot, ended = api.create(EASY, PLAYER), api.create(PLAYER)
    last = ended.play_out()
    assert ended.view(wait=1, after=last["version"])["status"] == "scoring"
    assert against_bot.view()["version"] == 2
    with processes.worker(redis_url=redis.url):
        assert bot_has_moved(against_bot)
        assert ended.await_status("finished")["result"]["scores"]


def test_a_backlog_does_not_multiply_jobs(site):
    redis, api = site
    api.create(EASY, PLAYER)
    for more_games, most_jobs in ((0, 1), (30, 1)):
        for _ in range(more_games):
            api.create(EASY, PLAYER)
        for _ in range(3):
            end_leases(redis)
            dispatch(redis.url)
        assert len(queued(redis)) == len(set(queued(redis))) == most_jobs
        assert len(redis.client.keys("rq:job:*")) == most_jobs


def test_urgent_work_shares_jobs_and_each_piece_fails_alone(site):
    redis, api = site
    bad, *good = tables = [api.create(PLAYER, PLAYER) for _ in range(150)]
    for table in tables:
        ok(table.post("/resign", seat=0))
    redis.client.set(STATE(bad.id), "junk")
    for _ in range(3):
        end_leases(redis, "urgent")
        dispatch(redis.url)
    assert len(queued(redis, "urgent")) == len(redis.client.keys("rq:job:*")) == 2
    with processes.worker(redis_url=redis.url) as worker:
        for table in good:
            table.await_status("finished")
        worker.await_output(bad.id)
    assert worker.output.count("job failed") == worker.output.count(bad.id)


@pytest.mark.parametrize("same_address", [False, True])
def test_anothers_score_and_news_pass_a_backlog_of_scores(site, same_address):
    redis, api = site
    greedy, ada = Api(api.url), Person(api)
    if not same_address:
        greedy.http.headers["X-Forwarded-For"] = "198.51.100.7"
    for _ in range(100):
        ok(greedy.create(PLAYER, PLAYER).post("/resign", seat=0))
    eventually(lambda: dispatch(redis.url) or len(queued(redis, "urgent")) == 2)
    table = api.create(PLAYER, PLAYER, token=ada.token)
    ok(table.post("/resign", seat=0))
    eventually(lambda: dispatch(redis.url) or len(queued(redis, "urgent")) == 4)
    carried = {}
    for job in queued(redis, "urgent")[:2]:
        data = json.loads(zlib.decompress(redis.client.hget(b"rq:job:" + job, "data")))
        lane, entries, _ = data[2]
        carried[lane] = {table.id in member for _, member in entries}
    assert carried == {"urgent": {True}, "outbox": {True}}


@pytest.mark.long
def test_an_idle_worker_sends_few_commands_and_needs_no_wake_up(site):
    redis, api = site
    for _ in range(50):
        api.create(PLAYER, PLAYER, turn_seconds=600)

    def counts():
        stats = redis.client.info()
        return stats["total_commands_processed"], stats["server_time_usec"] / 1e6

    def rate():
        before, _, after = counts(), time.sleep(6), counts()
        return (after[0] - before[0]) / (after[1] - before[1])

    with processes.worker(redis_url=redis.url):
        eventually(lambda: rate() < 100)
        redis.client.execute_command("ACL", "SETUSER", "default", "-publish")
        try:
            table = api.create(PLAYER, PLAYER, turn_seconds=1, on_timeout="resign")
            eventually(lambda: table.view()["status"] == "finished")
            table = api.create(EASY, PLAYER)
            eventually(lambda: table.view()["turn"]["seat"] == 1)
        finally:
            redis.client.execute_command("ACL", "SETUSER", "default", "+publish")


def test_jobs_that_a_dead_dispatcher_found_due_are_run(site):
    redis, api = site
    with processes.worker(redis_url=redis.url):
        table = api.create(EASY, PLAYER)
        assert bot_has_moved(table)
        _, entry = job_of(redis, table)
        with redis.client.pipeline() as moving:  # As a look for due work leaves it.
            moving.zrem(entry.key(due.SCHEDULED), entry.member)
            moving.zadd(entry.key(due.READY), {entry.member: 0})
            moving.zadd(entry.key(due.BY_OWNER), {b"%s 0 %s" % (b"0" * 16, entry.member): 0})
            moving.execute()
        eventually(lambda: not redis.client.exists(entry.key(due.READY)))


def test_jobs_are_json_and_a_pickle_in_their_place_is_not_loaded(site, tmp_path):
    redis, api = site
    table = api.create(EASY, PLAYER)
    eventually(lambda: dispatch(redis.url) or queued(redis))
    (job,) = redis.client.keys("rq:job:*")
    function, _, arguments, _ = json.loads(zlib.decompress(redis.client.hget(job, "data")))
    member = job_of(redis, table)[1].member.decode()
    assert (function, arguments) == (
        "harmonies_workers.jobs.run",
        [
            "replies",
            [[table.id[0], member]],
            GAME_FORMAT.unpack(redis.client.get(STATE(table.id))).updated_at,
        ],
    )
    assert json.loads(member.partition(" ")[2]) == ["reply", table.id, 2]

    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "loaded",)

    redis.client.hset(job, "data", zlib.compress(pickle.dumps(Touch())))
    with processes.worker(redis_url=redis.url):
        assert bot_has_moved(table)
    assert not (tmp_path / "loaded").exists()


def test_losing_rqs_keys_loses_no_work(site):
    redis, api = site
    tables = [api.create(EASY, PLAYER) for _ in range(3)]
    eventually(lambda: dispatch(redis.url) or queued(redis))
    assert delete_rq_keys(redis.client)
    with processes.worker(redis_url=redis.url):
        assert all(map(bot_has_moved, tables))
        assert delete_rq_keys(redis.client)
        assert bot_has_moved(api.create(EASY, PLAYER))


def test_a_failing_job_backs_off_shows_and_blocks_nobody(site):
    redis, api = site
    bad, port = [api.create(EASY, PLAYER) for _ in range(6)], processes.free_port()
    states = {STATE(table.id): redis.client.get(STATE(table.id)) for table in bad}
    _, work = job_of(redis, bad[0])
    redis.client.mset(dict.fromkeys(states, "junk"))
    with processes.worker(redis_url=redis.url, metrics_port=port) as worker:
        assert bot_has_moved(api.create(EASY, PLAYER))
        while worker.output.count(bad[0].id) < 7:
            failures = worker.output.count(bad[0].id)
            redis.client.zadd(work.key(due.SCHEDULED), {work.member: 0})
            redis.client.publish(due.CHANNEL, "")
            eventually(lambda before=failures: worker.output.count(bad[0].id) > before)
        lease_end = partial(redis.client.zscore, work.key(due.SCHEDULED), work.member)
        eventually(lambda: (lease_end() or 0) / 1000 - time.time() > 60)
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        assert 'harmonies_job_failures_total{lane="replies"}' in metrics
        redis.client.mset(states)
        end_leases(redis)
        assert all(map(bot_has_moved, bad))


def test_hints_and_bot_games_wait_behind_a_persons_reply(site):
    redis, api = site
    crowd = [api.create(EXPERT, EXPERT) for _ in range(20)]
    for _ in range(20):
        ok(api.create(PLAYER, hints=True).post("/hints", {"level": "easy"}, 0), 202)
    table = api.create(EASY, PLAYER)
    eventually(lambda: dispatch(redis.url) or queued(redis))
    with redis.client.monitor() as monitor, processes.worker(redis_url=redis.url):
        begun = (c["command"] for c in monitor.listen() if c["command"].startswith("INCR "))
        assert table.id in next(begun)
        # Now with the worker flat out: a reply waits for the job in hand and at most one of
        # each other lane, not for the backlog.
        table = api.create(EASY, PLAYER)
        commands = (c["command"] for c in monitor.listen())
        next(command for command in commands if table.id in command)
        next(command for command in commands if "RPUSH rq:queue:harmonies-replies" in command)
        assert any(table.id in next(begun) for _ in range(4))
        assert bot_has_moved(table)
        assert any(game.view()["status"] == "playing" for game in crowd)


def test_a_flood_of_replies_does_not_stop_a_game_of_bots(site):
    redis, api = site
    flood = [api.create(EXPERT, PLAYER) for _ in range(300)]
    table = api.create(EASY, EASY)
    with processes.worker(redis_url=redis.url):
        assert table.view(wait=60, after=2)["version"] > 2
        assert flood[-1].view()["version"] == 2


@contextmanager
def frozen_in_a_job(redis, api):
    with processes.worker(redis_url=redis.url) as worker:
        runners = {lane.process for lane in LANES.values()}
        eventually(lambda: redis.client.scard("rq:workers") == len(runners))
        delete_rq_keys(redis.client)
        for _ in range(10):
            api.create(EXPERT, EXPERT)
        _, worker.runner, game_id, version = freeze_in_job(redis.client, [worker.pid])
        yield worker, lambda: redis.client.llen(LOG(game_id)) > version


@pytest.mark.parametrize(("full_search", "hurried"), [("off", True), ("on", False)])
def test_a_search_that_begins_late_is_hurried_unless_that_is_turned_off(site, full_search, hurried):
    redis, api = site
    table, port = api.create(EXPERT, PLAYER), processes.free_port()
    time.sleep(0.3)
    with processes.worker(redis_url=redis.url, metrics_port=port, full_search=full_search):
        assert bot_has_moved(table)
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
    assert ('harmonies_bot_hurried_total{level="expert"} 1.0' in metrics) == hurried


def test_sigterm_lets_the_job_in_hand_finish(site):
    with frozen_in_a_job(*site) as (worker, is_done):
        whole = family(worker.pid)
        worker.popen.terminate()
        # The job stays frozen until the signal has been passed on, and has ended the others.
        signal_all(set(whole) - {worker.runner}, signal.SIGCONT)
        eventually(lambda: sum(map(is_alive, whole)) == 2)
        worker.runner.resume()
        assert worker.popen.wait(60) == 0
    assert is_done()


def test_the_job_of_a_killed_worker_is_taken_over(site):
    with frozen_in_a_job(*site) as (worker, is_done):
        whole = family(worker.pid)
        worker.stop(signal.SIGKILL)
        eventually(lambda: not any(map(is_alive, whole)))
    assert not is_done()
    with processes.worker(redis_url=site[0].url):
        eventually(is_done, 120)


def test_a_killed_rq_process_is_replaced_and_its_job_is_done(site):
    with frozen_in_a_job(*site) as (worker, is_done):
        others = set(family(worker.pid)) - {worker.runner}
        worker.runner.kill()
        assert not is_done()
        signal_all(others, signal.SIGCONT)
        eventually(is_done, 120)
        assert all(map(is_alive, others))
    assert "The worker's bot process ended with status -9; restarting it." in worker.output


def test_a_dead_workers_job_goes_ahead_of_a_backlog(site):
    redis, api = site
    table = api.create(EASY, PLAYER)
    job, work = job_of(redis, table)

    async def begin_and_die():
        db = Database(redis.url)
        assert await due.begin(Context(db=db, settings=Settings(), wiring=WIRING), work, job)
        await db.aclose()

    asyncio.run(begin_and_die())
    for _ in range(12):
        api.create(EASY, PLAYER)
    dispatch(redis.url)
    assert len(queued(redis)) == 1 and not any(table.id.encode() in job for job in queued(redis))
    eventually(lambda: dispatch(redis.url) or table.id.encode() in queued(redis)[0])


def test_the_bot_of_a_rated_game_is_never_hurried(site):
    redis, api = site
    table = api.create(EXPERT, PLAYER, token=api.player(), rated=True, turn_seconds=600)
    port = processes.free_port()
    time.sleep(0.3)
    with processes.worker(redis_url=redis.url, metrics_port=port):
        assert bot_has_moved(table)
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
    assert 'harmonies_job_seconds_count{lane="replies"}' in metrics
    assert 'hurried_total{level="expert"}' not in metrics
