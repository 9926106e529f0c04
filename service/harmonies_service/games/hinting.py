"""A seat asks the bot how it would finish the turn."""

from collections.abc import Callable

from harmonies_service.games.access import Caller, admit, require_seat
from harmonies_service.games.commit import update
from harmonies_service.games.context import Context
from harmonies_service.games.playing import on_turn
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.refusal import Refusal
from harmonies_service.store import hints, tables
from harmonies_service.store.batch import Batch
from harmonies_service.store.records import HintRequest, Level, Table


async def ask(
    context: Context,
    game_id: str,
    caller: Caller,
    level: Level,
    receipt: Receipt | None,
    charge_seat: Callable[[int], None],
) -> HintRequest:
    """`charge_seat` may refuse the request, once it is known to come from the seat to move."""

    async def decide(stored: Table | None, batch: Batch) -> HintRequest:
        visit = await admit(context, stored, caller)
        require_seat(visit, caller)
        if not visit.table.options.hints:
            raise Refusal("hints_disabled", "This game was created without `hints`.")
        table, seat = await on_turn(context, stored, caller, None)
        charge_seat(seat)
        hint = HintRequest(game_id, table.version, level, table.game.observe(seat))
        hints.write_question(batch, hint)
        return hint

    return await update(context, game_id, decide, receipt, HintRequest)


async def look_up(
    context: Context, game_id: str, caller: Caller, version: int, level: str
) -> HintRequest:
    seat = require_seat(
        await admit(context, await tables.read(context.db, game_id), caller), caller
    )
    hint = await hints.read(context.db, game_id, version, level)
    if hint is None or hint.position.seat != seat:
        raise no_such_hint()
    return hint


def no_such_hint() -> Refusal:
    return Refusal("not_found", "Your seat has no such hint. A hint is kept for an hour.")
