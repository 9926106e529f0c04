"""Erasing a game on request."""

from harmonies_service.accounts.principal import Principal
from harmonies_service.context import Context
from harmonies_service.features.games.access import Outcome, act, admit
from harmonies_service.features.games.events import Declined, GameDeleted
from harmonies_service.features.games.model.game import MATCH, StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import store
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.transaction import Batch


async def delete_game(context: Context, actor: Principal, game_id: str) -> None:
    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        game = access.game
        if not (game.source == MATCH and game.status == "waiting" and access.seat is not None):
            access.require_host()
        if game.options.rated and not (game.open_seats or game.is_offer):
            raise Refusal(Code.FORBIDDEN, "A rated game that has begun cannot be deleted.")
        people = sum(holder.kind == "player" for holder in game.seats)
        if game.status != "waiting" and not game.over and people > 1:
            raise Refusal(
                Code.GAME_NOT_OVER, "Several people play this game. Delete it once it is over."
            )
        await store.erase(context, batch, game)
        players = dict.fromkeys(holder.player for holder in game.seats)
        others = tuple(player for player in players if player and player != game.host_player)
        if game.status == "waiting" and game.host and others:
            Change(context, game).publish(batch, [Declined(game.id, others)])
        elif game.result and game.has_players and not others:
            Change(context, game).publish(batch, [GameDeleted(game.id)])
        return Outcome(game, None)

    await act(context, actor, game_id, decide, None)
