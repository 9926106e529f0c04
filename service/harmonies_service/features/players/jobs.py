"""Erasing a deleted player from all that is stored, and finding the players of release 1.0."""

import logging

from harmonies_service.context import Context
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.updating import update
from harmonies_service.features.games.storage import indexes
from harmonies_service.features.games.storage import store as games
from harmonies_service.features.history import store as history
from harmonies_service.features.history.jobs import forget_in
from harmonies_service.features.lobby import leaving
from harmonies_service.features.notifications.store import FEED
from harmonies_service.features.players import blocking, store
from harmonies_service.jobs.kinds import JobContext, at_start, handler
from harmonies_service.storage import accounts, backup, keys
from harmonies_service.storage.errors import Unreadable
from harmonies_service.storage.transaction import Batch

log = logging.getLogger(__name__)

_AT_ONCE = 50
# A request that was under way at the deletion can still seat or name the player for a moment.
_SETTLE_MS = 5_000
_SWEEP_SECONDS = 24 * 60 * 60


@handler
async def erase_player(context: JobContext, job: store.ErasePlayer) -> int | None:
    """A few games at a time. The account goes last, as the sign that work is left."""
    key, now = bytes.fromhex(job.key), context.clock.now()
    account, _ = await accounts.load(context.db, key)
    if account is None or not account.deleted:
        return None
    for step in (_leave_games, _leave_archive, _leave_blocks):
        if await step(context, account):
            return now
    if now < job.since + _SETTLE_MS:
        return job.since + _SETTLE_MS
    await context.db.call("DEL", accounts.ALIAS(account.id))
    await context.db.call(
        "DEL", *(kind(job.key) for kind in (FEED, history.STATS, accounts.ACCOUNT))
    )
    return None


async def _leave_games(context: Context, account: accounts.Account) -> bool:
    """Like the other steps, it returns whether it found anything to do."""

    async def decide(game: StoredGame | None, batch: Batch) -> None:
        if game is None:
            return
        if game.expires_at <= context.clock.now():
            games.erase(batch, game)
        elif (change := _without(context, game, account.key)).events:
            await leaving.add_or_erase(context, change, batch)

    found = False
    for kind in (indexes.PLAYER_GAMES, indexes.HOSTED):
        for entry in await indexes.newest(context.db, (kind, account.key.hex()), _AT_ONCE):
            game_id, found = indexes.game_id_of(entry), True
            await update(context, game_id, decide)
            # The commit has done this, unless the game was lost from under its entry.
            await context.db.call(
                "ZREM", kind.in_shard(keys.shard_of(game_id), account.key.hex()), entry
            )
    return found


def _without(context: Context, game: StoredGame, key: bytes) -> Change:
    change = Change(context, game)
    for seat in [seat for seat, holder in enumerate(game.seats) if holder.player == key]:
        playing = game.status == "playing" and not game.seats[seat].resigned
        if not leaving.get_up(change, seat) and playing:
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


async def _leave_archive(context: Context, account: accounts.Account) -> bool:
    name = history.HISTORY(account.key.hex())
    members = await context.db.call("ZRANGE", name, 0, _AT_ONCE)
    for member in members:
        await forget_in(context, history.game_id_at(member[1:]), account.key)
        await context.db.call("ZREM", name, member)
    return bool(members)


async def _leave_blocks(context: Context, account: accounts.Account) -> bool:
    async def drop(other: accounts.Account | None, batch: Batch) -> None:
        if other:
            blocking.drop_block(batch, other, account.id)
            await batch.commit(context.db)

    name = store.BLOCKED_BY(account.key.hex())
    blockers = await context.db.call("SRANDMEMBER", name, _AT_ONCE)
    for key in blockers:
        await accounts.update(context.db, key, drop)
        await context.db.call("SREM", name, key)
    if not blockers:
        for player_id in account.blocks:
            await blocking.unmark(context, account.key, player_id)
    return bool(blockers)


@at_start
async def adopt_released_players(context: JobContext) -> None:
    """A player of release 1.0 gets an account on first use, but others may ask by id sooner."""
    if await context.db.call("EXISTS", store.SWEPT.unsharded()):
        return
    async for _, names in backup.scan(context.db, f"*:{accounts.TOKEN.name}:*"):
        for digest in (bytes.fromhex(name.rpartition(":")[2]) for name in names):
            try:
                if (token := await accounts.read_token(context.db, digest)) and not token.key:
                    await accounts.load(context.db, digest)
            except Unreadable as error:
                log.error("a player was left as it is: %s", error)
    await context.db.call("SET", store.SWEPT.unsharded(), 1, "EX", _SWEEP_SECONDS)
