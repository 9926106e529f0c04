"""Who takes a seat, and under what name."""

from harmonies_service.features.games.records import SeatHolder
from harmonies_service.features.games.requests import BotSeat, NewSeat, OpenSeat
from harmonies_service.http.caller import Member, digest_of, new_secret


def new_holder(seat: NewSeat, member: Member | None = None) -> tuple[SeatHolder, str | None]:
    """The holder of a new seat and, for a person, its token. A member plays it with theirs too."""
    if isinstance(seat, OpenSeat):
        return SeatHolder("open"), None
    if isinstance(seat, BotSeat):
        return SeatHolder("bot", seat.name, seat.level), None
    token = new_secret("seat")
    holder = SeatHolder("player", seat.name, token=digest_of(token))
    if member:
        holder.player, holder.name = member.digest, seat.name or member.name
    return holder, token
