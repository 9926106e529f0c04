"""Who takes a seat, and under what name."""

from msgspec.structs import replace

from harmonies_engine.levels import nearest_level
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import account_of, digest_of, new_secret
from harmonies_service.context import Context
from harmonies_service.features.games.model.game import Credential, SeatHolder
from harmonies_service.features.games.wire.requests import BotSeat, NewSeat, OpenSeat
from harmonies_service.wire.visible_text import cleaned


def new_holder(seat: NewSeat, issuer: bytes | None = None) -> tuple[SeatHolder, str | None]:
    """The holder of a new seat and, for a person, its token."""
    if isinstance(seat, OpenSeat):
        return SeatHolder("open"), None
    name = cleaned(seat.name)
    if isinstance(seat, BotSeat):
        level = nearest_level(seat.rating) if seat.rating else seat.level
        return SeatHolder("bot", name, level, bot_rating=seat.rating or None), None
    token = new_secret("seat")
    return SeatHolder("player", name, token=Credential(digest_of(token), issuer)), token


async def bind(context: Context, holder: SeatHolder, member: Member, *, rated: bool) -> None:
    """Make the seat the member's, for any of their tokens to play. A rated one has their name."""
    account = await account_of(context, member)
    give(holder, account)
    holder.nickname = not rated and holder.name not in (None, account.name)
    holder.name = holder.name if holder.nickname else account.name
    holder.ticket = replace(holder.ticket, rating=account.rating.value if rated else None)


def give(holder: SeatHolder, account: Account) -> None:
    holder.player, holder.player_id, holder.program = account.key, account.id, account.bot
