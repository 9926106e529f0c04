"""What the feed and webhooks take, answer and send."""

from typing import Annotated

from msgspec import Meta, Struct

from harmonies_service.features.games.wire.schemas import CompetitionId, Time
from harmonies_service.features.notifications.store import NoticeType
from harmonies_service.wire.decoding import Body
from harmonies_service.wire.names import Named

NAMES = [Named("FeedEventType", NoticeType, "What a player is told of.", grows=True)]

WebhookContext = Annotated[
    Annotated[str, Meta(max_length=1024)] | None,
    Meta(description="The app's own string, such as a device's push token. Each post has it."),
]


class FeedEvent(Struct):
    """Something that happened in one of a player's games."""

    id: Annotated[str, Meta(description="It also serves as `after`.")]
    at: Time
    type: NoticeType
    game_id: str
    competition_id: CompetitionId


class Feed(Struct):
    """Events, oldest first. Send `cursor` as `after` for those that follow."""

    events: list[FeedEvent]
    cursor: str


class NewWebhook(Body, frozen=True):
    """Where to post the player's events."""

    url: Annotated[
        str, Meta(max_length=2048, description="Its origin must be one that the operator allows.")
    ]
    context: WebhookContext = None


class CreatedWebhook(Struct):
    """A new webhook. Its secret, which signs each post, is shown only here."""

    id: str
    url: str
    secret: str


class WebhookDelivery(Struct):
    """How an attempt to post ended."""

    at: Time
    ok: bool
    status: Annotated[int | None, Meta(description="The receiver's; null without an answer.")]
    error: Annotated[str | None, Meta(description="Why there was no answer.")]


class Webhook(Struct):
    """A webhook, and how the last post to it went."""

    id: str
    url: str
    context: WebhookContext
    created_at: Time
    last_delivery: WebhookDelivery | None


class WebhookList(Struct):
    """A player's webhooks, oldest first."""

    webhooks: list[Webhook]


class WebhookData(Struct):
    """Whom and what a post is about."""

    game_id: str
    player_id: str
    context: WebhookContext
    competition_id: CompetitionId


class WebhookMessage(Struct):
    """What is posted to a webhook, signed as the Standard Webhooks specification says."""

    type: NoticeType
    timestamp: Time
    data: WebhookData
