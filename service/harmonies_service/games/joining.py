"""Taking an open seat in a given game."""

from harmonies_service.games.access import (
    Caller,
    Member,
    alive,
    digest_of,
    member_of,
    new_secret,
    opens,
)
from harmonies_service.games.change import Change
from harmonies_service.games.commit import Outcome, update
from harmonies_service.games.context import Context
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.refusal import Refusal, invalid, no_such_game
from harmonies_service.games.setup import Name, Request, SeatNumber
from harmonies_service.games.sitters import bound, check_name
from harmonies_service.store.batch import Batch
from harmonies_service.store.records import Sitter, Table


class JoinRequest(Request, frozen=True):
    """Without `seat`, the first open one is taken. Only a public game needs no `invite`."""

    name: Name | None = None
    seat: SeatNumber | None = None
    invite: str | None = None


async def join(
    context: Context, game_id: str, caller: Caller, wish: JoinRequest, receipt: Receipt | None
) -> Outcome:
    check_name(context.settings, wish.name, "/name")

    async def decide(stored: Table | None, batch: Batch) -> Outcome:
        table = alive(stored)
        if (seat := caller.seat_at(table)) is not None:
            return Outcome(table, seat, caller.token)
        hosting = caller.hosts(table)
        invited = hosting or (wish.invite and opens(digest_of(wish.invite), table.invite))
        if not invited and table.options.visibility == "private":
            raise no_such_game()
        member = None if hosting else await member_of(context, caller)
        if not invited and table.options.visibility == "unlisted":
            raise Refusal("forbidden", "Joining this game needs its `invite`.")
        return sit_down(context, Change(table), batch, wish, member)

    return await update(context, game_id, decide, receipt, Outcome)


def sit_down(
    context: Context, change: Change, batch: Batch, wish: JoinRequest, member: Member | None
) -> Outcome:
    seats = change.table.seats
    if wish.seat is not None and wish.seat >= len(seats):
        raise invalid("/seat", f"This game's seats are 0 to {len(seats) - 1}.")
    free = [seat for seat, sitter in enumerate(seats) if sitter.kind == "open"]
    if not free:
        raise Refusal("game_full", "Every seat is taken.")
    seat = free[0] if wish.seat is None else wish.seat
    if seat not in free:
        raise Refusal("game_full", f"Seat {seat} is taken. Open: {', '.join(map(str, free))}.")
    token = new_secret("seat")
    sitter = Sitter("player", wish.name, token=digest_of(token))
    change.seat(seat, bound(sitter, member) if member else sitter)
    change.log("joined", seat)
    change.start_if_full()
    change.add_to(batch, context.settings)
    return Outcome(change.table, seat, token)
