"""A player's competitions, after a ban, an unranking or a deletion, and in their data."""

import asyncio
from functools import partial

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import (
    AccountChanged,
    DataRequested,
    PlayerDeleted,
    PlayerEvent,
)
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import publish
from harmonies_service.context import Context
from harmonies_service.features.competitions import advancing, entering, reading, store
from harmonies_service.features.competitions.model import StoredCompetition
from harmonies_service.features.competitions.standings import Rows
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage import merged
from harmonies_service.storage.transaction import Batch

_AT_ONCE = 50


class StandingChanged(PlayerEvent, frozen=True, tag="standing_changed"):
    """The player has been banned, or has gained or lost their place in the daily standings."""


async def notice_change(context: Context, changed: AccountChanged) -> None:
    before, after = (
        (account.banned, entering.may_rank(context.settings, account))
        for account in (changed.before, changed.after)
    )
    if before != after:
        publish(context, changed.batch, changed.after, StandingChanged)


async def follow_change(context: Context, delivery: Delivery[StandingChanged]) -> int | None:
    async def step(cursor: str | None) -> str | None:
        entries = await store.entered(context.db, event.key, cursor, _AT_ONCE)
        await _update_each(context, event, await accounts.read(context.db, event.key), entries)
        return entries[-1] if len(entries) == _AT_ONCE else None

    event = delivery.event
    return await delivery.in_steps(context, "competitions", step)


async def erase(context: Context, delivery: Delivery[PlayerDeleted]) -> int | None:
    key = delivery.event.key
    if not (entries := await store.entered(context.db, key, None, _AT_ONCE)):
        return None
    await _update_each(context, delivery.event, None, entries)
    await context.db.call("ZREM", store.ENTERED(key.hex()), *entries)
    return context.clock.now()


async def export(context: Context, request: DataRequested) -> None:
    member = Member(request.account.id, request.account.key, b"")
    pages = [await reading.own(context, member, None, None, _AT_ONCE)]
    while cursor := pages[-1].next_cursor:
        pages.append(await reading.own(context, member, None, cursor, _AT_ONCE))
    request.data["competitions"] = [each for page in pages for each in page.competitions]


async def _update_each(
    context: Context, player: PlayerEvent, account: Account | None, entries: list[str]
) -> None:
    """`account` is None for a player who is deleted."""
    decide = partial(_update, context, player, account)
    found = await asyncio.gather(*(store.read(context.db, merged.id_of(e)) for e in entries))
    await asyncio.gather(*(store.update(context.db, c.id, decide) for c in found if c))


async def _update(
    context: Context,
    player: PlayerEvent,
    account: Account | None,
    c: StoredCompetition,
    batch: Batch,
) -> None:
    gone, rows = account is None or account.banned, Rows(context.db, batch, c)
    if entrant := await rows.get(c.slot_of(player.id)):
        if gone and not c.over:
            await entering.withdraw(context, batch, c, rows, entrant)
        if account is None:
            entrant.player = entrant.player_id = None
        elif c.par_game:
            entrant.hidden = not entering.may_rank(context.settings, account)
        rows.save()
    if gone and c.organizer == player.key:
        if c.status == "open" and not c.starts_at:  # Nobody is left who could start it.
            advancing.cancel(context, batch, c)
        store.unindex(batch, c)
        if account:  # Its name may be what they were banned for.
            c.listed = False
        else:
            batch.add("ZREM", store.ENTERED(player.key.hex()), store.entry(c))
            c.organizer = c.organizer_id = None
        store.index(batch, c)
        store.write(batch, c)
