"""Erasing a game on request."""

from harmonies_service.context import Context
from harmonies_service.features.games import events
from harmonies_service.features.games.access import admit
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.updating import update
from harmonies_service.features.games.storage import store
from harmonies_service.features.lobby.matching import retire
from harmonies_service.http.caller import Caller
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.transaction import Batch


async def delete_game(context: Context, caller: Caller, game_id: str) -> None:
    async def decide(stored: StoredGame | None, batch: Batch) -> None:
        access = await admit(context, caller, stored)
        game = access.game
        if game.host is None and game.status == "waiting" and access.seat is not None:
            await retire(context, game)
        else:
            access.require_host()
        if game.options.rated and not (game.open_seats or game.is_offer):
            raise Refusal(Code.FORBIDDEN, "A rated game that has begun cannot be deleted.")
        people = sum(holder.kind == "player" for holder in game.seats)
        if game.status != "waiting" and not game.over and people > 1:
            raise Refusal(
                Code.GAME_NOT_OVER, "Several people play this game. Delete it once it is over."
            )
        store.erase(batch, game)
        players = dict.fromkeys(holder.player for holder in game.seats)
        others = [player for player in players if player and player != game.host_player]
        entry = events.News(game.id, game.version + 1, context.clock.now())
        entry.deleted_by_only_player = bool(game.result and game.has_players and not others)
        if game.status == "waiting" and game.host:
            entry.notices = tuple((player, "declined") for player in others)
        if entry.notices or entry.deleted_by_only_player:
            events.post(batch, game, entry)

    await update(context, game_id, decide, caller)
