"""Getting up from a table before everyone has moved."""

from harmonies_service.accounts.principal import Principal
from harmonies_service.context import Context
from harmonies_service.features.games.access import Outcome, act, admit
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch


async def leave(
    context: Context, actor: Principal, game_id: str, key: IdempotencyKey | None = None
) -> None:
    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        challenged, change = access.challenged_to, Change(context, access.game)
        seat = access.require_seat() if challenged is None else challenged
        if not (source := access.game.source).may_leave:
            raise Refusal(Code.FORBIDDEN, f"Nobody can leave a game of this {source.name}.")
        if not (change.get_up(seat) or change.call_off(seat)):
            if access.game.status == "playing":
                raise Refusal(Code.GAME_NOT_OVER, "You are playing this game. Resign to end it.")
            raise Refusal(Code.GAME_NOT_PLAYING, f"The game is {access.game.status}.")
        return Outcome(await change.add_to(batch), None)

    try:
        await act(context, actor, game_id, decide, key)
    except Refusal:
        if not (key and key.replayed):  # The table went when its last seat left.
            raise
