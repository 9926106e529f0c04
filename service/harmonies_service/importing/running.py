"""The order of an import. Workers may run meanwhile, and it may stop anywhere and be repeated."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from harmonies_service.accounts import store as accounts
from harmonies_service.backups import kinds
from harmonies_service.backups.kinds import Fate, Line
from harmonies_service.context import Context
from harmonies_service.importing import games, players, wholes
from harmonies_service.importing.contents import Contents, Unit, backup_of
from harmonies_service.migrations import running
from harmonies_service.storage import keys, scanning, tombstones
from harmonies_service.storage.errors import TooNew, Unreadable

_Item = TypeVar("_Item")
_AT_ONCE = 32
_REASONS = {
    "different there": "Redis holds one that went another way.",
    "behind there": "Redis holds an older state, and keeps it. Import into an empty Redis.",
}


class Report:
    """`counts` are of lines, by their label and fate. Each of the `refused` has been named."""

    def __init__(self, passed: Callable[[int], object], tell: Callable[[str], object]) -> None:
        self.counts: Counter[tuple[str, Fate]] = Counter()
        self.refused = 0
        self._passed, self._tell = passed, tell

    async def attempt(self, what: str, work: Awaitable[Fate]) -> Fate:
        try:
            reason = _REASONS.get(fate := await work)
        except TooNew:
            fate, reason = "unreadable there", "Redis holds it in a later release's format."
        except Unreadable:
            fate, reason = "unreadable there", "It is damaged in Redis; pass --replace-damaged."
        if reason:
            self.refused += 1
            self._tell(f"Did not import {what}: {reason}")
        return fate

    def count(self, line: Line, fate: Fate) -> None:
        self.counts[backup_of(line.key).label, fate] += 1
        self._passed(1)


async def import_all(
    context: Context, contents: Contents, report: Report, *, replace_damaged: bool
) -> None:
    """A game comes after all that its events will need: receipts, players and its source."""

    def mend(copy: kinds.Copy) -> Awaitable[Fate]:
        return kinds.mend(context, backup_of(copy.key), copy, replace=replace_damaged)

    async def put_other(unit: Unit) -> None:
        async def put(copy: kinds.Copy) -> Fate:
            if (backup := backup_of(copy.key)).merge:
                return await backup.merge(context, copy)
            mended = await mend(copy) == "written"
            return "written" if mended else await kinds.put(context, backup, copy)

        for copy in unit.copies:
            report.count(copy, await report.attempt(_called(copy), put(copy)))

    async def settle(unit: Unit, fate: Fate) -> None:
        """Redis keeps its own state of a player or a game, unless a part of that is damaged."""
        for line in unit.lines:
            own = fate
            if fate in ("already there", "further on there") and isinstance(line, kinds.Copy):
                own = await report.attempt(_called(line), mend(line))
            report.count(line, own)

    async def put_player(unit: Unit) -> None:
        work = players.restore(context, unit, replace_damaged=replace_damaged)
        fate = await report.attempt(f"player {unit.name}", work)
        if fate == "already there":
            kept.add(unit.name)
        await settle(unit, fate)

    async def put_game(unit: Unit) -> None:
        work = games.restore(context, unit, replace_damaged=replace_damaged)
        await settle(unit, await report.attempt(f"game {unit.name}", work))

    async def put_whole(unit: Unit) -> None:
        await settle(unit, await report.attempt(unit.name, wholes.restore(context, unit)))

    async def finish_whole(unit: Unit) -> None:
        if (record := wholes.record_of(unit)) and (merge := backup_of(record.key).merge):
            await report.attempt(_called(record), merge(context, record))

    async def finish_player(unit: Unit) -> None:
        with suppress(Unreadable):  # It has been named.
            if await players.is_deleted(context, unit):
                await players.erase_again(context, unit)
            elif unit.name in kept and await accounts.read(context.db, bytes.fromhex(unit.name)):
                for copy in unit.copies:
                    if merge := backup_of(copy.key).merge:
                        await report.attempt(f"player {unit.name}", merge(context, copy))

    async def heed(key: str) -> None:
        with suppress(Unreadable):
            await players.end_if_void(context, key)

    kept: set[str] = set()
    await _each(put_other, (unit for unit in contents.units("other") if not _is_late(unit)))
    await _each(put_player, contents.units("player"))
    await _each(put_whole, contents.units("whole"))
    await _each(put_game, contents.units("game"))
    await _each(lambda key: running.convert(context, [key]), contents.names())
    await _each(put_other, filter(_is_late, contents.units("other")))
    await _each(finish_whole, contents.units("whole"))
    await _each(finish_player, contents.units("player"))
    async for _, names in scanning.scan(context.db):
        await _each(heed, names)


def _is_late(unit: Unit) -> bool:
    """A file's tombstones must not keep its own undelivered events out."""
    return keys.split(unit.name)[0] == tombstones.GONE.name or bool(backup_of(unit.name).merge)


def _called(line: Line) -> str:
    return f"{backup_of(line.key).label} {line.id}"


async def _each(work: Callable[[_Item], Awaitable[None]], items: Iterable[_Item]) -> None:
    left = iter(items)
    while some := list(islice(left, _AT_ONCE)):
        await asyncio.gather(*map(work, some))
