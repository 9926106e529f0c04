"""A player's games, for when the player is deleted, banned or renamed, or asks for their data."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import (
    DataRequested,
    NameReplaced,
    PlayerBanned,
    PlayerDeleted,
    PlayerEvent,
)
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import Principal
from harmonies_service.context import Context
from harmonies_service.features.games.access import seat_of
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import indexes, store
from harmonies_service.features.games.wire import views
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

_FROM_EACH_SHARD, _AT_ONCE = 6, 100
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


async def expel(context: JobContext, delivery: Delivery[PlayerBanned]) -> int | None:
    def edit(change: Change, account: Account) -> None:
        if account.banned:
            _withdraw(change, account.key)

    for index in (indexes.CHALLENGES, indexes.PLAYER_GAMES):
        if again := await _edit_each(context, delivery, index, edit):
            return again
    return None


async def rename(context: JobContext, delivery: Delivery[NameReplaced]) -> int | None:
    def edit(change: Change, account: Account) -> None:
        for seat, holder in enumerate(change.game.seats):
            if holder.player == account.key and holder.name not in (None, account.name):
                change.seat(seat, replace(holder, name=account.name, nickname=False))
                change.log("seat_changed", seat)

    return await _edit_each(context, delivery, indexes.PLAYER_GAMES, edit)


async def _edit_each(
    context: Context,
    delivery: Delivery[PlayerEvent],
    index: KeyKind,
    edit: Callable[[Change, Account], None],
) -> int | None:
    """The newest games first, a few at a time."""
    if not (account := await accounts.read(context.db, delivery.event.key)):
        return None

    async def decide(game: StoredGame | None, batch: Batch) -> None:
        if game and game.expires_at > context.clock.now():
            edit(change := Change(context, game), account)
            if change.events:
                await change.add_to(batch)

    async def step(cursor: str | None) -> str | None:
        entries = await indexes.newest(context.db, (index, account.key.hex()), _AT_ONCE, cursor)
        games = await store.read_listed(context.db, entries)
        await asyncio.gather(*(store.update(context.db, game.id, decide) for game in games))
        return entries[-1] if len(entries) == _AT_ONCE else None

    return await delivery.in_steps(context, index.name, step)


async def export(context: Context, request: DataRequested) -> None:
    key, entries = request.account.key, set[str]()
    for index in ((kind, key.hex()) for kind in _INDEXES):
        entries.update(
            await indexes.newest(context.db, index, await indexes.count(context.db, index))
        )
    games = await store.read_listed(context.db, sorted(entries))
    player = Principal(member=Member(request.account.id, key, b""))
    request.data["games"] = [views.summary(game, seat_of(player, game)) for game in games]


def _withdraw(change: Change, key: bytes) -> None:
    """Get up, decline or resign, whichever ends the others' wait for this player."""
    game = change.game
    for seat in [seat for seat, holder in enumerate(game.seats) if holder.player == key]:
        playing = game.status == "playing" and not game.seats[seat].conduct.resigned
        if not change.get_up(seat) and playing:
            change.resign(seat, "resignation")
    if game.host_player == key and game.is_challenge:
        change.decline(None)


def _without(context: Context, game: StoredGame, key: bytes) -> Change:
    _withdraw(change := Change(context, game), key)
    for seat, holder in enumerate(change.game.seats):
        if holder.player == key:
            change.seat(seat, holder.nameless())
            change.log("seat_changed", seat)
    if game.host_player == key:
        # Its host token stopped with the token that it was issued to.
        change.game.host_player = None
        if not change.events:
            change.log("seat_changed")
    return change
