"""Holds what the clients saw against what Redis keeps."""

import asyncio
from dataclasses import dataclass
from datetime import datetime

import msgspec

from harmonies_engine import Game, IllegalMove, Move, judge
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.storage import store as games
from harmonies_service.features.games.wire import views
from harmonies_service.storage import keys, scanning
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable
from tests.support.processes import eventually

_LEAST_EXTENSION_SECONDS = 0.5


@dataclass
class Kept:
    table: StoredGame
    log: list  # events, as JSON has them


def read_store(url):
    """Every game in Redis, by id."""

    async def read():
        db, kept = Database(url), {}
        try:
            async for _, names in scanning.scan(db):
                for game_id in (
                    i for kind, i in map(keys.split, names) if kind == games.STATE.name
                ):
                    table, events = await games.read_with_events(db, game_id, 0, 100_000)
                    events = list(map(views.event_view, events))
                    kept[game_id] = Kept(table, msgspec.json.decode(msgspec.json.encode(events)))
        except Unavailable:
            return None  # A busy disk can stall Redis, which says nothing about the history.
        finally:
            await db.aclose()
        return kept

    return eventually(lambda: asyncio.run(read()))


def violations(witnesses, store):
    strays = store.keys() - {witness.id for witness in witnesses}
    found = [f"{game_id}: created, but no client was told" for game_id in sorted(strays)]
    for witness in witnesses:
        problems = [f"client failed: {witness.trouble}"] if witness.trouble else []
        if kept := store.get(witness.id):
            for check in (_acknowledged_once, _streamed_once, _replays, _finished):
                problems += check(witness, kept)
        else:
            problems.append("game lost")
        found += [f"{witness.id}: {problem}" for problem in problems]
    return found


def unfair_timeouts(clocked, blackouts):
    """`clocked` has each game's clock and log. A seat gets all of its time outside blackouts."""
    for game_id, (seconds, log) in clocked.items():
        for event in log:
            at = datetime.fromisoformat(event["at"]).timestamp()
            if event["revealed"]:
                began = at
            elif event["type"] == "timed_out":
                lost = sum(max(min(end, at) - max(start, began), 0) for start, end in blackouts)
                if (had := at - began - lost) < seconds - _LEAST_EXTENSION_SECONDS:
                    yield f"{game_id}: timed out through an outage, with {had:.1f} of {seconds} s"


def _acknowledged_once(witness, kept):
    logged = {
        event["version"]: (event["seat"], event["move"])
        for event in kept.log
        if event["type"] == "moved" and event["seat"] in witness.seats
    }
    for ack in witness.acks:
        for version, move in enumerate(ack.moves, ack.version - len(ack.moves) + 1):
            if logged.pop(version, None) != (ack.seat, move):
                yield f"acknowledged move lost at version {version}"
    for version in logged:
        yield f"move at version {version} applied with no acknowledgement of its own"


def _streamed_once(witness, kept):
    if witness.streamed != kept.log:
        yield f"stream differs from the log; it gave {[e['version'] for e in witness.streamed]}"


def _replays(witness, kept):
    table = kept.table
    moves = [msgspec.convert(event["move"], Move) for event in kept.log if event["type"] == "moved"]
    try:
        game = Game.new(table.state.deal, len(table.seats)).play(moves)
    except IllegalMove as error:
        yield f"log does not replay: {error.detail}"
        return
    if game != table.state or len(kept.log) != table.version:
        yield "log replays to another state"
    resigned = [event["seat"] for event in kept.log if event["type"] == "resigned"]
    reason = ("resignation" if witness.acks else "timeout") if resigned else None
    if table.result and not (resigned or game.position.over):
        yield "log ends before the game does"
    elif table.result and table.result != judge(game.position, resigned=resigned, reason=reason):
        yield "log replays to another result"


def _finished(witness, kept):
    ends = sum(event["type"] == "finished" for event in kept.log)
    if witness.declines:
        if [event["type"] for event in kept.log] != ["created", "declined", "abandoned"]:
            yield f"challenge not declined once: the game is {kept.table.status}"
    elif kept.table.status != "finished" or not kept.table.result:
        yield f"game not finished: it is {kept.table.status}"
    elif ends != 1:
        yield f"game scored {ends} times"
