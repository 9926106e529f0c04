"""A turn's clock runs only while some API process can take a move."""

from collections.abc import Sequence

from msgspec import Struct

from harmonies_service.context import Context
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.storage import downtime
from harmonies_service.features.games.storage.downtime import Downtime, Outage

# An outage's ends are known only to the nearest sign of life, so less than this may be nothing.
_LEAST_EXTENSION_MS = 500
_UNSIGNED_WAIT_MS = 5 * 60_000
_LOOK_AGAIN_MS = 2000


class Extension(Struct, frozen=True):
    deadline: int
    counted_to: int  # All downtime up to here is in the new deadline.


def counted_to(game: StoredGame) -> int:
    """The time after which downtime has yet to be given back. The game's clock must be running."""
    assert game.deadline and game.options.turn_seconds
    return game.counted_to or game.deadline - game.options.turn_seconds * 1000


def extension(game: StoredGame, outages: Sequence[Outage]) -> Extension | None:
    """What these outages add to the clock. One that began after it had run out adds nothing."""
    assert game.deadline
    deadline, counted = game.deadline, counted_to(game)
    for start, end in [(0, game.restored_at), *outages]:
        if (start := max(start, counted)) < min(end, deadline):
            deadline, counted = deadline + end - start, end
    return Extension(deadline, counted) if deadline - game.deadline >= _LEAST_EXTENSION_MS else None


async def owed(context: Context, game: StoredGame) -> Extension | None:
    """As of now, for a request: it shows that an outage has ended, though no sign may say so."""
    known = await downtime.read(context, counted_to(game))
    return extension(game, known.until(context.clock.now()))


async def held_until(context: Context, game: StoredGame, known: Downtime) -> int | None:
    """When to look again at a clock that is past its deadline, or None if it has run out."""
    assert game.deadline
    now, began, last_sign = context.clock.now(), counted_to(game), known.last_sign
    if last_sign >= game.deadline:
        return None
    left = game.deadline - max(last_sign, began)
    again = now + max(left, min(now - last_sign, _LOOK_AGAIN_MS))
    if game.counted_to:
        return again
    # A server that leaves no signs began this turn, and may still be serving it. It is, if it did
    # so during this silence. Otherwise there is no telling, and the wait must end.
    silent_since = max(last_sign, await downtime.watch(context))
    if began > silent_since or now >= silent_since + _UNSIGNED_WAIT_MS:
        return None
    return min(again, silent_since + _UNSIGNED_WAIT_MS)
