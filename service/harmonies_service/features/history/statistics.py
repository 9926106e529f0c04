"""What a finished game adds to a player's statistics, and taking that out again."""

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.events import GameAnnulled
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.history import store
from harmonies_service.features.history.store import STATS, ArchivedGame, ArchivedSeat
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage.formats import Format
from harmonies_service.storage.transaction import Batch

_AT_ONCE = 200
_LOST_A_BEST_FORMAT = Format(bool)


def counts(game: StoredGame, seat: int) -> bool:
    hinted = game.seats[seat].conduct.hinted
    return game.was_contested and not (game.options.is_practice or hinted)


def add(batch: Batch, key: bytes, game: ArchivedGame, seat: ArchivedSeat) -> None:
    for counter, step in _sums(game, seat).items():
        batch.add("ZINCRBY", STATS(key.hex()), step, counter)
    _raise_bests(batch, key, game, seat)


async def take_out(
    context: Context, delivery: Delivery[GameAnnulled], game: ArchivedGame, seat: ArchivedSeat
) -> int | None:
    """The game must be marked as annulled. A best that it set is sought anew in the history."""
    assert seat.player
    key, stats = seat.player, STATS(seat.player.hex())

    async def watched(batch: Batch, counter: str) -> float | None:
        found = await context.db.call("ZSCORE", stats, counter)
        batch.check(b"" if found is None else b"%d" % int(float(found)), "ZSCORE", stats, counter)
        return None if found is None else float(found)

    async def subtract(account: Account | None, batch: Batch) -> bool:
        if account is None:
            return False
        for counter, step in (_sums(game, seat) | {"annulled": -1}).items():
            batch.add("ZINCRBY", stats, -step, counter)
        bests = _bests(game, seat)
        lost = [name for name in bests if bests[name] >= (await watched(batch, name) or 0)]
        for name in lost:
            batch.add("ZREM", stats, name)
        return bool(lost)

    async def seek_bests(cursor: str | None) -> str | None:
        async def decide(account: Account | None, batch: Batch) -> str | None:
            await watched(batch, "annulled")  # So that no game of the page is annulled meanwhile.
            games, following = await store.page(context.db, key, cursor, _AT_ONCE, 0)
            for other in games.values() if account else ():
                for own in (s for s in other.seats if s.player == key):
                    if not (own.uncounted or other.annulled):
                        _raise_bests(batch, key, other, own)
            return following

        return await accounts.update(context.db, key, decide)

    purpose = f"statistics {key.hex()}"
    receipt = delivery.receipt(accounts.shard_of(key), purpose, _LOST_A_BEST_FORMAT)
    if await accounts.update(context.db, key, subtract, receipt):
        return await delivery.in_steps(context, purpose, seek_bests)
    return None


def _sums(game: ArchivedGame, seat: ArchivedSeat) -> dict[str, int]:
    """What a bot made for the player wins nothing."""
    first = seat.rank == 1 and len(game.seats) > 1
    won = first and (not seat.aided or game.reason in ("resignation", "timeout"))
    return {"games": 1, "wins": int(won), "points": seat.total}


def _bests(game: ArchivedGame, seat: ArchivedSeat) -> dict[str, int]:
    figures = {"best_score": seat.total, "best_suns": game.suns}
    return {name: n for name, n in figures.items() if n is not None and not seat.aided}


def _raise_bests(batch: Batch, key: bytes, game: ArchivedGame, seat: ArchivedSeat) -> None:
    for name, figure in _bests(game, seat).items():
        batch.add("ZADD", STATS(key.hex()), "GT", figure, name)
