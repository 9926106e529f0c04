"""Getting up from a table before the game is under way."""

from harmonies_service.context import Context
from harmonies_service.features.games.access import admit
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.updating import Outcome, update
from harmonies_service.features.games.storage import store
from harmonies_service.features.lobby.matching import retire
from harmonies_service.http.caller import Caller
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.transaction import Batch


async def leave(context: Context, caller: Caller, game_id: str) -> None:
    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, caller, stored)
        challenged, change = access.challenged_to, Change(context, access.game)
        seat = access.require_seat() if challenged is None else challenged
        if not get_up(change, seat):
            if access.game.status == "playing":
                raise Refusal(Code.GAME_NOT_OVER, "You are playing this game. Resign to end it.")
            raise Refusal(Code.GAME_NOT_PLAYING, f"The game is {access.game.status}.")
        await add_or_erase(context, change, batch)
        return Outcome(change.game, None)

    try:
        await update(context, game_id, decide, caller)
    except Refusal:
        if not (caller.key and caller.key.replayed):  # The table went when its last seat left.
            raise


def get_up(change: Change, seat: int) -> bool:
    """Open the seat again, or call off the challenge or rematch. False if it is too late."""
    game, holder = change.game, change.game.seats[seat]
    challenger = game.is_challenge and holder.player and holder.player == game.host_player
    if game.status == "waiting" and holder.kind == "player" and not challenger:
        change.vacate(seat)
    elif game.status == "waiting" or (game.status == "playing" and game.is_offer):
        change.decline(seat)
    else:
        return False
    return True


async def add_or_erase(context: Context, change: Change, batch: Batch) -> None:
    """A table that matching opened has no host, and goes with the last who leaves it."""
    game = change.game
    if change.before and game.host is None and len(game.open_seats) == len(game.seats):
        await retire(context, game)
        store.erase(batch, change.before)
    else:
        change.add_to(batch)
