"""Storing a new game, on request or as a rematch."""

from msgspec.structs import replace

from harmonies_service.games.access import (
    Caller,
    admit,
    digest_of,
    member_of,
    new_secret,
    require_seat,
)
from harmonies_service.games.change import Change
from harmonies_service.games.commit import Outcome, commit, update
from harmonies_service.games.context import Context
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.refusal import Refusal
from harmonies_service.games.setup import NewGame, OpenSeat
from harmonies_service.games.sitters import bound, check_name, new_sitter
from harmonies_service.games.starting import new_table, secret_deal, set_up
from harmonies_service.store import keys, tables
from harmonies_service.store.batch import Batch
from harmonies_service.store.records import Table


async def create_game(
    context: Context, caller: Caller, setup: NewGame, receipt: Receipt | None
) -> Outcome:
    for index, seat in enumerate(setup.seats):
        if not isinstance(seat, OpenSeat):
            check_name(context.settings, seat.name, f"/seats/{index}/name")
    member = await member_of(context, caller)
    sitters, tokens = zip(*map(new_sitter, setup.seats), strict=True)
    first = next((seat for seat, token in enumerate(tokens) if token), None)
    if member and first is not None:
        sitters = (*sitters[:first], bound(sitters[first], member), *sitters[first + 1 :])

    game_id = keys.new_game_id(receipt.shard if receipt else None)
    change = set_up(game_id, setup, sitters)
    host_token, invite = new_secret("host"), new_secret("invite")
    change.table.host, change.table.invite = digest_of(host_token), digest_of(invite)
    batch = Batch(keys.shard_of(game_id))
    change.add_to(batch, context.settings)
    outcome = Outcome(change.table, first, tokens=tokens, host_token=host_token, invite=invite)
    return await commit(context, batch, outcome, receipt)


async def rematch(
    context: Context, game_id: str, caller: Caller, receipt: Receipt | None
) -> Outcome:
    """The follow-up game. It lies in the old game's shard, so one commit writes both."""

    async def decide(stored: Table | None, batch: Batch) -> Outcome:
        visit = await admit(context, stored, caller)
        require_seat(visit, caller)
        table = visit.table
        if not table.over:
            raise Refusal(
                "game_not_over", f"The game is {table.status}; a rematch follows its end."
            )
        if table.rematch and (existing := await tables.read(context.db, table.rematch)):
            visit = await admit(context, existing, caller)
            return Outcome(visit.table, visit.seat, caller.token)
        sitters = [replace(s, resigned=False) for s in (*table.seats[1:], table.seats[0])]
        deal = table.game.deal if table.options.fixed_deal else secret_deal()
        new = new_table(keys.new_game_id(keys.shard_of(game_id)), table.options, sitters, deal)
        new.table.host, new.table.invite = table.host, table.invite
        new.add_to(batch, context.settings, guard=False)
        old = Change(table)
        old.table.rematch = new.table.id
        old.log("rematch", visit.seat)
        old.add_to(batch, context.settings)
        return Outcome(new.table, caller.seat_at(new.table), caller.token)

    return await update(context, game_id, decide, receipt, Outcome)
