"""A competition's course: its start, each round, its close and its end."""

import asyncio
import secrets

from harmonies_service.context import Context
from harmonies_service.features.competitions import pairing, standings, store
from harmonies_service.features.competitions.model import Entrant, Pairing, StoredCompetition
from harmonies_service.features.competitions.standings import Rows
from harmonies_service.jobs import due
from harmonies_service.storage import keys
from harmonies_service.storage.fair_queue import turn
from harmonies_service.storage.transaction import Batch

# So far ahead can a start or a close lie, and so long does a tournament wait for its organizer.
HORIZON_MS = 366 * 24 * 60 * 60 * 1000


async def advance(context: Context, job: store.Advance) -> int | None:
    async def decide(c: StoredCompetition, batch: Batch) -> int | None:
        if c.over:
            return None
        if context.clock.now() < (at := _next_date(c)):
            return at
        if c.status == "open":
            ready = c.format == "same_deal" or await store.count_players(context.db, c) > 1
            if c.starts_at and ready:
                await begin(context, batch, c)
            else:
                cancel(context, batch, c)
        elif c.format == "same_deal" and not c.closing:
            c.closing = True
            store.write(batch, c)
            store.schedule(context, batch, c, store.Sweep(c.id, "close", 1))
        elif c.round == c.paired and not await store.undecided(context.db, c, most=1):
            goes_on = c.format != "same_deal" and await _pair(context, batch, c)
            if not goes_on:
                await _finish(context, batch, c)
        return None

    if not await store.read(context.db, job.competition_id):
        return None
    # The last results of a round each bring one of these, and only one need do the pairing.
    async with turn("", f"competition {job.competition_id}"):
        return await store.update(context.db, job.competition_id, decide)


def set_timer(context: Context, batch: Batch, c: StoredCompetition) -> None:
    """Have a worker come by at the next date that the competition waits for."""
    now = context.clock.now()
    due.schedule(batch, store.Advance(c.id, c.status), c.owner, max(_next_date(c), now), now)


async def begin(context: Context, batch: Batch, c: StoredCompetition) -> None:
    """Nobody joins a tournament after this, so a later job can pair all who have."""
    due.cancel(batch, store.Advance(c.id, c.status), c.owner)
    c.starts_at = min(c.starts_at or context.clock.now(), context.clock.now())
    if c.format == "same_deal":
        c.round = c.paired = 1
        store.schedule(context, batch, c, store.Sweep(c.id, "start", 1))  # for built-in bots
    else:
        _plan(c, await store.count_players(context.db, c))
    store.move_to(batch, c, "running")
    store.tell(context, batch, c, "started")
    set_timer(context, batch, c)


def cancel(context: Context, batch: Batch, c: StoredCompetition) -> None:
    due.cancel(batch, store.Advance(c.id, c.status), c.owner)
    store.move_to(batch, c, "cancelled")
    store.tell(context, batch, c, "cancelled")
    store.schedule(context, batch, c, store.Sweep(c.id, "cancel", c.paired))


def _next_date(c: StoredCompetition) -> int:
    if c.status == "open":
        return c.starts_at or c.created_at + HORIZON_MS
    return c.closes_at or 0


def _plan(c: StoredCompetition, players: int) -> None:
    if c.games_per_pair:
        c.rounds = pairing.round_robin_rounds(players, c.games_per_pair)
    else:  # Enough to leave one player with nothing but wins.
        c.rounds = c.rounds or (players - 1).bit_length()


async def _pair(context: Context, batch: Batch, c: StoredCompetition) -> bool:
    """Store the next round. False if there is none."""
    if c.games_per_pair and not c.paired:
        slots = [e.slot for e in await store.all_entrants(context.db, c) if not e.hidden]
        c.draw = tuple(secrets.SystemRandom().sample(slots, len(slots)))
        _plan(c, len(slots))
    if c.paired >= (c.rounds or 0):
        return False
    if c.games_per_pair:
        pairs = pairing.round_robin(c.draw, c.paired + 1)
    elif not (pairs := await _pair_swiss(context, batch, c)):
        return False
    c.paired += 1
    for board, slots_of_pair in enumerate(pairs):
        store.add_pairing(batch, c, Pairing(keys.new_id(), c.paired, slots_of_pair), board)
    store.write(batch, c)
    store.schedule(context, batch, c, store.Sweep(c.id, "pairing", c.paired))
    return True


async def _pair_swiss(context: Context, batch: Batch, c: StoredCompetition) -> list[pairing.Pair]:
    def order(entrant: Entrant) -> str:
        return standings.entry(c, entrant)

    playing = [e for e in await store.all_entrants(context.db, c) if not e.withdrawn]
    paired = await asyncio.to_thread(pairing.swiss, sorted(playing, key=order))
    pairs, bye = paired or ([], None)
    rows = Rows(context.db, batch, c)
    if pairs and bye and (lucky := await rows.get(bye)):
        lucky.byes += 1
        await rows.recount([lucky])
        rows.save()
    return pairs


async def _finish(context: Context, batch: Batch, c: StoredCompetition) -> None:
    top = [each.decode() for each in await context.db.call("ZRANGE", store.STANDINGS(c.id), 0, 1)]
    alone = top and [*map(standings.merit_of, top)].count(standings.merit_of(top[0])) == 1
    c.rounds = c.round
    store.move_to(batch, c, "finished")
    store.tell(context, batch, c, "finished", None, standings.slot_of(top[0]) if alone else None)
