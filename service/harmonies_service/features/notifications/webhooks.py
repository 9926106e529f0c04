"""A player's webhooks: making, listing and ending them."""

import base64
import secrets
from collections.abc import Callable

from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.notifications import store
from harmonies_service.features.notifications.schemas import (
    CreatedWebhook,
    NewWebhook,
    Webhook,
    WebhookDelivery,
)
from harmonies_service.http.caller import Caller
from harmonies_service.http.own_account import change_account
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.settings import origin_of
from harmonies_service.storage import accounts, keys
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.transaction import Batch


class _Made(Stored):
    id: str
    secret: str


_MADE_FORMAT = Format(_Made)


async def create(context: Context, caller: Caller, wish: NewWebhook) -> CreatedWebhook:
    async def decide(account: accounts.Account, batch: Batch) -> _Made:
        if origin_of(wish.url) not in context.settings.allowed_origins():
            raise invalid(
                "/url",
                "Expected a plain URL with one of the operator's HARMONIES_WEBHOOK_ORIGINS.",
                "not_allowed",
            )
        before = await store.read_webhooks(context.db, account.key)
        if len(before[0]) >= (most := context.settings.max_webhooks):
            raise Refusal(Code.LIMIT_REACHED, f"A player has at most {most} webhooks. Delete one.")
        made = _Made(
            keys.new_id(batch.shard), "whsec_" + base64.b64encode(secrets.token_bytes(24)).decode()
        )
        assert caller.digest
        hook = store.StoredWebhook(
            made.id,
            account.key,
            account.id,
            caller.digest,
            wish.url,
            made.secret,
            wish.context,
            context.clock.now(),
        )
        store.write_webhooks(batch, account.key, before, [*before[0], hook])
        return made

    made = await change_account(context, caller, decide, _MADE_FORMAT)
    return CreatedWebhook(made.id, wish.url, made.secret)


async def delete(context: Context, caller: Caller, webhook_id: str) -> None:
    async def decide(account: accounts.Account, batch: Batch) -> None:
        if not await end(context, batch, account.key, lambda hook: hook.id == webhook_id):
            raise Refusal(Code.NOT_FOUND, "You have no such webhook.")

    await change_account(context, caller, decide)


async def end(
    context: Context, batch: Batch, key: bytes, which: Callable[[store.StoredWebhook], bool]
) -> bool:
    """Have the batch end these of the player's webhooks. False if there are none."""
    before = await store.read_webhooks(context.db, key)
    kept = [hook for hook in before[0] if not which(hook)]
    store.write_webhooks(batch, key, before, kept)
    return len(kept) < len(before[0])


def view(hook: store.StoredWebhook) -> Webhook:
    last = hook.last
    delivery = (
        WebhookDelivery(to_datetime(last.at), last.ok, last.status, last.error) if last else None
    )
    return Webhook(hook.id, hook.url, hook.context, to_datetime(hook.created_at), delivery)
