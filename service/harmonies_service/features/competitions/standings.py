"""Entrants' points, and their order."""

from collections.abc import Iterable, Sequence

from harmonies_service.features.competitions.model import (
    ENTRANT_FORMAT,
    WIN,
    Entrant,
    Meeting,
    Pairing,
    StoredCompetition,
)
from harmonies_service.features.competitions.store import ENTRANTS, STANDINGS
from harmonies_service.storage.database import Database
from harmonies_service.storage.transaction import Batch

CURSOR_PATTERN = "[01]-[0-9]{6}-[0-9]{9}-[0-9a-f]{16}"


def entry(c: StoredCompetition, entrant: Entrant) -> str:
    """The best sort first. A score that was withdrawn must not win, so it sorts below all."""
    last = entrant.withdrawn and c.format == "same_deal"
    merit = f"{last:d}-{999_999 - entrant.points:06}-{999_999_999 - entrant.tiebreak:09}"
    return f"{merit}-{entrant.slot}"


def merit_of(member: str) -> str:
    """Entries with the same one share a rank."""
    return member.rpartition("-")[0]


def slot_of(member: str) -> str:
    return member.rpartition("-")[2]


class Rows:
    """The entrants that one commit reads. It lands only if they stay as they were."""

    def __init__(self, db: Database, batch: Batch, c: StoredCompetition) -> None:
        self._db, self._batch, self._c = db, batch, c
        self._records: dict[str, bytes | None] = {}
        self.found: dict[str, Entrant] = {}

    async def load(self, slots: Iterable[str]) -> None:
        key, new = ENTRANTS(self._c.id), [*{*slots} - self._records.keys()]
        for slot, record in zip(
            new, await self._db.call("HMGET", key, *new) if new else (), strict=True
        ):
            self._batch.check(record or b"", "HGET", key, slot)
            self._records[slot] = record
            if record:
                self.found[slot] = ENTRANT_FORMAT.unpack(record)

    async def get(self, slot: str) -> Entrant | None:
        await self.load([slot])
        return self.found.get(slot)

    def save(self) -> None:
        """Have the batch store what has changed in `found`, additions and removals too."""
        batch, c = self._batch, self._c
        for slot, before in self._records.items():
            entrant = self.found.get(slot)
            if (record := entrant and ENTRANT_FORMAT.pack(entrant)) == before:
                continue
            if before:
                batch.add("ZREM", STANDINGS(c.id), entry(c, ENTRANT_FORMAT.unpack(before)))
            if entrant and not entrant.hidden:
                batch.add("ZADD", STANDINGS(c.id), 0, entry(c, entrant))
            if record:
                batch.add("HSET", ENTRANTS(c.id), slot, record)
            else:
                batch.add("HDEL", ENTRANTS(c.id), slot)

    async def count(self, pairing: Pairing) -> None:
        """Put the pairing's verdict in the points, in place of any earlier one."""
        verdict = pairing.verdict
        assert verdict
        await self.load(pairing.slots)
        players = [self.found[slot] for slot in pairing.slots]
        if self._c.format == "same_deal":
            (solo,), valid = players, verdict.by == "play"
            solo.points = verdict.totals[0] if valid and verdict.totals else 0
            solo.tiebreak, solo.games = verdict.cubes if valid else 0, 1
            return
        for seat, entrant in enumerate(players):
            points = WIN // len(verdict.winners) if seat in verdict.winners else 0
            meeting = Meeting(pairing.round, pairing.slots[1 - seat], points, seat == 0)
            entrant.meetings = (*(m for m in entrant.meetings if m.round != pairing.round), meeting)
        await self.recount(players)

    async def recount(self, changed: Sequence[Entrant]) -> None:
        """After a change of their meetings or byes. Their opponents' tiebreaks follow."""
        gains = {}
        for entrant in changed:
            points = WIN * entrant.byes + sum(meeting.points for meeting in entrant.meetings)
            gains[entrant.slot] = points - entrant.points
            entrant.points, entrant.games = points, len(entrant.meetings)
        opponents = {meeting.opponent for entrant in changed for meeting in entrant.meetings}
        await self.load(opponents)
        for entrant in changed:
            entrant.tiebreak = sum(
                self._weight(m) * self.found[m.opponent].points for m in entrant.meetings
            )
        for other in (self.found[slot] for slot in opponents - gains.keys()):
            other.tiebreak += sum(
                self._weight(m) * gains.get(m.opponent, 0) for m in other.meetings
            )

    def _weight(self, meeting: Meeting) -> int:
        """Buchholz adds up the opponents' points. Sonneborn-Berger weighs each by the result."""
        return WIN if self._c.format == "swiss" else meeting.points
