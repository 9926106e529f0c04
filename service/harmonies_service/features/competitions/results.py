"""Taking in what happens in a competition's games. Each result counts once."""

from msgspec.structs import replace

from harmonies_service.context import Context
from harmonies_service.features.competitions import store
from harmonies_service.features.competitions.model import Pairing, StoredCompetition, Verdict
from harmonies_service.features.competitions.standings import Rows
from harmonies_service.features.games.events import (
    GameAnnulled,
    GameErased,
    SourcedEnd,
    SourcedTurn,
)
from harmonies_service.features.games.model.game import Conduct
from harmonies_service.features.games.play.change import Change
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage import keys
from harmonies_service.storage.fair_queue import turn
from harmonies_service.storage.receipts import Receipt
from harmonies_service.storage.transaction import Batch

_NO_SHOWS = 2  # in a row, after which a player is withdrawn
_HOLD_MS = 250


async def decide(
    context: Context,
    batch: Batch,
    c: StoredCompetition,
    pairing: Pairing,
    verdict: Verdict,
    conduct: tuple[Conduct, ...] = (),
) -> None:
    """Have the batch store the verdict, in place of any earlier one, and all that follows."""
    earlier, rows = pairing.verdict, Rows(context.db, batch, c)
    pairing.verdict = replace(verdict, totals=verdict.totals or (earlier and earlier.totals))
    store.write_pairing(batch, c, pairing)
    await rows.count(pairing)
    for slot, own in zip(pairing.slots, conduct, strict=False):
        entrant = rows.found[slot]
        # Whoever wins before their first turn has shown nothing either way.
        entrant.no_shows = 0 if own.moved else entrant.no_shows + bool(own.timeouts)
        entrant.withdrawn |= entrant.no_shows >= _NO_SHOWS and not c.over
    rows.save()
    if pairing.game_id == c.par_game:
        c.par = rows.found[pairing.slots[0]].points or None
        store.write(batch, c)
    if earlier:
        return
    if verdict.by != "forfeit":
        seats = (0,) if c.format == "same_deal" else verdict.winners
        subject = pairing.slots[seats[0]] if len(seats) == 1 else None
        store.tell(context, batch, c, "game_finished", pairing, subject)
    if c.format != "same_deal" or c.closing:
        store.schedule(context, batch, c, store.Advance(c.id, pairing.game_id))


async def record(
    context: Context,
    competition_id: str,
    game_id: str,
    verdict: Verdict,
    conduct: tuple[Conduct, ...] = (),
    receipt: Receipt[None] | None = None,
) -> None:
    """Only a moderator's verdict replaces an earlier one."""

    async def decide_once(c: StoredCompetition, batch: Batch) -> None:
        pairing = await store.load_pairing(context.db, batch, c, game_id)
        if pairing and (not pairing.verdict or verdict.by == "moderator"):
            await decide(context, batch, c, pairing, verdict, conduct)

    # Results touch each other's opponents, so side by side most would lose their race.
    async with turn("", f"competition {competition_id}"):
        await store.update(context.db, competition_id, decide_once, receipt)


async def game_ended(context: Context, delivery: Delivery[SourcedEnd]) -> int | None:
    end = delivery.event
    if not (c := await store.read(context.db, end.source_id)):
        return None
    if _is_starting(c):
        return context.clock.now() + _HOLD_MS
    verdict = Verdict("play", end.winners, end.totals, end.cubes[0])
    await record(context, c.id, end.game_id, verdict, end.conduct)
    return None


async def turn_began(context: Context, delivery: Delivery[SourcedTurn]) -> int | None:
    """A solo player is always to move, which is no news."""
    event = delivery.event

    async def tell(c: StoredCompetition, batch: Batch) -> None:
        for pairing in await store.pairings(context.db, c, [event.game_id]):
            store.tell(context, batch, c, "your_turn", pairing, pairing.slots[event.seat])

    if not (c := await store.read(context.db, event.source_id)) or c.format == "same_deal":
        return None
    if _is_starting(c):
        return context.clock.now() + _HOLD_MS
    await store.update(context.db, c.id, tell, delivery.receipt(keys.shard_of(c.id), "news"))
    return None


async def game_annulled(context: Context, delivery: Delivery[GameAnnulled]) -> None:
    competition_id = delivery.event.source.competition_id
    if competition_id and await store.read(context.db, competition_id):
        receipt: Receipt[None] = delivery.receipt(keys.shard_of(competition_id), "verdict")
        verdict = Verdict("moderator")
        await record(context, competition_id, delivery.event.game_id, verdict, receipt=receipt)


async def game_erased(context: Context, erased: GameErased) -> None:
    """A game can expire unfinished while no worker runs. Its round must not wait for ever."""
    if (game := erased.game).source.competition_id and not game.over:
        Change(context, game).publish(erased.batch, [SourcedEnd.of(game)])


def _is_starting(c: StoredCompetition) -> bool:
    """News of a round's games waits until the round itself has been announced."""
    return c.status == "running" and c.round < c.paired
