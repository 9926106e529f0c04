"""Routes of the feed and of webhooks."""

from typing import Annotated

from litestar import Controller, delete, get, post
from litestar.params import JSONBody, QueryParameter

from harmonies_service.clock import to_datetime
from harmonies_service.features.games.routes import examples
from harmonies_service.features.notifications import feed, store, webhooks
from harmonies_service.features.notifications.schemas import (
    CreatedWebhook,
    Feed,
    FeedEvent,
    NewWebhook,
    WebhookList,
    WebhookMessage,
)
from harmonies_service.http.parameters import ACCOUNT_CHANGES, After, Wait, id_parameter
from harmonies_service.http.request import TOKEN_REQUIRED, ApiRequest
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

_URL, _WEBHOOK_ID = "https://relay.example.com/harmonies", "7d0b52c4e91a38f6b2c05e1d"


def _feed(_: Settings) -> Feed:
    cursor = f"{examples.NOON}-0"
    return Feed(
        [FeedEvent(cursor, to_datetime(examples.NOON), "your_turn", examples.GAME_ID, None)], cursor
    )


def _created(_: Settings) -> CreatedWebhook:
    return CreatedWebhook(_WEBHOOK_ID, _URL, examples.secret("whsec"))


def _listed(_: Settings) -> WebhookList:
    last = store.Attempt(examples.NOON, 204)
    hook = store.StoredWebhook(
        _WEBHOOK_ID, b"", "", b"", _URL, "", "a push token", examples.NOON, last
    )
    return WebhookList([webhooks.view(hook)])


EXAMPLES = [_feed, _created, _listed]


class NotificationsController(Controller):
    path = "/v1/me"
    tags = ("notifications",)
    security = TOKEN_REQUIRED

    @get("/events")
    async def list_my_events(
        self,
        request: ApiRequest,
        after: After = "0-0",
        wait: Wait = 0,
        limit: Annotated[
            int, QueryParameter(ge=1, le=store.KEPT_EVENTS, description="The most events to give.")
        ] = store.KEPT_EVENTS,
    ) -> Feed:
        """Read what has happened in all my games.

        Each event comes once and in order, and is kept for a week or for 1,000 events. `wait` holds
        the answer until there is one.
        """
        key = request.member.key
        return await request.poll(
            store.feed_channel(key),
            wait,
            lambda: feed.read(request.context, key, after, limit),
            lambda found: bool(found.events),
        )

    @post(
        "/webhooks",
        idempotent=True,
        errors=[Code.LIMIT_REACHED],
        examples={"to_a_push_relay": {"url": _URL, "context": "a push token"}},
        links=lambda _: {"delete_webhook": {"parameters": {"id": "$response.body#/id"}}},
        posts={"event": WebhookMessage},
    )
    async def create_webhook(
        self, request: ApiRequest, data: JSONBody[NewWebhook]
    ) -> CreatedWebhook:
        """Have my events posted to a URL.

        Each is a WebhookMessage, and is retried for a day with the same `webhook-id` until it gets
        a 2xx. The webhook ends with the token that made it, and on a 410.
        """
        request.charge(ACCOUNT_CHANGES)
        return await webhooks.create(request.context, request.member, data, request.key)

    @get("/webhooks")
    async def list_webhooks(self, request: ApiRequest) -> WebhookList:
        """List my webhooks."""
        hooks = await store.read_webhooks(request.context.db, request.member.key)
        return WebhookList(list(map(webhooks.view, hooks)))

    @delete("/webhooks/{id:str}")
    async def delete_webhook(
        self, request: ApiRequest, webhook_id: Annotated[str, id_parameter("webhook")]
    ) -> None:
        """End a webhook."""
        await webhooks.delete(request.context, request.member, request.member.key, webhook_id)
