"""The lines of an export, gathered by the player or the game that they belong to."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal

import msgspec
from msgspec import Struct

from harmonies_service.accounts.events import PlayerDeleted, PlayerEvent
from harmonies_service.backups.kinds import Backup, Copy, Line
from harmonies_service.installed import BACKUPS, FEATURES
from harmonies_service.jobs import outbox
from harmonies_service.storage import keys
from harmonies_service.storage.errors import Unreadable
from harmonies_service.storage.keys import KeyKind

Sort = Literal["player", "whole", "game", "other"]

_LAYOUTS = {kind.name: kind.layout for feature in FEATURES for kind in feature.keys}
_SUBJECT = re.compile(f"{keys.ID_PATTERN}|[0-9a-f]{{64}}")


class Unit(Struct, frozen=True):
    """The lines of a player, a game or another whole, or one of none. `name` is a key or an id."""

    name: str
    lines: list[Line]

    @property
    def copies(self) -> list[Copy]:
        return [line for line in self.lines if isinstance(line, Copy)]

    def find(self, kind: KeyKind) -> Copy | None:
        return next((copy for copy in self.copies if copy.key == kind(self.name)), None)


class Contents:
    """They wait on disk, since a file can be larger than memory."""

    def __init__(self, spool: sqlite3.Connection, lines: Iterable[Line]) -> None:
        self._spool = spool
        spool.execute("CREATE TABLE lines (sort TEXT, name TEXT, key TEXT, line BLOB)")
        rows = ((*_place(line), line.key, msgspec.msgpack.encode(line)) for line in lines)
        spool.executemany("INSERT INTO lines VALUES (?, ?, ?, ?)", rows)
        spool.execute("CREATE INDEX units ON lines (sort, name)")

    def units(self, sort: Sort) -> Iterator[Unit]:
        query = "SELECT name, key, line FROM lines WHERE sort = ? ORDER BY name"
        for name, rows in groupby(self._spool.execute(query, (sort,)), itemgetter(0)):
            lines = [msgspec.msgpack.decode(text, type=backup_of(k).line) for _, k, text in rows]
            yield Unit(name, lines)

    def names(self) -> Iterator[str]:
        return (key for (key,) in self._spool.execute("SELECT key FROM lines"))


def backup_of(key: str) -> Backup:
    backup = BACKUPS[keys.split(key)[0]]
    assert backup
    return backup


def deletion_in(entries: Copy) -> PlayerDeleted | None:
    """The one that the outbox of a player holds, if any."""
    tag = PlayerDeleted.__struct_config__.tag
    found = (msgspec.convert(e, PlayerDeleted) for e in _events_in(entries) if e["type"] == tag)
    return next(found, None)


def _events_in(entries: Copy) -> Iterator[dict[str, Any]]:
    for record in entries.values:
        with suppress(Unreadable):
            yield from outbox.ENTRY_FORMAT.unpack(record).events


def _is_of_a_player(entries: Copy) -> bool:
    tags = {kind.__struct_config__.tag for kind in PlayerEvent.__subclasses__()}
    return any(event["type"] in tags for event in _events_in(entries))


def _place(line: Line) -> tuple[Sort, str]:
    kind, rest = keys.split(line.key)
    if isinstance(line, Copy) and (holder := backup_of(line.key).holder):
        return "player", holder(line).key.hex()
    if backup_of(line.key).part_of:
        return "whole", rest
    if _SUBJECT.fullmatch(subject := rest.partition(":")[0]):
        match _LAYOUTS[kind].split(":")[1:2]:
            case ["PLAYER"]:
                return "player", subject
            case ["SUBJECT"] if isinstance(line, Copy) and _is_of_a_player(line):
                return "player", subject
            case ["GAME"] | ["SUBJECT"]:
                return "game", subject
    return "other", line.key
