"""Who may see a game, and from which seat."""

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.features.games import store
from harmonies_service.features.games.records import StoredGame
from harmonies_service.http.caller import Caller, opens
from harmonies_service.refusal import Code, Refusal


class GameAccess(Struct, frozen=True):
    """A game that the caller may see, and their seat in it, if any."""

    game: StoredGame
    caller: Caller
    seat: int | None
    overdue: bool  # The turn's clock has run out, and no worker has come by yet.

    def require_seat(self) -> int:
        if self.seat is None:
            raise self.caller.lacking("the token of a seat in this game")
        return self.seat


def seat_of(caller: Caller, game: StoredGame) -> int | None:
    if caller.digest:
        for seat, holder in enumerate(game.seats):
            if opens(caller.digest, holder.token) or opens(caller.digest, holder.player):
                return seat
    return None


def is_host(caller: Caller, game: StoredGame) -> bool:
    return opens(caller.digest, game.host)


def alive(context: Context, game: StoredGame | None) -> StoredGame:
    """A game counts as gone once it expires, even before a worker has erased it."""
    if game is None or game.expires_at <= context.clock.now():
        raise no_such_game()
    return game


async def admit(context: Context, caller: Caller, game: StoredGame | None) -> GameAccess:
    """Refuses a caller who may not see the game, or whose token is valid nowhere."""
    game = alive(context, game)
    seat = seat_of(caller, game)
    if seat is None and not is_host(caller, game):
        if game.options.visibility == "private":
            raise no_such_game()
        await caller.member(context)
    overdue = game.deadline is not None and game.deadline <= context.clock.now()
    return GameAccess(game, caller, seat, overdue)


async def open_game(context: Context, caller: Caller, game_id: str) -> GameAccess:
    return await admit(context, caller, await store.read(context.db, game_id))


def no_such_game() -> Refusal:
    """One answer for an absent game and a private one, so that neither gives itself away."""
    return Refusal(Code.NOT_FOUND, "No such game. It may have expired, or need one of its tokens.")
