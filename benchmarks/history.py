"""What an archived game costs in Redis, and a page of history with 100 games and with 10,000."""

from contextlib import ExitStack
from itertools import repeat
from statistics import median
from typing import Any

import msgspec

from benchmarks import games, rig
from benchmarks.load import drive, request
from benchmarks.rig import report
from harmonies_engine import EndTurn
from harmonies_service.features.history import store
from harmonies_service.storage import keys
from tests.support import processes
from tests.support.api import ok
from tests.support.players import Person

_ROUNDS, _SECONDS = 15, 0.2
# The first are enough for Redis to give up its compact form of small indexes.
_FIRST_GAMES, _GAMES = 150, 400


def run() -> None:
    _size()
    with ExitStack() as stack:
        small, large = (_pages(stack, count) for count in (100, 10_000))
        for name in small:
            pairs = [(_ms(*small[name]), _ms(*large[name])) for _ in range(_ROUNDS)]
            few, many = map(median, zip(*pairs, strict=True))
            ratio = median(many / few for few, many in pairs)
            baseline = f"with 100 {few:.3f} ms, ratio {ratio:.2f}"
            report(f"{name}, 10,000 games", f"{many:.3f} ms", baseline, "within 10%", ratio < 1.1)


def _size() -> None:
    with (
        rig.store() as redis,
        rig.product(redis.url) as ours,
        processes.worker(redis_url=redis.url, finished_ttl=0.1),
    ):
        ada, bo = Person(ours.api, "Ada Lovelace"), Person(ours.api, "Bo Peep")

        def archive(count: int) -> int:
            for number in range(count):
                _finish(ada, bo, number)
            _settle(redis)
            _delete(redis, "*:feed:*")
            return rig.stored_bytes(redis)

        before = archive(_FIRST_GAMES)
        each = (archive(_GAMES) - before) / _GAMES / 1000
        assert redis.client.zcard(store.HISTORY(bo.id)) == _FIRST_GAMES + _GAMES
        record = ours.api.get(f"/v1/games/{bo.history(1)[0]['id']}/record").raise_for_status()
        for seed in range(games.SEEDS):
            _play_by_turns(ada, bo, seed)
        _settle(redis)
        feeds = redis.client.keys("*:feed:*")
        events = sum(map(redis.client.xlen, feeds)) / games.SEEDS
        told = sum(redis.client.memory_usage(feed, 0) for feed in feeds) / games.SEEDS / 1000
    baseline = f"its record as JSON {len(record.content) / 1000:.1f} KB"
    report("an archived two-player game", f"{each:.2f} KB", baseline, "under 1.5 KB", each < 1.5)
    report("its events in both feeds, for a week", f"{told:.2f} KB", f"{events:.0f} events")


def _finish(host: Person, guest: Person, number: int) -> None:
    """A whole public game, whose moves are played as the guest joins."""
    moves = msgspec.to_builtins(games.opening(number, 1))
    host.play(guest, seed=number % games.SEEDS, moves=moves, visibility="public")


def _play_by_turns(host: Person, guest: Person, seed: int) -> None:
    table, turn = host.play(guest, seed=seed), []
    for seat, move in games.played(seed):
        turn.append(msgspec.to_builtins(move))
        if isinstance(move, EndTurn):
            ok(table.move(seat, *turn))
            turn = []


def _settle(redis: Any) -> None:
    """Wait until the games have expired, and delete what would expire within minutes."""
    for pattern in ("*:game:*", "*:outbox:*", "*:jobs:outbox"):
        processes.eventually(lambda pattern=pattern: not redis.client.keys(pattern), 300)
    for pattern in ("*:applied:*", "*:tries:*"):
        _delete(redis, pattern)


def _delete(redis: Any, pattern: str) -> None:
    redis.client.delete("nothing", *redis.client.keys(pattern))


def _pages(stack: ExitStack, count: int) -> dict[str, tuple[str, bytes]]:
    """Requests to a server whose archive has one played game, and copies of it."""
    redis = stack.enter_context(rig.store())
    ours = stack.enter_context(rig.product(redis.url))
    ada, bo = Person(ours.api), Person(ours.api, "Bo")
    with processes.worker(redis_url=redis.url):
        _finish(ada, bo, 0)
        game = store.ARCHIVE_FORMAT.unpack(redis.client.get(store.ARCHIVE(ada.history(1)[0]["id"])))
    copies, places = redis.client.pipeline(transaction=False), []
    for _ in range(count - 1):
        game_id, game.finished_at = keys.new_id(), game.finished_at - 1000
        copies.set(store.ARCHIVE(game_id), store.ARCHIVE_FORMAT.pack(game, compress=True))
        copies.zadd(store.HISTORY(ada.id), {store.member(game_id, game): 0})
        places.append(store.place(game_id, game).hex())
    copies.execute()
    paths = {
        "the first page of history": "/v1/me/history?limit=20",
        "a page from its middle": f"/v1/me/history?limit=20&cursor={places[count // 2]}",
    }
    assert all(
        len(ok(ours.api.request("GET", p, ada.token))["games"]) == 20 for p in paths.values()
    )
    return {name: (ours.url, request(path, ada.token)) for name, path in paths.items()}


def _ms(url: str, message: bytes) -> float:
    return drive(url, [repeat(message)], _SECONDS).ms(50)
