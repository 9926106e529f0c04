"""A game's past: from the game while it lasts, and from the archive afterwards."""

from msgspec import Struct

from harmonies_service.accounts.principal import TRUST_SECONDS, Principal, member_of, opens
from harmonies_service.context import Context
from harmonies_service.features.games.access import admit
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.play import replaying
from harmonies_service.features.games.storage import store as games
from harmonies_service.features.games.storage.store import no_such_game
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.schemas import GameRecord
from harmonies_service.features.history import packing, store
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.fair_queue import turn


class Past(Struct, frozen=True):
    """A game that is there or archived, and the caller's seat in it."""

    game_id: str
    game: StoredGame | store.ArchivedGame
    seat: int | None = None

    def require_over(self, context: Context, reason: str) -> None:
        if context.clock.now() < (source := self.game.source).secret_until:
            raise Refusal(Code.GAME_NOT_OVER, f"The game's {source.name} is not over. {reason}")
        if isinstance(self.game, StoredGame) and not self.game.over:
            raise Refusal(Code.GAME_NOT_OVER, f"The game is {self.game.status}. {reason}")

    async def tell(self, context: Context) -> tuple[StoredGame, Timeline]:
        if isinstance(self.game, StoredGame):
            return self.game, await replaying.whole_game(context, self.game)
        async with turn(self.game_id):
            return packing.unpacked(context, self.game_id, self.game)


async def find(context: Context, game_id: str) -> Past | None:
    """For a job or a moderator, who need no permission."""
    found = await games.read(context.db, game_id) or await store.read(context.db, game_id)
    return Past(game_id, found) if found else None


async def open_past(context: Context, actor: Principal, game_id: str) -> Past:
    game, now = await games.read(context.db, game_id), context.clock.now()
    if game and game.expires_at > now:
        return Past(game_id, game, (await admit(context, actor, game)).seat)
    archived = (await store.read_many(context.db, [game_id], now)).get(game_id)
    if archived is None:
        raise no_such_game()
    member = actor.member
    presented = actor.digest and actor.digest[: packing.PASS_BYTES]
    if member:
        presented = packing.host_pass(member.key)
    for seat, holder in enumerate(archived.seats):
        if member and member.key == holder.player:
            return Past(game_id, archived, seat)
    for each in archived.passes:
        if member and each.seat is None and each.issuer == member.digest:
            return Past(game_id, archived)
        if opens(presented, each.digest) and (
            not each.issuer or await member_of(context, each.issuer, TRUST_SECONDS)
        ):
            return Past(game_id, archived, each.seat)
    if archived.options.visibility == "private" or now < archived.source.secret_until:
        raise no_such_game()
    actor.refuse_other_tokens()
    return Past(game_id, archived)


async def record(context: Context, actor: Principal, game_id: str) -> GameRecord:
    past = await open_past(context, actor, game_id)
    past.require_over(context, "Its record shows the deal, so it waits.")
    game, timeline = await past.tell(context)
    seats = [(seat.level, seat.name, seat.bot_rating) for seat in game.seats]
    return views.record(game.options, seats, timeline.replay)
