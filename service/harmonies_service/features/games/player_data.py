"""A player's games, for when the player is deleted or asks for their data."""

from harmonies_service.accounts.events import DataRequested, PlayerDeleted
from harmonies_service.accounts.model import Member
from harmonies_service.accounts.principal import Principal
from harmonies_service.context import Context
from harmonies_service.features.games.access import seat_of
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import indexes, store
from harmonies_service.features.games.wire import views
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch

_AT_ONCE = 50
_INDEXES = (indexes.PLAYER_GAMES, indexes.HOSTED)


async def erase(context: JobContext, delivery: Delivery[PlayerDeleted]) -> int | None:
    """The player leaves a few games at a time."""
    key, found = delivery.event.key, False

    async def decide(game: StoredGame | None, batch: Batch) -> None:
        if game is None:
            return
        if game.expires_at <= context.clock.now():
            await store.erase(context, batch, game)
        elif (change := _without(context, game, key)).events:
            await change.add_to(batch)

    for kind in _INDEXES:
        for entry in await indexes.newest(context.db, (kind, key.hex()), _AT_ONCE):
            game_id, found = indexes.game_id_of(entry), True
            await store.update(context.db, game_id, decide)
            # The commit has done this, unless the game was lost from under its entry.
            await context.db.call("ZREM", kind.in_shard(keys.shard_of(game_id), key.hex()), entry)
    return context.clock.now() if found else None


async def export(context: Context, request: DataRequested) -> None:
    key, entries = request.account.key, set[str]()
    for index in ((kind, key.hex()) for kind in _INDEXES):
        entries.update(
            await indexes.newest(context.db, index, await indexes.count(context.db, index))
        )
    games = await store.read_many(context.db, [indexes.game_id_of(e) for e in sorted(entries)])
    player = Principal(member=Member(request.account.id, key, b""))
    request.data["games"] = [views.summary(game, seat_of(player, game)) for game in games]


def _without(context: Context, game: StoredGame, key: bytes) -> Change:
    change = Change(context, game)
    for seat in [seat for seat, holder in enumerate(game.seats) if holder.player == key]:
        playing = game.status == "playing" and not game.seats[seat].conduct.resigned
        if not change.get_up(seat) and playing:
            change.resign(seat, "resignation")
        if (old := change.game.seats[seat]).player:
            change.seat(seat, old.nameless())
            change.log("seat_changed", seat)
    if game.host_player == key:
        # Its host token stopped with the token that it was issued to.
        change.game.host_player = None
        if change.game.is_challenge:
            change.decline(None)
        if not change.events:
            change.log("seat_changed")
    return change
