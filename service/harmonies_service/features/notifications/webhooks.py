"""A player's webhooks: making, listing and ending them."""

import base64
import secrets
from collections.abc import Callable

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import DeviceRevoked
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import change_account
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.notifications import store
from harmonies_service.features.notifications.schemas import (
    CreatedWebhook,
    NewWebhook,
    Webhook,
    WebhookDelivery,
)
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.settings import origin_of
from harmonies_service.storage import keys
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch


class _Made(Stored):
    id: str
    secret: str


_MADE_FORMAT = Format(_Made)


async def create(
    context: Context, actor: Member, wish: NewWebhook, key: IdempotencyKey | None = None
) -> CreatedWebhook:
    async def decide(account: Account, batch: Batch) -> _Made:
        if origin_of(wish.url) not in context.settings.allowed_origins():
            raise invalid(
                "/url",
                "Expected a plain URL with one of the operator's HARMONIES_WEBHOOK_ORIGINS.",
                "not_allowed",
            )
        before = await store.read_webhooks(context.db, account.key, batch)
        if len(before) >= (most := context.settings.max_webhooks):
            raise Refusal(Code.LIMIT_REACHED, f"A player has at most {most} webhooks. Delete one.")
        made = _Made(
            keys.new_id(batch.shard), "whsec_" + base64.b64encode(secrets.token_bytes(24)).decode()
        )
        hook = store.StoredWebhook(
            made.id,
            account.key,
            account.id,
            actor.digest,
            wish.url,
            made.secret,
            wish.context,
            context.clock.now(),
        )
        batch.add("SET", store.WEBHOOK(hook.id), store.WEBHOOK_FORMAT.pack(hook))
        store.list_webhooks(batch, account.key, [*before, hook])
        return made

    receipt = key.receipt(_MADE_FORMAT, accounts.shard_of(actor.key)) if key else None
    made = await change_account(context, actor, actor.key, decide, receipt)
    return CreatedWebhook(made.id, wish.url, made.secret)


async def delete(context: Context, actor: Member | None, target: bytes, webhook_id: str) -> None:
    async def decide(account: Account, batch: Batch) -> None:
        if not await end(context, batch, account.key, lambda hook: hook.id == webhook_id):
            raise Refusal(Code.NOT_FOUND, "You have no such webhook.")

    await change_account(context, actor, target, decide)


async def end(
    context: Context, batch: Batch, key: bytes, which: Callable[[store.StoredWebhook], bool]
) -> bool:
    """Have the batch end these of the player's webhooks. False if there are none."""
    before = await store.read_webhooks(context.db, key, batch)
    if ended := [hook for hook in before if which(hook)]:
        store.list_webhooks(batch, key, [hook for hook in before if hook not in ended])
    for hook in ended:
        batch.add("DEL", store.WEBHOOK(hook.id))
        batch.add("DEL", store.PAUSE(hook.id))
    return bool(ended)


async def end_with_device(context: Context, revoked: DeviceRevoked) -> None:
    """One batch may revoke several devices, so it keeps only those of devices that are left."""
    left = {device.digest for device in revoked.account.tokens}
    await end(context, revoked.batch, revoked.account.key, lambda hook: hook.made_by not in left)


def view(hook: store.StoredWebhook) -> Webhook:
    last = hook.last
    delivery = (
        WebhookDelivery(to_datetime(last.at), last.ok, last.status, last.error) if last else None
    )
    return Webhook(hook.id, hook.url, hook.context, to_datetime(hook.created_at), delivery)
