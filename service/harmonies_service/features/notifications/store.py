"""A player's feed and webhooks, in the shard of their account."""

from typing import Literal

from harmonies_service.backups.kinds import Copy, Holder
from harmonies_service.storage import keys
from harmonies_service.storage.database import Database
from harmonies_service.storage.formats import Format, Stored, unchanged
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

NoticeType = Literal[
    "challenged", "declined", "game_started", "your_turn",
    "deadline_near", "timed_out", "game_finished", "rematch_offered",
]  # fmt: skip
KEPT_MS, KEPT_EVENTS = 7 * 24 * 60 * 60 * 1000, 1000


class StoredEvent(Stored, array_like=True):
    at: int
    type: NoticeType
    game_id: str
    competition_id: str | None = None


class Attempt(Stored):
    at: int
    status: int | None
    error: str | None = None

    @property
    def ok(self) -> bool:
        return 200 <= (self.status or 0) < 300


class StoredWebhook(Stored):
    id: str
    player: bytes
    player_id: str
    made_by: bytes  # a token's hash
    url: str
    secret: str
    context: str | None
    created_at: int
    last: Attempt | None = None

    @property
    def silent(self) -> bool:
        """The last attempt got no answer."""
        return self.last is not None and self.last.status is None


class WebhookIds(Stored):
    ids: list[str]


EVENT_FORMAT, WEBHOOK_FORMAT = Format(StoredEvent, unchanged), Format(StoredWebhook)
IDS_FORMAT = Format(WebhookIds, unchanged)
FEED = KeyKind("feed:PLAYER", "a player's events, as a stream")
WEBHOOK = KeyKind("webhook:ID", "a webhook, with its secret")
PAUSE = KeyKind("webhook-pause:ID", "until when a receiver has asked for no posts")
WEBHOOKS = KeyKind("webhooks:PLAYER", "the ids of a player's webhooks")


def holder_of_webhook(copy: Copy) -> Holder:
    hook = WEBHOOK_FORMAT.unpack(copy.values[0])
    return Holder(hook.player, hook.made_by)


def feed_channel(key: bytes) -> str:
    return keys.channel("feed", key.hex())


def append(batch: Batch, key: bytes, event: StoredEvent, now: int) -> None:
    feed = FEED(key.hex())
    batch.add("XADD", feed, "MAXLEN", KEPT_EVENTS, "*", "e", EVENT_FORMAT.pack(event))
    batch.add("XTRIM", feed, "MINID", now - KEPT_MS)
    batch.add("PEXPIRE", feed, KEPT_MS)
    batch.wake(feed_channel(key))


async def events_after(
    db: Database, key: bytes, cursor: str, count: int, now: int
) -> dict[str, StoredEvent]:
    """By their ids, which rise."""
    start = max(tuple(map(int, cursor.split("-"))), (now - KEPT_MS, 0))
    entries = await db.call(
        "XRANGE", FEED(key.hex()), f"({start[0]}-{start[1]}", "+", "COUNT", count
    )
    return {name.decode(): EVENT_FORMAT.unpack(fields[b"e"]) for name, fields in entries}


async def read_with_pause(db: Database, webhook_id: str) -> tuple[StoredWebhook | None, int]:
    """A webhook, and the time before which nothing is posted to it."""
    blob, until = await db.call("MGET", WEBHOOK(webhook_id), PAUSE(webhook_id))
    return None if blob is None else WEBHOOK_FORMAT.unpack(blob), int(until or 0)


async def read_webhooks(
    db: Database, key: bytes, batch: Batch | None = None
) -> list[StoredWebhook]:
    """A player's webhooks. The batch lands only if they stay the same ones."""
    listed = await (batch or Batch("")).load(db, WEBHOOKS(key.hex()), IDS_FORMAT)
    records = await db.call("MGET", *map(WEBHOOK, listed.ids)) if listed else ()
    return [WEBHOOK_FORMAT.unpack(record) for record in records if record]


def list_webhooks(batch: Batch, key: bytes, hooks: list[StoredWebhook]) -> None:
    if hooks:
        batch.put(WEBHOOKS(key.hex()), IDS_FORMAT, WebhookIds([hook.id for hook in hooks]))
    else:
        batch.add("DEL", WEBHOOKS(key.hex()))
