"""Who takes a seat, and under what name."""

from msgspec.structs import replace

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import account_of, digest_of, new_secret
from harmonies_service.context import Context
from harmonies_service.features.games.model.game import Credential, SeatHolder
from harmonies_service.features.games.storage import indexes
from harmonies_service.features.games.wire.requests import BotSeat, NewSeat, OpenSeat
from harmonies_service.refusal import Code, Refusal, invalid


def new_holder(seat: NewSeat, issuer: bytes | None = None) -> tuple[SeatHolder, str | None]:
    """The holder of a new seat and, for a person, its token."""
    if isinstance(seat, OpenSeat):
        return SeatHolder("open"), None
    if isinstance(seat, BotSeat):
        return SeatHolder("bot", seat.name, seat.level), None
    token = new_secret("seat")
    return SeatHolder("player", seat.name, token=Credential(digest_of(token), issuer)), token


async def bind(context: Context, holder: SeatHolder, member: Member, *, rated: bool) -> None:
    """Make the seat the member's, so that any of their tokens plays it."""
    account = await account_of(context, member)
    _give(holder, account)
    holder.name = holder.name or account.name
    holder.ticket = replace(holder.ticket, rating=account.rating.value if rated else None)


async def challenge(
    context: Context, holders: tuple[SeatHolder, ...], wanted: dict[int, str], member: Member
) -> None:
    """Keep each of the `wanted` seats for the player with that id."""
    most = context.settings.max_challenges
    if await indexes.count(context.db, indexes.challenges(member.key)) >= most:
        raise Refusal(
            Code.LIMIT_REACHED,
            f"A player has at most {most} tables with open challenges. Delete one.",
        )
    asked = [member.id]
    for seat, player_id in wanted.items():
        at = f"/seats/{seat}/player_id"
        if player_id in asked:
            raise invalid(at, "Challenge another player, and each only once.", "not_allowed")
        if not (account := await accounts.find(context.db, player_id)):
            raise invalid(at, "No player has this id.", "unknown_value")
        if member.id in account.blocks:
            raise Refusal(Code.FORBIDDEN, "This player does not take challenges from you.")
        asked.append(player_id)
        _give(holders[seat], account)
        holders[seat].challenged = True


def _give(holder: SeatHolder, account: Account) -> None:
    holder.player, holder.player_id, holder.program = account.key, account.id, account.bot
