"""What a worker costs when it is idle, and how it takes a crowd of posts or of finished games."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from statistics import median

from benchmarks.rig import report
from tests.support import processes
from tests.support.api import PLAYER, Api, ok
from tests.support.players import Person
from tests.support.receiver import Receiver

_IDLE_SECONDS, _POSTS, _ANSWER_SECONDS, _GAMES = 12, 500, 0.3, 4000


def run() -> None:
    idle()
    posts()
    finishes()


def idle() -> None:
    with processes.redis_server() as redis:
        with processes.server(redis_url=redis.url, workers=0) as server:
            for _ in range(100):
                Api(server.url).create(PLAYER, PLAYER, turn_seconds=600)
        with processes.worker(redis_url=redis.url):
            time.sleep(2)
            redis.client.config_resetstat()
            time.sleep(_IDLE_SECONDS)
            rate = redis.client.info()["total_commands_processed"] / _IDLE_SECONDS
            with processes.server(redis_url=redis.url, workers=0) as server:
                late = [_clock_late_ms(Api(server.url)) for _ in range(7)]
    report("Redis commands of an idle worker", f"{rate:.0f}/s", "", "under 100", rate < 100)
    figure = f"{median(late):.0f} ms, at most {max(late):.0f}"
    report("from a 1 s clock's end to its timeout", figure, "", "200 ms", median(late) < 200)


def _clock_late_ms(api: Api) -> float:
    table = api.create(PLAYER, PLAYER, turn_seconds=1, on_timeout="resign")
    table.await_status("finished")
    fired = next(event["at"] for event in table.events() if event["type"] == "timed_out")
    deadline = table.created["game"]["turn"]["deadline"]
    time.sleep(1)  # Lets the worker fall idle.
    return (datetime.fromisoformat(fired) - datetime.fromisoformat(deadline)).total_seconds() * 1e3


def posts() -> None:
    with (
        Receiver() as receiver,
        processes.redis_server() as redis,
        processes.server(
            redis_url=redis.url, webhook_origins=receiver.origin, rate_limit="off"
        ) as server,
    ):
        server.await_output("worker ready")
        ada, seconds = Person(api := Api(server.url)), []
        ok(ada.post("/webhooks", {"url": f"{receiver.origin}/"}), 201)
        for delay in (0, _ANSWER_SECONDS):
            receiver.answers["/"] = lambda delay=delay: time.sleep(delay) or 204
            receiver.posts.clear()
            started = time.perf_counter()
            for _ in range(_POSTS // 2):  # Each starts, and gives a turn.
                api.create(PLAYER, token=ada.token)
            seconds.append(receiver.await_posts("/", _POSTS)[-1].at - started)
    quick, slow = seconds
    what, baseline = f"{_POSTS} posts that take 300 ms each", f"answered at once {quick:.1f} s"
    report(what, f"{slow:.1f} s", baseline, "4 s more", slow < quick + 4)


def finishes(games: int = _GAMES) -> None:
    with (
        processes.redis_server() as redis,
        processes.server(
            redis_url=redis.url, trusted_proxies="127.0.0.1", rate_limit="off"
        ) as server,
        ThreadPoolExecutor(8) as threads,
    ):
        server.await_output("worker ready")
        api, greedy = Api(server.url), Api(server.url)
        greedy.http.headers["X-Forwarded-For"] = "198.51.100.7"
        ada, token = Person(api), greedy.player()
        tables = [greedy.create(PLAYER, PLAYER, token=token) for _ in range(games)]
        processes.eventually(lambda: not redis.client.keys("*:outbox:*"))
        quiet, late = median(_told_after(ada) for _ in range(5)), []
        started = time.perf_counter()
        flood = [threads.submit(table.post, "/resign", seat=0) for table in tables]
        while not flood[-1].done() or redis.client.keys("*:ready:*"):
            late.append(_told_after(ada))
            time.sleep(0.1)
        assert all(sent.result().is_success for sent in flood)
    figure = f"{median(late):.2f} s, at most {max(late):.2f}"
    baseline = f"idle {quiet:.3f} s; the crowd took {time.perf_counter() - started:.0f} s"
    what = f"game_finished beside {games:,} of another's"
    report(what, figure, baseline, "1 s more", max(late) < quiet + 1)


def _told_after(player: Person) -> float:
    """Seconds from resigning a game until the feed tells that it has finished."""
    feed = ok(player.get("/events"))
    table, started = player.api.create(PLAYER, PLAYER, token=player.token), time.perf_counter()
    ok(table.post("/resign", seat=0))
    while ("game_finished", table.id) not in [(e["type"], e["game_id"]) for e in feed["events"]]:
        feed = ok(player.get("/events", after=feed["cursor"], wait=60))
    return time.perf_counter() - started
