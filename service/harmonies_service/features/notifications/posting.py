"""Posting an event to a webhook, until its receiver takes it."""

import asyncio
from collections import Counter
from datetime import UTC, datetime
from functools import cache, partial
from typing import ClassVar

import httpx
import msgspec
from standardwebhooks import Webhook

from harmonies_service.accounts import store as accounts
from harmonies_service.clock import to_datetime
from harmonies_service.features.notifications import store, webhooks
from harmonies_service.features.notifications.schemas import WebhookData, WebhookMessage
from harmonies_service.features.notifications.store import NoticeType
from harmonies_service.jobs.kinds import NETWORK, Job, JobContext
from harmonies_service.metrics import WEBHOOK_POSTS
from harmonies_service.settings import origin_of
from harmonies_service.storage.transaction import Batch, transact

_ANSWER_SECONDS = 5
_SHORTEST_WAIT_MS, _LONGEST_WAIT_MS, _GIVE_UP_MS = 3_000, 60 * 60_000, 24 * 60 * 60_000
# So that a receiver that never answers ties up only so many of a worker's sockets.
_POSTS_AT_ONCE = 8
_posting: Counter[str] = Counter()
_tls = cache(httpx.create_ssl_context)


class Post(Job, frozen=True, tag="post_webhook"):
    lane = NETWORK
    longest_wait_ms: ClassVar[int] = 60_000
    webhook_id: str
    message_id: str
    event: NoticeType
    game_id: str
    at: int  # of the event
    since: int  # the first attempt


async def post_to_webhook(context: JobContext, job: Post) -> int | None:
    if not (hook := await store.read_webhook(context.db, job.webhook_id)):
        return None
    if _posting[hook.id] < _POSTS_AT_ONCE:
        _posting[hook.id] += 1
        try:
            hook.last = await _attempt(context, hook, job)
        finally:
            _posting.subtract([hook.id])
            if not _posting[hook.id]:
                del _posting[hook.id]
        WEBHOOK_POSTS.labels("delivered" if hook.last.ok else "failed").inc()
        await transact(context.db, accounts.shard_of(hook.player), partial(_note, context, hook))
        if hook.last.ok:
            return None
    # A wait of half as long as it has failed so far makes each wait longer than the last.
    now = context.clock.now()
    wait = min(max((now - job.since) // 2, _SHORTEST_WAIT_MS), _LONGEST_WAIT_MS)
    return now + wait if now - job.since < _GIVE_UP_MS else None


async def _note(context: JobContext, hook: store.StoredWebhook, batch: Batch) -> None:
    if hook.last and hook.last.status == httpx.codes.GONE:
        await webhooks.end(context, batch, hook.player, lambda each: each.id == hook.id)
    else:
        batch.add("SET", store.WEBHOOK(hook.id), store.WEBHOOK_FORMAT.pack(hook), "XX")


async def _attempt(context: JobContext, hook: store.StoredWebhook, job: Post) -> store.Attempt:
    now = context.clock.now()
    if origin_of(hook.url) not in context.settings.allowed_origins():
        return store.Attempt(
            now, None, "Its origin is not in the worker's HARMONIES_WEBHOOK_ORIGINS."
        )
    message = WebhookMessage(
        job.event, to_datetime(job.at), WebhookData(job.game_id, hook.player_id, hook.context)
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
    try:
        # A client of its own, so that receivers share no pool and no cookies. No body is read.
        async with (
            asyncio.timeout(_ANSWER_SECONDS),
            httpx.AsyncClient(verify=_tls(), trust_env=False, timeout=None) as client,
            client.stream("POST", hook.url, content=body, headers=headers) as answer,
        ):
            return store.Attempt(now, answer.status_code)
    except TimeoutError:
        return store.Attempt(now, None, f"No answer within {_ANSWER_SECONDS} s.")
    except httpx.HTTPError as error:
        return store.Attempt(now, None, f"The connection failed ({type(error).__name__}).")
