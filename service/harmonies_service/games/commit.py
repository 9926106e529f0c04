"""The one way in which anything changes: load, decide, commit, and on losing a race, again."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from msgspec import Struct

from harmonies_service.games.context import Context
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.refusal import Refusal
from harmonies_service.metrics import CONFLICTS
from harmonies_service.store import keys, tables
from harmonies_service.store.batch import Batch, Conflict
from harmonies_service.store.records import Table

_Outcome = TypeVar("_Outcome")
_MAX_TRIES = 100
# A damaged log looks like a race that is lost every time.
_SUSPECT_LOG_AFTER = 3


class Outcome(Struct, frozen=True, omit_defaults=True):
    """A game after a request, the caller's seat, and the secrets that the request made."""

    table: Table
    seat: int | None
    token: str | None = None
    tokens: tuple[str | None, ...] = ()
    host_token: str | None = None
    invite: str | None = None


async def update(
    context: Context,
    game_id: str,
    decide: Callable[[Table | None, Batch], Awaitable[_Outcome]],
    receipt: Receipt | None,
    kind: type[_Outcome],
) -> _Outcome:
    """Let `decide` fill a batch from the current game, and commit it if the game is unchanged."""
    for attempt in range(_MAX_TRIES):
        await pause_before(attempt)
        if receipt:
            table, sealed = await tables.read_with_receipt(
                context.db, game_id, receipt.key(game_id)
            )
            if sealed:
                return receipt.replay(sealed, kind)
        else:
            table = await tables.read(context.db, game_id)
        batch = Batch(keys.shard_of(game_id))
        try:
            return await commit(context, batch, await decide(table, batch), receipt, game_id)
        except Conflict:
            CONFLICTS.inc()
            if attempt == _SUSPECT_LOG_AFTER:
                await tables.check_log(context.db, game_id)
    raise too_busy()


async def commit(
    context: Context,
    batch: Batch,
    outcome: _Outcome,
    receipt: Receipt | None,
    game_id: str | None = None,
) -> _Outcome:
    """Write the batch with its receipt. If a twin request came first, return that one's outcome."""
    if receipt:
        batch.keep_receipt(receipt.key(game_id), receipt.seal(outcome))
    sealed = await batch.commit(context.db)
    return receipt.replay(sealed, type(outcome)) if receipt and sealed else outcome


async def pause_before(attempt: int) -> None:
    """Spread out the losers of a race, so that they do not all meet again."""
    if attempt > 1:
        await asyncio.sleep(random.uniform(0, 0.002 * attempt))


def too_busy() -> Refusal:
    return Refusal("unavailable", "Too many requests race for this game. Try again.")
