"""Making games agree with their pairings: starting them, or ending them early.

A pairing is stored first, so each step here can be repeated, by anyone and at any time.
"""

import asyncio

from harmonies_engine import BotLevel
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.competitions import results, store
from harmonies_service.features.competitions.model import (
    Entrant,
    Pairing,
    StoredCompetition,
    Verdict,
)
from harmonies_service.features.games.model.event_log import unspell_deal
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.starting import start_game
from harmonies_service.features.games.storage import store as games
from harmonies_service.storage.transaction import Batch

_AT_ONCE = 50


async def settle_one(context: Context, job: store.Settle) -> None:
    await settle(context, job.competition_id, job.game_id)


async def sweep(context: Context, job: store.Sweep) -> None:
    """A few games at a time, since clocks wait while a step runs."""

    async def go_on(c: StoredCompetition, batch: Batch) -> None:
        if len(some) == _AT_ONCE:
            store.schedule(context, batch, c, store.Sweep(c.id, job.cause, job.round, some[-1]))
            return
        if c.status == "running" and c.round < c.paired == job.round:
            c.round = c.paired
            store.write(batch, c)
            store.tell(context, batch, c, "round_started")
        store.schedule(context, batch, c, store.Advance(c.id, f"swept {job.cause} {job.round}"))

    if c := await store.read(context.db, job.competition_id):
        some = await store.undecided(context.db, c, job.after, _AT_ONCE)
        await asyncio.gather(*(settle(context, c.id, game_id) for game_id in some))
        await store.update(context.db, c.id, go_on)


async def settle(
    context: Context, competition_id: str, game_id: str, owner: str | None = None
) -> StoredGame | None:
    """Returns the game, if there is one. `owner` is its owner, in place of the competition's."""

    async def end_if_due(game: StoredGame | None, batch: Batch) -> StoredGame | None:
        if game is None or game.status != "playing":
            return game
        # Read after the game, so that a change which came before its start is seen here.
        _end(change := Change(context, game), *await _read(context, competition_id, game_id))
        return await change.add_to(batch) if change.events else game

    if not await games.read(context.db, game_id):
        await _start_or_forfeit(context, *await _read(context, competition_id, game_id), owner)
    return await games.update(context.db, game_id, end_if_due)


async def _read(
    context: Context, competition_id: str, game_id: str
) -> tuple[StoredCompetition, Pairing, list[Entrant]]:
    c = await store.require(context.db, competition_id)
    (pairing,) = await store.pairings(context.db, c, [game_id])
    entrants = await store.entrants(context.db, c, pairing.slots)
    return c, pairing, [entrants[slot] for slot in pairing.slots]


async def _start_or_forfeit(
    context: Context,
    c: StoredCompetition,
    pairing: Pairing,
    entrants: list[Entrant],
    owner: str | None,
) -> None:
    # A game of a round that was announced has been there, and its result is on the way.
    been_there = c.format != "same_deal" and pairing.round <= c.round
    if pairing.verdict or been_there or c.status == "open":
        return
    seats = [await _seat(context, c, entrant) for entrant in entrants]
    if all(seats):
        deal = unspell_deal(c.deal) if c.deal else None
        present = [seat for seat in seats if seat]
        await start_game(
            context, pairing.game_id, present, c.options, c.source, deal, owner or c.owner
        )
    else:
        winners = tuple(n for n, seat in enumerate(seats) if seat)
        await results.record(context, c.id, pairing.game_id, Verdict("forfeit", winners))


async def _seat(
    context: Context, c: StoredCompetition, entrant: Entrant
) -> Account | BotLevel | None:
    """None for someone who can no longer play."""
    if entrant.withdrawn or c.status == "cancelled":
        return None
    if entrant.level or not entrant.player or c.has_closed(context.clock.now()):
        return entrant.level
    account = await accounts.read(context.db, entrant.player)
    return None if account is None or account.banned else account


def _end(change: Change, c: StoredCompetition, pairing: Pairing, entrants: list[Entrant]) -> None:
    game = change.game
    # Otherwise an organizer could cancel their way out of a rated loss, or remove their rival.
    plays_on = game.options.rated and game.was_contested
    gone = [n for n, e in enumerate(entrants) if e.withdrawn and not (e.removed and plays_on)]
    # A built-in bot cannot complain, so a friend could void every loss to it and keep the wins.
    decided = pairing.verdict and not (plays_on and any(e.level for e in entrants))
    if decided or (c.status == "cancelled" and not plays_on):
        change.decline(None)
    elif gone:
        change.resign(gone[0], "resignation")
    elif c.has_closed(change.now) and not entrants[0].level:
        change.resign(0, "timeout")
