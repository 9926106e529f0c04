"""What workers do for a game: bot turns, hints, final scoring, clocks and expiry."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from harmonies_engine import Move, Position
from harmonies_service.clock import now_ms
from harmonies_service.games.change import Change
from harmonies_service.games.commit import update
from harmonies_service.games.context import Context
from harmonies_service.store import due, hints, keys, tables
from harmonies_service.store.batch import Batch
from harmonies_service.store.due import Work
from harmonies_service.store.records import Level, Table

Bot = Callable[[Position, Level], Sequence[Move]]

# Plays for a seat that resigned or ran out of time.
STAND_IN: Level = "medium"


async def perform(context: Context, work: Work, bot: Bot) -> None:
    """Do the work, unless the game has moved on. Doing it twice, even at once, is harmless."""
    if work.lane == "hints":
        await _answer_hint(context, work, bot)
        return

    async def decide(table: Table | None, batch: Batch) -> None:
        if table is None or table.version != work.version:
            batch.add("ZREM", work.key, work.member)
        elif table.expires_at <= now_ms():
            tables.erase(batch, table)
        elif (change := _next_step(table, bot)).events:
            change.add_to(batch, context.settings)
        else:
            # Not due yet by this machine's clock: give the lease back.
            batch.add("ZADD", work.key, "XX", due.next_work(table)[1], work.member)

    await update(context, work.game_id, decide, None, type(None))


def _next_step(table: Table, bot: Bot) -> Change:
    if table.status == "playing" and table.person_to_move is None:
        seat = table.game.position.seat
        moves = bot(table.game.observe(seat), table.seats[seat].level or STAND_IN)
        change = Change(table)  # Made after the search, so the next seat's clock starts now.
        change.play(moves)
        return change
    change = Change(table)
    if table.status == "scoring":
        change.finish()
    elif table.deadline and table.deadline <= change.now:
        change.time_out()
    return change


async def _answer_hint(context: Context, work: Work, bot: Bot) -> None:
    hint = await hints.read(context.db, work.game_id, work.version, work.level)
    if hint is None or hint.moves is not None:
        await due.drop(context.db, work)
        return
    batch = Batch(keys.shard_of(work.game_id))
    hints.write_answer(batch, replace(hint, moves=tuple(bot(hint.position, hint.level))))
    await batch.commit(context.db)
