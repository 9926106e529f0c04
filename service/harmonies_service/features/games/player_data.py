"""A player's games, for when the player is deleted or asks for their data."""

import asyncio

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
from harmonies_service.storage.transaction import Batch

_FROM_EACH_SHARD = 6
_INDEXES = (indexes.PLAYER_GAMES, indexes.HOSTED)


async def erase(context: JobContext, delivery: Delivery[PlayerDeleted]) -> int | None:
    """The player leaves a few games at a time, since clocks wait while a step runs.

    Rivals wait in the running games, so a first pass leaves only those. Each pass uses up an index,
    which so says where to go on.
    """
    key = delivery.event.key

    async def decide(game: StoredGame | None, batch: Batch) -> None:
        if game is None:
            return
        if game.expires_at <= context.clock.now():
            await store.erase(context, batch, game)
        elif (change := _without(context, game, key)).events:
            await change.add_to(batch)

    for kind in (indexes.PLAYER_UPDATES, *_INDEXES):
        if not (entries := await indexes.some(context.db, (kind, key.hex()), _FROM_EACH_SHARD)):
            continue
        game_ids = [indexes.game_id_of(entry) for entry in entries]
        if kind is indexes.PLAYER_UPDATES:
            games = await store.read_many(context.db, game_ids)
            game_ids = [game.id for game in games if game.status in ("waiting", "playing")]
        await asyncio.gather(*(store.update(context.db, game_id, decide) for game_id in game_ids))
        await indexes.drop(context.db, (kind, key.hex()), entries)
        return context.clock.now()
    return None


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
