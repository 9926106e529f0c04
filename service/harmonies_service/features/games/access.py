"""Who may see a game, and from which seat."""

import asyncio

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.storage import store
from harmonies_service.features.lobby import presence
from harmonies_service.http.caller import Caller, opens
from harmonies_service.refusal import Code, Refusal


class GameAccess(Struct, frozen=True):
    """A game, and what the caller is to it."""

    game: StoredGame
    caller: Caller
    seat: int | None
    hosts: bool
    overdue: bool  # The turn's clock has run out, and no worker has come by yet.

    @property
    def challenged_to(self) -> int | None:
        """The open seat that is kept for the caller."""
        member, seats = self.caller.member, self.game.seats
        return next(
            (n for n in self.game.open_seats if member and seats[n].player == member.key), None
        )

    def require_seat(self) -> int:
        if self.seat is None:
            raise self.caller.lacking("the token of a seat in this game")
        return self.seat

    def require_host(self) -> None:
        if not self.hosts:
            raise self.caller.lacking(
                "this game's host token, or a token of the player who made it"
            )


def seat_of(caller: Caller, game: StoredGame) -> int | None:
    """For a caller who has been identified. It does not ask whether a seat token was revoked."""
    if caller.digest:
        key = caller.member and caller.member.key
        for seat, holder in enumerate(game.seats):
            if opens(caller.digest, holder.token) or (
                key and key == holder.player and holder.kind == "player"
            ):
                return seat
    return None


def alive(context: Context, game: StoredGame | None) -> StoredGame:
    """A game counts as gone once it expires, even before a worker has erased it."""
    if game is None or game.expires_at <= context.clock.now():
        raise no_such_game()
    return game


async def load(context: Context, caller: Caller | None, game_id: str) -> StoredGame | None:
    """Read the game and identify the caller, in one round trip."""
    if caller is None or not caller.has_player_token:
        return await store.read(context.db, game_id)
    return (await asyncio.gather(store.read(context.db, game_id), caller.identify(context)))[0]


async def relate(context: Context, caller: Caller, game: StoredGame | None) -> GameAccess:
    """What the caller is to a game that `load` gave, whether or not they may see it."""
    game = alive(context, game)
    seat, hosts = seat_of(caller, game), opens(caller.digest, game.host)
    if caller.member:
        hosts = caller.member.key == game.host_player
    elif seat is not None or hosts:
        issuer = game.host_issuer if seat is None else game.seats[seat].issuer
        if not await caller.issued_by(context, issuer):
            seat, hosts = None, False
    overdue = game.deadline is not None and game.deadline <= context.clock.now()
    return GameAccess(game, caller, seat, hosts, overdue)


async def admit(context: Context, caller: Caller, game: StoredGame | None) -> GameAccess:
    """As `relate`, but refuses a caller who may not see the game, or whose token is not valid."""
    access = await relate(context, caller, game)
    if access.seat is None and not access.hosts and access.challenged_to is None:
        if access.game.options.visibility == "private":
            raise no_such_game()
        caller.refuse_other_tokens()
    if access.game.status == "waiting":
        await presence.visit(context, caller, access.game, access.seat)
    return access


async def open_game(context: Context, caller: Caller, game_id: str) -> GameAccess:
    return await admit(context, caller, await load(context, caller, game_id))


def no_such_seat(game: StoredGame) -> Refusal:
    return Refusal(Code.NOT_FOUND, f"This game's seats are 0 to {len(game.seats) - 1}.")


def no_such_game() -> Refusal:
    """One answer for an absent game and a private one, so that neither gives itself away."""
    return Refusal(Code.NOT_FOUND, "No such game. It may have expired, or need one of its tokens.")
