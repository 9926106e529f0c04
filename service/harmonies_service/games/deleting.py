"""Erasing a game on request."""

from harmonies_service.games.access import (
    Caller,
    admit,
    lacking,
)
from harmonies_service.games.commit import update
from harmonies_service.games.context import Context
from harmonies_service.games.matching import retire
from harmonies_service.games.refusal import Refusal
from harmonies_service.store import tables
from harmonies_service.store.batch import Batch
from harmonies_service.store.records import Table


async def delete_game(context: Context, game_id: str, caller: Caller) -> None:
    async def decide(stored: Table | None, batch: Batch) -> None:
        visit = await admit(context, stored, caller)
        table = visit.table
        if table.host is None and table.status == "waiting" and visit.seat is not None:
            await retire(context, table)
        elif not caller.hosts(table):
            raise lacking(caller, "this game's host token")
        people = sum(sitter.kind == "player" for sitter in table.seats)
        if table.status != "waiting" and not table.over and people > 1:
            raise Refusal(
                "game_not_over", "Several people play this game. Delete it once it is over."
            )
        tables.erase(batch, table)

    await update(context, game_id, decide, None, type(None))
