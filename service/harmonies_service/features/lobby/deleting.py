"""Erasing a game on request."""

from harmonies_service.context import Context
from harmonies_service.features.games import news, store
from harmonies_service.features.games.access import admit
from harmonies_service.features.games.commit import update
from harmonies_service.features.games.records import StoredGame
from harmonies_service.features.lobby.matching import retire
from harmonies_service.http.caller import Caller
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.batch import Batch


async def delete_game(context: Context, caller: Caller, game_id: str) -> None:
    async def decide(stored: StoredGame | None, batch: Batch) -> None:
        access = await admit(context, caller, stored)
        game = access.game
        if game.host is None and game.status == "waiting" and access.seat is not None:
            await retire(context, game)
        else:
            access.require_host()
        people = sum(holder.kind == "player" for holder in game.seats)
        if game.status != "waiting" and not game.over and people > 1:
            raise Refusal(
                Code.GAME_NOT_OVER, "Several people play this game. Delete it once it is over."
            )
        store.erase(batch, game)
        if game.result and {holder.player for holder in game.seats} - {None} == {game.host_player}:
            news.post(
                batch,
                game,
                news.News(game.id, game.version + 1, game.updated_at, deleted_by_only_player=True),
            )

    await update(context, game_id, decide, caller)
