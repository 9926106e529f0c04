"""A player's feed and webhooks, in the shard of their account."""

from harmonies_service.features.games.events import NoticeType
from harmonies_service.storage import keys
from harmonies_service.storage.backup import copied
from harmonies_service.storage.database import Database
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

KEPT_MS, KEPT_EVENTS = 7 * 24 * 60 * 60 * 1000, 1000


class StoredEvent(Stored, array_like=True):
    at: int
    type: NoticeType
    game_id: str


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


class WebhookIds(Stored):
    ids: list[str]


EVENT_FORMAT, WEBHOOK_FORMAT, IDS_FORMAT = (
    Format(StoredEvent),
    Format(StoredWebhook),
    Format(WebhookIds),
)
FEED = KeyKind("feed:PLAYER", "a player's events, as a stream", backup=copied("feed"))
WEBHOOK = KeyKind(
    "webhook:ID", "a webhook, with its secret", backup=copied("webhook", WEBHOOK_FORMAT)
)
WEBHOOKS = KeyKind(
    "webhooks:PLAYER", "the ids of a player's webhooks", backup=copied("webhook list", IDS_FORMAT)
)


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


async def read_webhook(db: Database, webhook_id: str) -> StoredWebhook | None:
    blob = await db.call("GET", WEBHOOK(webhook_id))
    return None if blob is None else WEBHOOK_FORMAT.unpack(blob)


async def read_webhooks(db: Database, key: bytes) -> tuple[list[StoredWebhook], bytes]:
    """A player's webhooks, and the bytes of their list for `Batch.expect`."""
    if (listed := await db.call("GET", WEBHOOKS(key.hex()))) is None:
        return [], b""
    blobs = await db.call("MGET", *map(WEBHOOK, IDS_FORMAT.unpack(listed).ids))
    return [WEBHOOK_FORMAT.unpack(blob) for blob in blobs if blob], listed


def write_webhooks(
    batch: Batch, key: bytes, before: tuple[list[StoredWebhook], bytes], after: list[StoredWebhook]
) -> None:
    """Make `after` the player's webhooks, in place of what `read_webhooks` gave."""
    old, ids = {hook.id for hook in before[0]}, [hook.id for hook in after]
    batch.expect(WEBHOOKS(key.hex()), before[1])
    for hook in after:
        if hook.id not in old:
            batch.add("SET", WEBHOOK(hook.id), WEBHOOK_FORMAT.pack(hook))
    for webhook_id in old - set(ids):
        batch.add("DEL", WEBHOOK(webhook_id))
    if ids:
        batch.add("SET", WEBHOOKS(key.hex()), IDS_FORMAT.pack(WebhookIds(ids)))
    else:
        batch.add("DEL", WEBHOOKS(key.hex()))
