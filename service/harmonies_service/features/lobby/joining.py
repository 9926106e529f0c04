"""Taking an open seat in a given game."""

from collections.abc import Callable

from harmonies_service.accounts.model import Member
from harmonies_service.accounts.principal import Principal, account_of, digest_of, not_valid, opens
from harmonies_service.context import Context
from harmonies_service.features.games.access import (
    GameAccess,
    Outcome,
    act,
    admit,
    no_such_seat,
    relate,
    require_onlooker,
    require_token,
    visit,
)
from harmonies_service.features.games.model.game import (
    MATCH,
    Opponents,
    SeatHolder,
    StoredGame,
    Ticket,
)
from harmonies_service.features.games.play import seats
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire.requests import BotSeat, PlayerSeat
from harmonies_service.features.lobby import company
from harmonies_service.features.lobby.schemas import JoinRequest
from harmonies_service.refusal import Code, Refusal, Revoked, invalid
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch
from harmonies_service.wire.decoding import check_name


async def join(
    context: Context,
    actor: Principal,
    game_id: str,
    wish: JoinRequest,
    key: IdempotencyKey | None = None,
) -> Outcome:
    check_name(context.settings, wish.name, "/name")

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await relate(context, actor, stored)
        game = access.game
        if access.seat is not None:
            return Outcome(game, access.seat)
        _require_welcome(context, access, wish.invite)
        change = Change(context, game)
        if game.status == "waiting":
            await _approach(context, actor.member, change)
        return await sit_down(context, actor, change, batch, wish, issuer=access.issuer)

    outcome = await act(context, actor, game_id, decide, key)
    await visit(context, actor, outcome.game, outcome.seat)
    return outcome


async def preview(
    context: Context, actor: Principal, game_id: str, invite: str | None
) -> GameAccess:
    access = await relate(context, actor, await store.read(context.db, game_id))
    if access.seat is None:
        _require_welcome(context, access, invite)
    return access


def _require_welcome(context: Context, access: GameAccess, invite: str | None) -> None:
    game = access.game
    invited = invite and any(opens(digest_of(invite), i) for i in (game.invite, *game.more_invites))
    welcome = invited or access.hosts or access.challenged_to is not None
    if not welcome:
        require_onlooker(context, access.actor, game, revoked=access.revoked)
    elif not access.hosts and access.actor.token is not None and not access.actor.member:
        raise not_valid(Revoked if access.revoked else Refusal)
    if not welcome and game.options.visibility == "unlisted":
        raise Refusal(Code.FORBIDDEN, "Joining this game needs its `invite`.")


async def _approach(context: Context, member: Member | None, change: Change) -> None:
    """Refuses company that is gone or blocked. At a matched table, the gone lose their seats."""
    there = await company.at(context, change.game)
    if member and there.shuns(await account_of(context, member)):
        raise Refusal(Code.FORBIDDEN, "You and a player of this table do not meet, by a block.")
    if change.game.source == MATCH:
        if there.deserted:
            raise Refusal(Code.GAME_NOT_PLAYING, "Everyone who waited at this table has gone.")
        for seat in there.gone:
            change.vacate(seat)


async def sit_down(
    context: Context,
    actor: Principal,
    change: Change,
    batch: Batch,
    wish: JoinRequest,
    wants: Opponents = "any",
    issuer: bytes | None = None,
) -> Outcome:
    seat, rated = _free_seat(change.game, wish.seat, actor.member), change.game.options.rated
    if rated and not actor.member:
        raise actor.lacking("a player token, to join a rated game,")
    await require_token(context, actor, batch)
    issuer = actor.member.digest if actor.member else issuer
    holder, token = seats.new_holder(PlayerSeat(wish.name), issuer)
    holder.challenged = change.game.seats[seat].challenged
    holder.ticket = Ticket(change.now, None, wants)
    if actor.member:
        await seats.bind(context, holder, actor.member, rated=rated)
    if any(other.ticket.wants not in ("any", holder.is_one_of) for other in change.game.seats):
        others = "people" if holder.program else "programs"
        raise Refusal(Code.FORBIDDEN, f"Someone at this table asked to meet only {others}.")
    _fill(change, seat, holder)
    return Outcome(await change.add_to(batch), seat, (token,))


async def seat_bot(
    context: Context,
    actor: Principal,
    game_id: str,
    seat: int,
    bot: BotSeat,
    on_bots_alone: Callable[[], None],
) -> Outcome:
    """`on_bots_alone` may refuse a game that this leaves without a person."""
    check_name(context.settings, bot.name, "/name")
    holder, _ = seats.new_holder(bot)

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        access.require_host()
        game, change = access.game, Change(context, access.game)
        if seat >= len(game.seats):
            raise no_such_seat(game)
        holder.name = None if game.options.rated else holder.name
        if game.seats[seat].afresh() == holder:  # A retry.
            return Outcome(game, access.seat)
        if game.status != "waiting" or seat not in game.open_seats:
            raise Refusal(Code.GAME_FULL, f"Seat {seat} is not open.")
        _fill(change, seat, holder)
        if all(other.kind == "bot" for other in change.game.seats):
            on_bots_alone()
        return Outcome(await change.add_to(batch), access.seat)

    return await act(context, actor, game_id, decide, None)


def _fill(change: Change, seat: int, holder: SeatHolder) -> None:
    change.seat(seat, holder)
    change.log("joined", seat)
    change.start_if_full()


def _free_seat(game: StoredGame, wanted: int | None, member: Member | None) -> int:
    if wanted is not None and wanted >= len(game.seats):
        raise invalid("/seat", no_such_seat(game).detail, "too_large")
    if game.status != "waiting":
        if game.open_seats:
            raise Refusal(Code.GAME_NOT_PLAYING, "This game was called off.")
        raise Refusal(Code.GAME_FULL, "Every seat is taken.")
    if wanted is not None and wanted not in game.open_seats:
        listed = ", ".join(map(str, game.open_seats))
        raise Refusal(Code.GAME_FULL, f"Seat {wanted} is taken. Open: {listed}.")
    kept = [n for n in game.open_seats if member and game.seats[n].player == member.key]
    free = kept or [n for n in game.open_seats if not game.seats[n].player]
    if not free or wanted not in (None, *free):
        raise Refusal(
            Code.FORBIDDEN,
            f"Seat {kept[0]} is kept for you." if kept else "That seat is kept for another player.",
        )
    return free[0] if wanted is None else wanted
