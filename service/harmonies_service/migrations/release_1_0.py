"""What release 1.0 stored, or left out. Release 1.1 converted only some of it."""

import re
from collections.abc import Iterator
from contextlib import aclosing
from itertools import pairwise

from msgspec.structs import replace

from harmonies_engine import EndTurn
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded
from harmonies_service.accounts.model import Account, Device
from harmonies_service.context import Context
from harmonies_service.features.analysis.store import AnswerHint
from harmonies_service.features.games.model.event_log import Event, Moved, Resigned, pack_event
from harmonies_service.features.games.model.game import SeatHolder, StoredGame
from harmonies_service.features.games.storage import store
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import URGENT, Job, JobContext
from harmonies_service.migrations import upgrades
from harmonies_service.storage import keys, receipts
from harmonies_service.storage.database import Database
from harmonies_service.storage.formats import Format, Stored, unchanged
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch, transact

DUE = KeyKind("due:LANE", "jobs of release 1.0, until they are migrated")
BEGUN = KeyKind("begun", "jobs that release 1.0 had begun")
SWEPT = KeyKind("swept", "that release 1.1 has looked for the players of release 1.0")

_POOL = re.compile("[0-9]:[AB]:[01]")
_HINT = re.compile(f"({keys.ID_PATTERN}):([0-9]+):([a-z]+)".encode())
_OWNER = "1" * 16


class _FirstToken(Stored):
    """A player was a token with a name."""

    id: str
    key: bytes = b""
    name: str = ""


_FIRST_TOKEN_FORMAT = Format(_FirstToken, unchanged, unchanged)


class Reschedule(Job, frozen=True, tag="reschedule"):
    """What release 1.1 made of a job of release 1.0."""

    lane = URGENT
    runs_when_full = True
    game_id: str


async def reschedule(context: JobContext, job: Reschedule) -> None:
    await _convert_game(context, job.game_id)


async def convert(context: Context, key: str) -> None:
    kind, rest = keys.split(key)
    if kind == store.STATE.name:
        await _convert_game(context, rest)
    elif kind == accounts.TOKEN.name:
        await _make_account(context, bytes.fromhex(rest))
    elif kind == receipts.SEALED.name and re.fullmatch(f"[0-9a-f]+:{keys.ID_PATTERN}", rest):
        await _copy_receipt(context, key, *rest.split(":"))
    elif kind == DUE.name:
        await _convert_lane(context, key, rest)
    elif kind in (BEGUN.name, SWEPT.name) or (kind == "pool" and _POOL.fullmatch(rest)):
        await context.db.call("DEL", key)


async def _make_account(context: Context, digest: bytes) -> None:
    """Seats and indexes name the player by this hash, so it becomes the account's key."""

    async def decide(batch: Batch) -> None:
        token = await batch.load(context.db, accounts.TOKEN(digest.hex()), _FIRST_TOKEN_FORMAT)
        if token and not token.key:
            await context.db.call("SET", accounts.ALIAS(token.id), digest)
            account = Account(id=token.id, key=digest, name=token.name, tokens=[])
            batch.guard(accounts.ACCOUNT(digest.hex()), None)
            accounts.add_token(
                batch, account, Device(keys.new_id(), digest, None, context.clock.now())
            )
            accounts.write(batch, account)
            await context.announce(AccountAdded(batch, account))

    await transact(context.db, accounts.shard_of(digest), decide)


async def _copy_receipt(context: Context, key: str, name: str, game_id: str) -> None:
    """Those of moves were sealed too, and a move now looks only in its game's hash."""
    record = await context.db.call("GET", key)
    if record and record[0] == 1 and await context.db.call("EXISTS", store.STATE(game_id)):
        batch = Batch(keys.shard_of(game_id))
        batch.add("HSETNX", receipts.PLAIN(game_id), bytes.fromhex(name)[:12], record)
        batch.add("EXPIRE", receipts.PLAIN(game_id), receipts.KEPT_SECONDS)
        batch.frees_memory = True
        await batch.commit(context.db)


async def _convert_game(context: Context, game_id: str) -> None:
    """Give it its players' ids, the payloads of its events, its index entries and its timer."""

    async def decide(before: StoredGame | None, batch: Batch) -> None:
        if before is None or before.owner != upgrades.owner_in_release_1_0(game_id):
            return
        batch.frees_memory = True  # Its expiry may be what the game needs.
        _, events = await store.read_with_events(context.db, game_id, 0, before.version)
        for event in _payloads_added(before, events):
            batch.add("LSET", store.LOG(game_id), event.version - 1, pack_event(event))
        seats = [await _identified(context, holder) for holder in before.seats]
        if (game := replace(before, seats=tuple(seats))) != before or batch.writes:
            game.last_entry = b""
            await store.append(context, batch, before, game, ())
        await store.reindex(context, batch, None, game)

    await store.update(context.db, game_id, decide)


async def _identified(context: Context, holder: SeatHolder) -> SeatHolder:
    if holder.player_id or not holder.player:
        return holder
    # The token first: it is only ever revoked once it has an account.
    found = await accounts.read_token(context.db, holder.player) or await accounts.read(
        context.db, holder.player
    )
    return replace(holder, player_id=found.id if found else None)


def _payloads_added(game: StoredGame, events: list[Event]) -> Iterator[Event]:
    """Its log said neither who made a move nor why a seat resigned, but the events before do."""
    bots = {seat for seat, holder in enumerate(game.seats) if holder.kind == "bot"}
    timed_out = False
    for last, event in pairwise(events):
        if event.type == "resigned" and event.seat is not None:
            bots.add(event.seat)
        if event.type == "resigned" and not event.payload:
            by_clock = last.type == "timed_out" and last.at == event.at
            yield replace(event, payload=Resigned("timeout" if by_clock else "resignation"))
        elif event.type == "moved" and not event.payload:
            yield replace(event, payload=Moved(timed_out or event.seat in bots))
        timed_out = event.type == "timed_out" or (timed_out and not isinstance(event.move, EndTurn))


async def _convert_lane(context: Context, key: str, lane: str) -> None:
    """Only hints are carried over, since each game gets its timer anew."""
    # RQ's jobs name a function that is gone. Any of today's are queued again when their leases end.
    async with aclosing(Database(context.settings.queue_url or context.db.address)) as queues:
        await queues.call("DEL", f"rq:queue:harmonies-{lane}")
    batch, now = Batch(keys.shard_of_key(key)), context.clock.now()
    batch.frees_memory = True
    members = await context.db.call("ZRANGE", key, 0, -1)
    for found in filter(None, map(_HINT.fullmatch, members)):
        job = AnswerHint(found[1].decode(), int(found[2]), found[3].decode())
        due.schedule(batch, job, _OWNER, now, now)
    batch.add("DEL", key)
    await batch.commit(context.db)
