"""A game's past: from the game while it lasts, and from the archive afterwards."""

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.features.games.access import admit, load, no_such_game
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.play import replaying
from harmonies_service.features.games.storage import store as games
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.schemas import GameRecord
from harmonies_service.features.history import packing, store
from harmonies_service.http.caller import Caller, opens
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.fair_queue import turn


class Past(Struct, frozen=True):
    """A game that is there or archived, and the caller's seat in it."""

    game_id: str
    source: StoredGame | store.ArchivedGame
    seat: int | None = None

    def require_over(self, reason: str) -> None:
        if isinstance(self.source, StoredGame) and not self.source.over:
            raise Refusal(Code.GAME_NOT_OVER, f"The game is {self.source.status}. {reason}")

    async def tell(self, context: Context) -> tuple[StoredGame, Timeline]:
        if isinstance(self.source, StoredGame):
            return self.source, await replaying.whole_game(context, self.source)
        async with turn(self.game_id):
            return packing.unpacked(context, self.game_id, self.source)


async def find(context: Context, game_id: str) -> Past | None:
    """For a job, which needs no permission."""
    found = await games.read(context.db, game_id) or (await store.read(context.db, game_id))[0]
    return Past(game_id, found) if found else None


async def open_past(context: Context, caller: Caller, game_id: str) -> Past:
    game, now = await load(context, caller, game_id), context.clock.now()
    if game and game.expires_at > now:
        return Past(game_id, game, (await admit(context, caller, game)).seat)
    archived = (await store.read_many(context.db, [game_id], now)).get(game_id)
    if archived is None:
        raise no_such_game()
    presented = caller.digest and caller.digest[: packing.PASS_BYTES]
    for seat, holder in enumerate(archived.seats):
        if caller.member and caller.member.key == holder.player:
            return Past(game_id, archived, seat)
    for each in archived.passes:
        if opens(presented, each.digest) and await caller.issued_by(context, each.issuer):
            return Past(game_id, archived, each.seat)
    if archived.options.visibility == "private":
        raise no_such_game()
    caller.refuse_other_tokens()
    return Past(game_id, archived)


async def record(context: Context, caller: Caller, game_id: str) -> GameRecord:
    past = await open_past(context, caller, game_id)
    past.require_over("Its record shows the deal, so it waits.")
    game, timeline = await past.tell(context)
    return views.record(game.options, [(s.level, s.name) for s in game.seats], timeline.replay)
