"""What a seat does in a game: move, preview, undo and resign."""

from collections.abc import Sequence

from harmonies_engine import EndTurn, IllegalMove, Move
from harmonies_service.games.access import Caller, admit, require_seat
from harmonies_service.games.change import Change, illegal
from harmonies_service.games.commit import Outcome, update
from harmonies_service.games.context import Context
from harmonies_service.games.history import standing
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.refusal import Refusal
from harmonies_service.games.starting import first_position
from harmonies_service.store import tables
from harmonies_service.store.batch import Batch, Conflict
from harmonies_service.store.records import Table

MAX_UNDOS_A_TURN = 100


async def make_moves(
    context: Context,
    game_id: str,
    caller: Caller,
    moves: Sequence[Move],
    expected_version: int | None,
    receipt: Receipt | None,
) -> Outcome:
    async def decide(stored: Table | None, batch: Batch) -> Outcome:
        table, seat = await on_turn(context, stored, caller, expected_version)
        change = _played(table, moves, refill=True)
        change.add_to(batch, context.settings)
        return Outcome(change.table, seat)

    return await update(context, game_id, decide, receipt, Outcome)


async def preview(
    context: Context,
    game_id: str,
    caller: Caller,
    moves: Sequence[Move],
    expected_version: int | None,
) -> Outcome:
    stored = await tables.read(context.db, game_id)
    table, seat = await on_turn(context, stored, caller, expected_version)
    previewed = _played(table, moves, refill=False).settle(context.settings)
    # Nothing was stored, so this version is still the one to send as `expected_version`.
    previewed.version = table.version
    return Outcome(previewed, seat)


async def undo(
    context: Context,
    game_id: str,
    caller: Caller,
    count: int,
    expected_version: int | None,
    receipt: Receipt | None,
) -> Outcome:
    async def decide(stored: Table | None, batch: Batch) -> Outcome:
        table, seat = await on_turn(context, stored, caller, expected_version)
        if count > table.turn_moves:
            raise Refusal(
                "nothing_to_undo", f"This turn has {table.turn_moves} moves to take back."
            )
        if table.turn_undos + count > MAX_UNDOS_A_TURN:
            raise Refusal(
                "nothing_to_undo", f"At most {MAX_UNDOS_A_TURN} moves a turn can be taken back."
            )
        current, events = await tables.read_with_events(context.db, game_id)
        if current is None or current.version != table.version:
            raise Conflict
        moves, _ = standing(events)
        change = Change(table)
        start = first_position(table.game.deal, len(table.seats), table.options)
        change.table.game = start.play(moves[:-count])
        change.table.turn_moves -= count
        change.table.turn_undos += count
        for move in reversed(moves[-count:]):
            change.log("undone", seat, move)
        change.add_to(batch, context.settings)
        return Outcome(change.table, seat)

    return await update(context, game_id, decide, receipt, Outcome)


async def resign(
    context: Context,
    game_id: str,
    caller: Caller,
    expected_version: int | None,
    receipt: Receipt | None,
) -> Outcome:
    async def decide(stored: Table | None, batch: Batch) -> Outcome:
        table, seat = await _in_play(context, stored, caller, expected_version)
        if table.seats[seat].resigned:
            raise Refusal("game_not_playing", "You have already resigned.")
        change = Change(table)
        change.resign(seat, "resignation")
        change.add_to(batch, context.settings)
        return Outcome(change.table, seat)

    return await update(context, game_id, decide, receipt, Outcome)


async def on_turn(
    context: Context, stored: Table | None, caller: Caller, expected_version: int | None
) -> tuple[Table, int]:
    """The game and the caller's seat, if the caller may move now."""
    table, seat = await _in_play(context, stored, caller, expected_version)
    if table.person_to_move == seat:
        return table, seat
    if table.seats[seat].resigned:
        raise Refusal("not_your_turn", "You have resigned, and a bot plays your seat.")
    if table.game.position.seat == seat:
        raise Refusal("not_your_turn", "Your clock ran out, and a bot is finishing this turn.")
    raise Refusal("not_your_turn", f"Seat {table.game.position.seat} is to move; yours is {seat}.")


async def _in_play(
    context: Context, stored: Table | None, caller: Caller, expected_version: int | None
) -> tuple[Table, int]:
    visit = await admit(context, stored, caller)
    table, seat = visit.table, require_seat(visit, caller)
    if expected_version is not None and expected_version != table.version:
        raise Refusal(
            "stale_version",
            f"The game is at version {table.version}, not {expected_version}. Read it again.",
            version=table.version,
        )
    if table.status != "playing":
        raise Refusal("game_not_playing", f"The game is {table.status}.")
    return table, seat


def _played(table: Table, moves: Sequence[Move], *, refill: bool) -> Change:
    turn = next((n for n, move in enumerate(moves, 1) if isinstance(move, EndTurn)), len(moves))
    change = Change(table)
    change.play(moves[:turn], refill=refill)
    # Judging later moves would let a caller probe the refill, since a refused batch stores nothing.
    if turn < len(moves):
        raise illegal(IllegalMove("turn_over", "No move may follow `end_turn` in a batch."), turn)
    return change
