"""Taking an open seat in a given game."""

from harmonies_service.context import Context
from harmonies_service.features.games.access import alive, is_host, no_such_game, seat_of
from harmonies_service.features.games.change import Change
from harmonies_service.features.games.commit import Outcome, update
from harmonies_service.features.games.records import StoredGame
from harmonies_service.features.games.requests import PlayerSeat
from harmonies_service.features.games.seats import new_holder
from harmonies_service.features.lobby.schemas import JoinRequest
from harmonies_service.http.caller import Caller, Member, digest_of, opens
from harmonies_service.http.decoding import check_name
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage.batch import Batch


async def join(context: Context, caller: Caller, game_id: str, wish: JoinRequest) -> Outcome:
    check_name(context.settings, wish.name, "/name")

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        game = alive(context, stored)
        if (seat := seat_of(caller, game)) is not None:
            return Outcome(game, seat)
        hosting = is_host(caller, game)
        invited = hosting or (wish.invite and opens(digest_of(wish.invite), game.invite))
        if not invited and game.options.visibility == "private":
            raise no_such_game()
        member = None if hosting else await caller.member(context)
        if not invited and game.options.visibility == "unlisted":
            raise Refusal(Code.FORBIDDEN, "Joining this game needs its `invite`.")
        return sit_down(Change(context, game), batch, wish, member)

    return await update(context, game_id, decide, caller.key)


def sit_down(change: Change, batch: Batch, wish: JoinRequest, member: Member | None) -> Outcome:
    seats, free = change.game.seats, change.game.open_seats
    if wish.seat is not None and wish.seat >= len(seats):
        raise invalid("/seat", f"This game's seats are 0 to {len(seats) - 1}.")
    if not free:
        raise Refusal(Code.GAME_FULL, "Every seat is taken.")
    seat = free[0] if wish.seat is None else wish.seat
    if seat not in free:
        raise Refusal(Code.GAME_FULL, f"Seat {seat} is taken. Open: {', '.join(map(str, free))}.")
    holder, token = new_holder(PlayerSeat(wish.name), member)
    change.seat(seat, holder)
    change.log("joined", seat)
    change.start_if_full()
    return Outcome(change.add_to(batch), seat, (token,))
