"""What an organizer does: create, start and cancel, enter and remove, and decide a game."""

from msgspec.structs import replace

from harmonies_engine import BotLevel
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import Principal, change_account, digest_of, new_secret
from harmonies_service.context import Context
from harmonies_service.features.competitions import (
    advancing,
    entering,
    reading,
    results,
    store,
    terms,
)
from harmonies_service.features.competitions.model import Entrant, StoredCompetition, Verdict
from harmonies_service.features.competitions.schemas import (
    CompetitionGame,
    CreatedCompetition,
    NewCompetition,
)
from harmonies_service.features.competitions.standings import Rows
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage import capacity, keys
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch

_BYTES = 2_000


class _Created(Stored):
    competition: StoredCompetition
    invite: str


_CREATED_FORMAT = Format(_Created)


async def create(
    context: Context, actor: Principal, wish: NewCompetition, key: IdempotencyKey | None = None
) -> CreatedCompetition:
    async def decide(account: Account, batch: Batch) -> _Created:
        now, own = context.clock.now(), store.ORGANIZES(account.key.hex())
        terms.check(context.settings, wish, now)
        if await context.db.call("ZCARD", own) >= (most := context.settings.max_competitions):
            detail = f"An organizer has at most {most} competitions that are not over. Cancel one."
            raise Refusal(Code.LIMIT_REACHED, detail)
        batch.require_fewer(own, most)
        await capacity.require(context.db, actor.owner)
        capacity.count(batch, actor.owner, _BYTES)
        c, invite = (
            terms.blank(keys.new_id(batch.shard), wish, actor.owner, now),
            new_secret("invite"),
        )
        c.organizer, c.organizer_id = account.key, account.id
        c.invite = digest_of(invite) if wish.visibility == "unlisted" else None
        c.max_players = wish.max_players or terms.most_players(context.settings, wish)
        if c.format == "same_deal" and (c.starts_at or 0) <= now:
            await advancing.begin(context, batch, c)
        else:
            store.move_to(batch, c, "open")
            advancing.set_timer(context, batch, c)
        return _Created(replace(c, deal=b""), invite)

    member = actor.require_member()
    receipt = key.receipt(_CREATED_FORMAT, accounts.shard_of(member.key)) if key else None
    made = await change_account(context, member, member.key, decide, receipt)
    return CreatedCompetition(reading.plain_view(made.competition), made.invite)


async def start(context: Context, actor: Member, competition_id: str) -> StoredCompetition:
    async def decide(c: StoredCompetition, batch: Batch) -> StoredCompetition:
        _require_organizer(actor, c)
        if c.status == "cancelled":
            raise Refusal(Code.COMPETITION_CLOSED, "This competition was cancelled.")
        if c.status == "open":
            if c.format != "same_deal" and await store.count_players(context.db, c) < 2:
                raise Refusal(Code.TOO_EARLY, "A tournament needs two entrants.")
            await advancing.begin(context, batch, c)
        return c

    return await store.update(context.db, competition_id, decide)


async def cancel(context: Context, actor: Member, competition_id: str) -> None:
    async def decide(c: StoredCompetition, batch: Batch) -> None:
        _require_organizer(actor, c)
        if c.status == "finished":
            raise Refusal(Code.COMPETITION_CLOSED, "This competition has finished.")
        if not c.over:
            advancing.cancel(context, batch, c)

    await store.update(context.db, competition_id, decide)


async def enter_bot(context: Context, actor: Member, competition_id: str, level: BotLevel) -> None:
    async def decide(c: StoredCompetition, batch: Batch) -> None:
        _require_organizer(actor, c)
        rows, bot_id = Rows(context.db, batch, c), f"bot-{level}"
        if await rows.get(slot := c.slot_of(bot_id)):
            return
        await entering.admit(context, batch, c, bot=True)
        entrant = rows.found[slot] = Entrant(slot, bot_id, level=level)
        if c.format == "same_deal":
            game_id = entering.begin_attempt(batch, c, entrant, context.clock.now())
            store.schedule(context, batch, c, store.Settle(c.id, "entry", game_id))
        rows.save()

    await store.update(context.db, competition_id, decide)


async def remove(context: Context, actor: Member, competition_id: str, player_id: str) -> None:
    """It works after the end too, since a cheat may be found out only then."""

    async def decide(c: StoredCompetition, batch: Batch) -> None:
        _require_organizer(actor, c)
        rows = Rows(context.db, batch, c)
        if not (entrant := await rows.get(c.slot_of(player_id))):
            raise Refusal(Code.NOT_FOUND, "This player has not entered.")
        entrant.removed = True
        await entering.withdraw(context, batch, c, rows, entrant)
        rows.save()

    await store.update(context.db, competition_id, decide)


async def decide_game(
    context: Context, actor: Member, competition_id: str, game_id: str, winner: str | None
) -> CompetitionGame:
    async def decide(c: StoredCompetition, batch: Batch) -> CompetitionGame:
        _require_organizer(actor, c)
        pairing = await store.load_pairing(context.db, batch, c, game_id)
        if pairing is None or pairing.round > c.round:
            raise Refusal(Code.NOT_FOUND, "This competition has no such game.")
        if c.format == "same_deal":
            raise Refusal(Code.FORBIDDEN, "A solo game has no winner. Remove its player instead.")
        if c.options.rated and not pairing.verdict and c.slot_of(actor.id) in pairing.slots:
            raise Refusal(Code.FORBIDDEN, "You cannot decide your own rated game until it is over.")
        winners = tuple(
            seat
            for seat, slot in enumerate(pairing.slots)
            if not winner or slot == c.slot_of(winner)
        )
        if not winners:
            raise invalid("/winner", "This player is not in this game.", "unknown_value")
        await results.decide(context, batch, c, pairing, Verdict("organizer", winners))
        store.schedule(context, batch, c, store.Settle(c.id, "verdict", game_id))
        return reading.game_view(pairing, await store.entrants(context.db, c, pairing.slots))

    return await store.update(context.db, competition_id, decide)


def _require_organizer(actor: Member, c: StoredCompetition) -> None:
    if actor.key != c.organizer:
        raise Refusal(Code.FORBIDDEN, "Only the competition's organizer can do this.")
