"""The one way in which a game changes: load, decide, commit, and on losing a race, again."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.features.games.access import load
from harmonies_service.features.games.model.game import OUTCOME_FORMAT, StoredGame, StoredOutcome
from harmonies_service.features.games.play import replaying
from harmonies_service.features.games.storage import store
from harmonies_service.http.caller import Caller
from harmonies_service.metrics import CONFLICTS
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import keys
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch, Conflict

_MAX_TRIES = 100
# A damaged log looks like a race that is lost every time.
_SUSPECT_LOG_AFTER = 3


class Outcome(Struct, frozen=True):
    """A game after a request, the caller's seat, and the secrets that the request made."""

    game: StoredGame
    seat: int | None
    tokens: tuple[str | None, ...] = ()
    host_token: str | None = None
    invite: str | None = None


_Outcome = TypeVar("_Outcome", bound=Outcome | None)


async def update(
    context: Context,
    game_id: str,
    decide: Callable[[StoredGame | None, Batch], Awaitable[_Outcome]],
    caller: Caller | None = None,
) -> _Outcome:
    """Let `decide` fill a batch from the current game, and commit it if the game is unchanged.

    `decide` may run several times. A retry with the caller's key gets the first outcome.
    """
    for attempt in range(_MAX_TRIES):
        await pause_before(attempt)
        batch = Batch(keys.shard_of(game_id))
        try:
            outcome = await decide(await load(context, caller, game_id), batch)
            return await commit(context, batch, outcome, caller.key if caller else None, game_id)
        except Refusal as refusal:
            return cast(_Outcome, await replay_or_raise(context, caller, game_id, refusal))
        except Conflict:
            CONFLICTS.inc()
            if attempt == _SUSPECT_LOG_AFTER:
                await store.check_log(context.db, game_id)
    raise too_busy()


async def update_unread(
    context: Context,
    game_id: str,
    decide: Callable[[StoredGame | None, Batch], Awaitable[Outcome]],
    caller: Caller,
) -> Outcome:
    """As `update`, but in one round trip if the game is still as this process last saw it.

    That view may be stale, so whatever goes against the request is judged again on a fresh read.
    """
    batch = Batch(keys.shard_of(game_id))
    if (game := store.presume(batch, game_id)) and caller.presume(context, batch):
        try:
            outcome = await decide(game, batch)
            return await caller.seen_during(
                context, commit(context, batch, outcome, caller.key, game_id)
            )
        except Conflict:
            CONFLICTS.inc()
        except Refusal:
            pass
    return await update(context, game_id, decide, caller)


async def commit(
    context: Context,
    batch: Batch,
    outcome: _Outcome,
    key: IdempotencyKey | None,
    game_id: str | None = None,
) -> _Outcome:
    """If a twin request came first, nothing is written, and that one's outcome is returned."""
    if key is None or outcome is None:
        await batch.commit(context.db)
        return outcome
    game, secrets = outcome.game, (outcome.tokens, outcome.host_token, outcome.invite)
    stored = StoredOutcome(game.id, game.version, outcome.seat, game.open_seats, *secrets)
    stored.pending = tuple(seat for seat, holder in enumerate(game.seats) if holder.pending)
    packed = OUTCOME_FORMAT.pack(stored)
    record = await key.commit(context.db, batch, packed, game_id, secret=any(secrets))
    return cast(_Outcome, await _replayed(context, key, record)) if record else outcome


async def replay_or_raise(
    context: Context, caller: Caller | None, game_id: str | None, refusal: Refusal
) -> Outcome:
    """A retry is often refused just because its first try has landed."""
    key = caller.key if caller and not caller.revoked else None
    if key and (record := await key.find(context.db, game_id)):
        return await _replayed(context, key, record)
    raise refusal


async def _replayed(context: Context, key: IdempotencyKey, record: bytes) -> Outcome:
    first = key.replay(record, OUTCOME_FORMAT)
    game = await replaying.as_of(context, first)
    return Outcome(game, first.seat, first.tokens, first.host_token, first.invite)


async def pause_before(attempt: int) -> None:
    """Spread out the losers of a race, so that they do not all meet again."""
    if attempt > 1:
        await asyncio.sleep(random.uniform(0, 0.002 * attempt))


def too_busy() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "Too many requests race for this game. Try again.")
