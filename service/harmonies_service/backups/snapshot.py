"""A copy of Redis as it stood at one moment, taken while it is in use.

All keys are copied, and then those that have changed meanwhile, round after round. Once no key
changes during a round, the copy is what a crash at that moment would have left, on all masters.
The server recovers from that, so no feature has to know of exports.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, suppress
from itertools import islice

import msgspec

from harmonies_service.backups.kinds import Backup, Line
from harmonies_service.storage import scanning
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable, Unreadable
from harmonies_service.storage.tracking import Tracker, tracking

_AT_ONCE = 64
# Redis ends a pause by itself, even if the export is killed, and before a waiting call gives up.
_PAUSE_MS = 1000
_TRIES = 10
_SECONDS_A_TRY = 2


class Snapshot:
    """`backup_of` gives None for a key to leave out, and raises Unreadable for an unknown one."""

    def __init__(
        self, db: Database, spool: sqlite3.Connection, backup_of: Callable[[str], Backup | None]
    ) -> None:
        self._db, self._spool, self._backup_of = db, spool, backup_of
        self.unreadable: dict[str, Unreadable] = {}
        spool.execute("CREATE TABLE lines (key TEXT PRIMARY KEY, line BLOB)")

    async def take(self, passed: Callable[[int], object]) -> bool:
        """Returns whether the copy is that of one moment. `passed` is told of its progress."""
        async with tracking(self._db) as tracker:
            changed: set[str] = set()
            async for count, names in scanning.scan(self._db):
                await self._copy(names)
                passed(count)
                if tracker:  # Redis drops a listener that falls behind.
                    changed |= await self._changed(tracker)
            if not tracker:
                return await self._is_unchanged()
            await self._copy(changed)
            settled = await self._settle(tracker)
            await tracker.confirm()
            return settled

    def lines(self) -> Iterator[tuple[Backup, Line]]:
        for key, text in self._spool.execute("SELECT key, line FROM lines"):
            backup = self._backup_of(key)
            assert backup
            line = msgspec.msgpack.decode(text, type=backup.line)
            try:
                backup.check(line)
            except Unreadable as error:
                self.unreadable[key] = error
            else:
                yield backup, line

    async def _settle(self, tracker: Tracker) -> bool:
        """A busy server may have no quiet moment, so the last rounds are made in a pause."""
        for _ in range(_TRIES):
            if await self._catch_up(tracker, _SECONDS_A_TRY):
                return True
            async with writes_paused(self._db):
                if await self._catch_up(tracker, _PAUSE_MS / 1000):
                    return True
        return False

    async def _catch_up(self, tracker: Tracker, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if not (changed := await self._changed(tracker)):
                return True
            await self._copy(changed)
        return False

    async def _changed(self, tracker: Tracker) -> set[str]:
        return {key for key in await tracker.changed() if self._wanted(key)}

    async def _is_unchanged(self) -> bool:
        """All that can be known without tracking: that a second copy is the same as the first."""
        before = self._spool.total_changes
        await self._copy([key for (key,) in self._spool.execute("SELECT key FROM lines")])
        async for _, names in scanning.scan(self._db):
            await self._copy(names)
        return self._spool.total_changes == before

    def _wanted(self, key: str) -> bool:
        try:
            return self._backup_of(key) is not None
        except Unreadable:
            return True

    async def _copy(self, names: Iterable[str]) -> None:
        left = iter(names)
        while some := list(islice(left, _AT_ONCE)):
            await asyncio.gather(*map(self._copy_one, some))

    async def _copy_one(self, key: str) -> None:
        self.unreadable.pop(key, None)
        try:
            line = await backup.take(self._db, key) if (backup := self._backup_of(key)) else None
        except Unreadable as error:
            line, self.unreadable[key] = None, error
        if line is None:
            self._spool.execute("DELETE FROM lines WHERE key = ?", (key,))
        else:
            self._spool.execute(
                "INSERT INTO lines VALUES (?, ?)"
                " ON CONFLICT (key) DO UPDATE SET line = excluded.line WHERE line != excluded.line",
                (key, msgspec.msgpack.encode(line)),
            )


@asynccontextmanager
async def writes_paused(db: Database) -> AsyncIterator[None]:
    """Where an ACL forbids it, the rounds go on until a quiet moment comes by itself."""

    async def tell(*command: str | int) -> None:
        async for master in db.masters():
            with suppress(Unavailable):
                await master.call("CLIENT", *command)

    await tell("PAUSE", _PAUSE_MS, "WRITE")
    try:
        yield
    finally:
        await tell("UNPAUSE")
