"""Posting an event to a webhook, until its receiver takes it."""

import random
from datetime import UTC, datetime
from typing import ClassVar

import httpx
import msgspec
from msgspec.structs import replace
from standardwebhooks import Webhook

from harmonies_service.accounts import store as accounts
from harmonies_service.clock import to_datetime
from harmonies_service.features.notifications import pacing, sending, store, webhooks
from harmonies_service.features.notifications.schemas import WebhookData, WebhookMessage
from harmonies_service.features.notifications.store import NoticeType
from harmonies_service.jobs.kinds import NETWORK, Job, JobContext
from harmonies_service.metrics import WEBHOOK_POSTS
from harmonies_service.settings import origin_of
from harmonies_service.storage.transaction import Batch, transact

_SHORTEST_WAIT_MS, _LONGEST_WAIT_MS, _GIVE_UP_MS = 3_000, 60 * 60_000, 24 * 60 * 60_000
_LONGEST_WAIT_FOR_A_PLACE_MS = 10_000
# A receiver that takes longer is given fewer posts at once.
_PROMPT_MS = 3_000


class Post(Job, frozen=True, tag="post_webhook"):
    lane = NETWORK
    longest_wait_ms: ClassVar[int] = 60_000
    webhook_id: str
    message_id: str
    event: NoticeType
    game_id: str
    at: int  # of the event
    since: int  # the first attempt
    competition_id: str | None = None


async def post_to_webhook(context: JobContext, job: Post) -> int | None:
    hook, paused_until = await store.read_with_pause(context.db, job.webhook_id)
    if hook and paused_until <= context.clock.now():
        try:
            async with pacing.place(hook) as window:
                # While this post waited, the webhook may have been ended or paused.
                hook, paused_until = await store.read_with_pause(context.db, job.webhook_id)
                if hook and paused_until <= context.clock.now():
                    last, paused_until = await _post(context, hook, job, window)
                    if last.ok:
                        return None
        except pacing.Crowded:
            if hook and not hook.silent:
                return _next_try(context.clock.now(), job, 0, _LONGEST_WAIT_FOR_A_PLACE_MS)
    return _next_try(context.clock.now(), job, paused_until, _LONGEST_WAIT_MS) if hook else None


def _next_try(now: int, job: Post, paused_until: int, longest: int) -> int | None:
    """Waits grow with the time for which it has failed. Chance parts posts that failed together."""
    if now - job.since >= _GIVE_UP_MS:
        return None
    wait = min(max((now - job.since) // 2, _SHORTEST_WAIT_MS), longest)
    jitter = random.randrange(wait // 3)
    return max(now + wait - jitter, paused_until + jitter)


async def _post(
    context: JobContext, hook: store.StoredWebhook, job: Post, window: pacing.Window
) -> tuple[store.Attempt, int]:
    """Tries once, and stores the outcome. Also gives the end of the pause that was asked for."""
    last, pause = await _attempt(context, hook, job)
    now, pause = context.clock.now(), min(pause, _GIVE_UP_MS)
    window.adjust(kept_up=last.ok and now - last.at < _PROMPT_MS)
    WEBHOOK_POSTS.labels("delivered" if last.ok else "failed").inc()

    async def note(batch: Batch) -> None:
        if last.status == httpx.codes.GONE:
            await webhooks.end(context, batch, hook.player, lambda each: each.id == hook.id)
            return
        record = store.WEBHOOK_FORMAT.pack(replace(hook, last=last))
        batch.add("SET", store.WEBHOOK(hook.id), record, "XX")
        if pause:
            batch.add("SET", store.PAUSE(hook.id), now + pause, "PX", pause)

    await transact(context.db, accounts.shard_of(hook.player), note)
    return last, now + pause


async def _attempt(
    context: JobContext, hook: store.StoredWebhook, job: Post
) -> tuple[store.Attempt, int]:
    now = context.clock.now()
    if origin_of(hook.url) not in context.settings.allowed_origins():
        error = "Its origin is not in the worker's HARMONIES_WEBHOOK_ORIGINS."
        return store.Attempt(now, None, error), 0
    message = WebhookMessage(
        job.event,
        to_datetime(job.at),
        WebhookData(job.game_id, hook.player_id, hook.context, job.competition_id),
    )
    body, signed_at = (
        msgspec.json.encode(message).decode(),
        datetime.fromtimestamp(now // 1000, UTC),
    )
    headers = {
        "content-type": "application/json",
        "webhook-id": job.message_id,
        "webhook-timestamp": str(now // 1000),
        "webhook-signature": Webhook(hook.secret).sign(job.message_id, signed_at, body),
    }
    return await sending.send(hook.url, body, headers, now)
