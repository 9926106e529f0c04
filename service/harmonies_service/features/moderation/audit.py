"""The log. An entry lies in the shard of its target, and lands in the commit that it tells of."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from harmonies_service.accounts.model import Account
from harmonies_service.backups.kinds import Copy, Fate
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.moderation.schemas import Action, LogEntry, LogPage
from harmonies_service.refusal import invalid
from harmonies_service.storage import keys, merged
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch
from harmonies_service.wire.visible_text import is_blank, printable

LOG = KeyKind("audit:all", "what moderators did")
ABOUT = KeyKind("audit-of:PLAYER", "copies of the log's entries about a player")
# A member is an entry of `merged`, and then the record.
_RECORD_AT = len(merged.entry(0, keys.new_id()))


class Ruling(Struct, frozen=True):
    """Which moderator acts, and why."""

    moderator: str
    reason: str

    def __post_init__(self) -> None:
        if is_blank(printable(self.reason)):
            raise invalid("/reason", "Each change needs a reason, for the log.", "not_visible")


class Entry(Stored, array_like=True):
    at: int
    moderator: str
    action: Action
    target: str
    reason: str
    nameless: str | None = None  # what takes the place of the reason once its player is deleted


ENTRY_FORMAT = Format(Entry)


def note(
    context: Context,
    batch: Batch,
    ruling: Ruling,
    action: Action,
    target: str,
    about: Account | None = None,
    other_names: Sequence[str] = (),
) -> None:
    """`about` is the player whom it concerns, in the batch's shard."""
    entry = Entry(context.clock.now(), ruling.moderator, action, target, ruling.reason)
    if about:
        names = "|".join(map(re.escape, sorted([about.name, *other_names], key=len)[::-1]))
        entry.nameless = re.sub(rf"(?i)(?<!\w)({names})(?!\w)", "[name]", ruling.reason)
    member = merged.entry(entry.at, keys.new_id()).encode() + ENTRY_FORMAT.pack(entry)
    batch.add("ZADD", LOG.in_shard(batch.shard, "all"), 0, member)
    if about:
        batch.add("ZADD", ABOUT(about.key.hex()), 0, member)


async def page(context: Context, cursor: str | None, limit: int) -> LogPage:
    members = await merged.newest(context.db, LOG, "all", limit + 1, cursor)
    entries = [
        LogEntry(to_datetime(e.at), e.moderator, e.action, e.target, e.reason)
        for e in map(_entry, members[:limit])
    ]
    return LogPage(entries, members[limit - 1][:_RECORD_AT].decode() if members[limit:] else None)


async def erase(context: Context, key: bytes) -> None:
    batch = Batch(keys.shard_of(key.hex()))
    log = LOG.in_shard(batch.shard, "all")
    for member in await context.db.call("ZRANGE", ABOUT(key.hex()), 0, -1):
        entry = _entry(member)
        nameless = replace(entry, reason=entry.nameless or entry.reason, nameless=None)
        batch.add("ZREM", log, member)
        batch.add("ZADD", log, 0, member[:_RECORD_AT] + ENTRY_FORMAT.pack(nameless))
        batch.add("ZREM", ABOUT(key.hex()), member)
    await batch.commit(context.db)


async def export(context: Context, account: Account) -> list[object]:
    """Without the moderators' names, and without what they wrote about others' reports."""
    entries = map(_entry, await context.db.call("ZRANGE", ABOUT(account.key.hex()), 0, -1))
    return [
        {"at": to_datetime(e.at), "action": e.action, "reason": e.reason}
        for e in entries
        if e.target == account.id
    ]


async def merge(context: Context, copy: Copy) -> Fate:
    """An import can add to the log what it says of a player whom Redis has already."""
    added = await context.db.call_each([("ZADD", copy.key, 0, each) for each in copy.values[::2]])
    return "written" if any(added) else "already there"


def _entry(member: bytes) -> Entry:
    return ENTRY_FORMAT.unpack(member[_RECORD_AT:])
