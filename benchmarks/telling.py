"""How soon the next player is told of their turn, with every write synced to disk."""

import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median, quantiles

import httpx
import msgspec

from benchmarks import games
from benchmarks.rig import report
from harmonies_engine import EndTurn
from tests.support import processes
from tests.support.api import Api, ok
from tests.support.players import Person
from tests.support.receiver import Receiver

_GAMES = 5


def run() -> None:
    with (
        tempfile.TemporaryDirectory() as data_dir,
        Receiver() as receiver,
        processes.server(data_dir=data_dir, webhook_origins=receiver.origin) as server,
    ):
        server.await_output("worker ready")
        api = Api(server.url)
        turns = [turn for seed in range(_GAMES) for turn in _turns(api, receiver, seed)]
    game, feed, webhook = zip(*turns, strict=True)
    baseline = f"to a held read of the game {_figure(game)}"
    for what, ms in (("the next player's held feed", feed), ("their webhook", webhook)):
        report(f"from end_turn to {what}", _figure(ms), baseline, "under 50 ms", median(ms) < 50)


def _figure(ms: tuple[float, ...]) -> str:
    return f"{median(ms):.1f} ms, p99 {quantiles(ms, n=100, method='inclusive')[98]:.1f}"


def _turns(api: Api, receiver: Receiver, seed: int) -> Iterator[list[float]]:
    """Milliseconds from sending each `end_turn` until the game, the feed and the webhook tell."""
    people = [Person(api), Person(api, "Bo")]
    for person in people:
        ok(person.post("/webhooks", {"url": f"{receiver.origin}/{person.id}"}), 201)
    table = people[0].play(people[1], seed=seed)
    for person in people:
        person.told(2)  # Of the start, and of the first turn or the challenge.
    with ThreadPoolExecutor(2) as threads:
        for version, (seat, move) in enumerate(games.played(seed)[:-1], table.view()["version"]):
            send = partial(table.move, seat, msgspec.to_builtins(move))
            if not isinstance(move, EndTurn):
                ok(send())
                continue
            other = people[1 - seat]
            feed = ok(other.get("/events"))
            posted = len(receiver.await_posts(f"/{other.id}", len(feed["events"])))
            reads = (
                partial(table.get, wait=60, after=version),
                partial(other.get, "/events", wait=60, after=feed["cursor"]),
            )
            held = [threads.submit(_answered_at, read) for read in reads]
            time.sleep(0.05)  # Lets both be held, and the worker fall idle.
            started = time.perf_counter()
            ok(send())
            times = [each.result() for each in held]
            post = receiver.await_posts(f"/{other.id}", posted + 1)[posted]
            assert post.message["type"] == "your_turn"
            yield [(at - started) * 1e3 for at in (*times, post.at)]


def _answered_at(read: Callable[[], httpx.Response]) -> float:
    read().raise_for_status()
    return time.perf_counter()
