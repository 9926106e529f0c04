"""Carrying a game's events to each player's feed, and from there to their webhooks."""

import asyncio
from hashlib import sha256
from typing import cast

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import DataRequested, PlayerDeleted
from harmonies_service.accounts.model import Account
from harmonies_service.accounts.principal import owner_of
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.games.events import Notice
from harmonies_service.features.notifications import store, webhooks
from harmonies_service.features.notifications.posting import Post
from harmonies_service.features.notifications.schemas import Feed, FeedEvent
from harmonies_service.features.notifications.store import NoticeType, StoredEvent
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage.transaction import Batch


async def tell_players(context: JobContext, delivery: Delivery[Notice]) -> None:
    async def tell(account: Account | None, batch: Batch) -> None:
        if account is None:
            return
        hooks, now = await store.read_webhooks(context.db, account.key), context.clock.now()
        for number, notice in enumerate(n for n in delivery.events if account.key in n.players):
            kind = cast(NoticeType, notice.__struct_config__.tag)
            event = StoredEvent(delivery.at, kind, notice.game_id, notice.competition_id)
            store.append(batch, account.key, event, now)
            for hook in hooks:
                message_id = sha256(f"{delivery.name} {number} {hook.id}".encode()).hexdigest()[:24]
                post = Post(
                    hook.id,
                    f"msg_{message_id}",
                    kind,
                    event.game_id,
                    event.at,
                    now,
                    event.competition_id,
                )
                due.schedule(batch, post, owner_of(account.key), now, now)

    async def tell_once(key: bytes) -> None:
        purpose = f"feed {await accounts.id_of(context.db, key)}"
        await accounts.update(
            context.db, key, tell, delivery.receipt(accounts.shard_of(key), purpose)
        )

    await asyncio.gather(*map(tell_once, {key for n in delivery.events for key in n.players}))


async def read(context: Context, key: bytes, after: str, limit: int) -> Feed:
    found = await store.events_after(context.db, key, after, limit, context.clock.now())
    events = [
        FeedEvent(name, to_datetime(e.at), e.type, e.game_id, e.competition_id)
        for name, e in found.items()
    ]
    return Feed(events, events[-1].id if events else after)


async def erase(context: JobContext, delivery: Delivery[PlayerDeleted]) -> None:
    name = delivery.event.key.hex()
    await context.db.call("DEL", store.FEED(name), store.WEBHOOKS(name))


async def export(context: Context, request: DataRequested) -> None:
    key = request.account.key
    request.data["events"] = (await read(context, key, "0-0", store.KEPT_EVENTS)).events
    request.data["webhooks"] = list(map(webhooks.view, await store.read_webhooks(context.db, key)))
