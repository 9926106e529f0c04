"""The server's own competition of each day, which is made when it is first asked for."""

from datetime import UTC, date, datetime, time, timedelta
from hashlib import sha256

from harmonies_service.accounts.principal import owner_of
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.competitions import advancing, entering, store, terms
from harmonies_service.features.competitions.model import (
    COMPETITION_FORMAT,
    Entrant,
    StoredCompetition,
)
from harmonies_service.features.competitions.schemas import NewCompetition
from harmonies_service.features.competitions.standings import Rows
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch, transact

# Each day costs a game of `expert`, so nobody can have all of history's made.
_DAYS_BACK = 7
_WITH_SPIRITS = (2, 3, 6)  # Monday is 0.


async def of_day(context: Context, day: date | None) -> StoredCompetition:
    now = context.clock.now()
    today = to_datetime(now).date()
    day = day or today
    daily_id = sha256(f"daily {day}".encode()).hexdigest()[:24]

    async def decide(batch: Batch) -> StoredCompetition:
        if c := await batch.load(context.db, store.COMPETITION(daily_id), COMPETITION_FORMAT):
            return c
        if day > today:
            raise Refusal(Code.NOT_FOUND, "This day has not begun, in UTC.")
        if (today - day).days > _DAYS_BACK:
            raise Refusal(Code.NOT_FOUND, "Nobody asked for that day's deal in time.")
        c = terms.blank(daily_id, _wish(day), owner_of(b"daily"), now)
        c.created_at, c.par_game = c.starts_at or now, keys.new_id()
        await advancing.begin(context, batch, c)
        if day < today:
            store.move_to(batch, c, "finished")
        rows, slot = Rows(context.db, batch, c), c.slot_of("bot-expert")
        await rows.load([slot])
        rows.found[slot] = Entrant(
            slot, "bot-expert", None, "expert", attempt=c.par_game, hidden=True
        )
        entering.begin_attempt(batch, c, rows.found[slot], 0)
        rows.save()
        return c

    return await store.read(context.db, daily_id) or await transact(
        context.db, keys.shard_of(daily_id), decide
    )


def _wish(day: date) -> NewCompetition:
    start = datetime.combine(day, time(), UTC)
    return NewCompetition(
        f"Daily deal {day}",
        "same_deal",
        side="B" if day.weekday() % 2 else "A",
        spirits=day.weekday() in _WITH_SPIRITS,
        starts_at=start,
        closes_at=start + timedelta(days=1),
    )
