"""Seating strangers together.

Tables lie in any shard, so no one commit can both search and sit down. Two agreements stand in:

- Callers who find no table agree on the id of the next one, through a key that moves on only when
  that table is full. The first to commit opens it, and the others join it.
- Twin requests with one Idempotency-Key agree on the table to try, through their receipt. It too
  moves on only from a full table, and a seat never reopens, so twins cannot sit down twice.
"""

from typing import Annotated

from msgspec import Meta, Struct

from harmonies_engine import MAX_PLAYERS, SideName
from harmonies_service.clock import now_ms
from harmonies_service.games.access import Caller, Member, member_of
from harmonies_service.games.change import Change
from harmonies_service.games.commit import Outcome, pause_before, too_busy, update
from harmonies_service.games.context import Context
from harmonies_service.games.joining import JoinRequest, sit_down
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.setup import Name, NewGame, OpenSeat, Request
from harmonies_service.games.sitters import check_name
from harmonies_service.games.starting import set_up
from harmonies_service.store import indexes, keys
from harmonies_service.store.batch import RECEIPT_SECONDS, Batch, swap
from harmonies_service.store.errors import Unreadable
from harmonies_service.store.records import Table

_MAX_TABLES_TRIED = 200
_AGREEMENT_SECONDS = 60


class MatchRequest(Request, frozen=True):
    """The kind of public game to be seated in."""

    players: Annotated[int, Meta(ge=2, le=MAX_PLAYERS)] = 2
    side: SideName = "A"
    spirits: bool = False
    name: Name | None = None


class _Target(Struct, frozen=True):
    game_id: str
    may_open: bool


class _NoRoom(Exception):
    pass


async def match(
    context: Context, caller: Caller, wish: MatchRequest, receipt: Receipt | None
) -> Outcome:
    check_name(context.settings, wish.name, "/name")
    member = await member_of(context, caller)
    full: set[str] = set()
    agreed = None
    for attempt in range(_MAX_TABLES_TRIED):
        await pause_before(attempt)
        target = await _next_target(context, wish, full)
        if receipt:
            proposal = receipt.seal(target)
            agreed = await swap(context.db, receipt.key(), agreed, proposal, RECEIPT_SECONDS)
            target = receipt.open(agreed, _Target)
        try:
            return await _sit_at(context, target, caller, member, wish, receipt)
        except (_NoRoom, Unreadable):
            full.add(target.game_id)
    raise too_busy()


async def retire(context: Context, table: Table) -> None:
    """Move the agreement on from a table that is to be erased, so that its id is never reopened."""
    pool = indexes.pool(len(table.seats), table.options.side, table.options.spirits)
    fresh = keys.new_game_id().encode()
    await swap(context.db, keys.next_table(pool), table.id.encode(), fresh, _AGREEMENT_SECONDS)


async def _next_target(context: Context, wish: MatchRequest, full: set[str]) -> _Target:
    pool = indexes.pool(wish.players, wish.side, wish.spirits)
    for entry in await indexes.oldest(context.db, pool, len(full) + 1):
        if (game_id := indexes.game_id_of(entry)) not in full:
            return _Target(game_id, may_open=False)
    agreed = None
    while agreed is None or agreed.decode() in full:
        proposal = keys.new_game_id().encode()
        agreed = await swap(context.db, keys.next_table(pool), agreed, proposal, _AGREEMENT_SECONDS)
    return _Target(agreed.decode(), may_open=True)


async def _sit_at(
    context: Context,
    target: _Target,
    caller: Caller,
    member: Member | None,
    wish: MatchRequest,
    receipt: Receipt | None,
) -> Outcome:
    async def decide(table: Table | None, batch: Batch) -> Outcome:
        if table is None and target.may_open:
            seats = (OpenSeat(),) * wish.players
            setup = NewGame(seats, wish.side, wish.spirits, visibility="public")
            change = set_up(target.game_id, setup)
        elif table is None or table.status != "waiting" or table.expires_at <= now_ms():
            raise _NoRoom
        elif (seat := caller.seat_at(table)) is not None:
            return Outcome(table, seat, caller.token)
        else:
            change = Change(table)
        return sit_down(context, change, batch, JoinRequest(wish.name), member)

    return await update(context, target.game_id, decide, receipt, Outcome)
