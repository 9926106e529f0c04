"""Joining a competition, playing its deal, and leaving it."""

from harmonies_service.accounts.model import Account
from harmonies_service.accounts.principal import Principal, account_of, digest_of, opens
from harmonies_service.context import Context
from harmonies_service.features.competitions import settling, store
from harmonies_service.features.competitions.model import Entrant, Pairing, StoredCompetition
from harmonies_service.features.competitions.standings import Rows
from harmonies_service.features.games.access import require_token
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.storage.store import alive
from harmonies_service.refusal import Code, Refusal
from harmonies_service.settings import Settings
from harmonies_service.storage import capacity, keys
from harmonies_service.storage.transaction import Batch


async def join(
    context: Context, actor: Principal, competition_id: str, invite: str | None
) -> StoredCompetition:
    async def decide(c: StoredCompetition, batch: Batch) -> StoredCompetition:
        await _entrant(context, actor, batch, c, rows := Rows(context.db, batch, c), invite)
        rows.save()
        return c

    return await store.update(context.db, competition_id, decide)


async def play(
    context: Context, actor: Principal, competition_id: str, invite: str | None
) -> StoredGame:
    """The player's one attempt, which begins if it has not."""

    async def decide(c: StoredCompetition, batch: Batch) -> str:
        if c.format != "same_deal":
            raise Refusal(Code.FORBIDDEN, "A tournament starts its games itself. Join it instead.")
        rows = Rows(context.db, batch, c)
        entrant = await _entrant(context, actor, batch, c, rows, invite)
        if entrant.attempt:
            return entrant.attempt
        if c.status == "open":
            raise Refusal(Code.TOO_EARLY, "This competition has not started. See its `starts_at`.")
        require_room(context, c)
        await capacity.require(context.db, actor.owner)
        game_id = begin_attempt(batch, c, entrant, context.clock.now())
        rows.save()
        return game_id

    game_id = await store.update(context.db, competition_id, decide)
    return alive(context, await settling.settle(context, competition_id, game_id, actor.owner))


async def leave(context: Context, actor: Principal, competition_id: str) -> None:
    async def decide(c: StoredCompetition, batch: Batch) -> None:
        rows = Rows(context.db, batch, c)
        if (entrant := await rows.get(c.slot_of(member.id))) and not c.over:
            await withdraw(context, batch, c, rows, entrant)
            rows.save()

    member = actor.require_member()
    await store.update(context.db, competition_id, decide)


async def withdraw(
    context: Context, batch: Batch, c: StoredCompetition, rows: Rows, entrant: Entrant
) -> None:
    """Whoever has not begun is struck off. Anyone else stays listed, and forfeits what is left."""
    if entrant.withdrawn:
        return
    entrant.withdrawn = True
    if not entrant.attempt and (c.status == "open" or c.format == "same_deal"):
        entrant.hidden = True
        if not entrant.removed or entrant.level:
            del rows.found[entrant.slot]
        return
    games = [entrant.attempt] if entrant.attempt else await store.undecided(context.db, c)
    for pairing in await store.pairings(context.db, c, games):
        if entrant.slot in pairing.slots:
            store.schedule(context, batch, c, store.Settle(c.id, entrant.slot, pairing.game_id))


def begin_attempt(batch: Batch, c: StoredCompetition, entrant: Entrant, place: int) -> str:
    entrant.attempt = entrant.attempt or keys.new_id()
    store.add_pairing(batch, c, Pairing(entrant.attempt, 1, (entrant.slot,)), place)
    return entrant.attempt


def require_room(context: Context, c: StoredCompetition) -> None:
    """Refuses once nobody new can take part."""
    if c.over or c.has_closed(context.clock.now()):
        raise Refusal(Code.COMPETITION_CLOSED, "This competition is over.")
    if c.status == "running" and c.format != "same_deal":
        raise Refusal(Code.COMPETITION_CLOSED, "This tournament has begun.")


async def admit(context: Context, batch: Batch, c: StoredCompetition, *, bot: bool) -> None:
    """Refuses one more entrant of this kind, if there is no place for them."""
    require_room(context, c)
    if c.entrants not in ("any", "bots" if bot else "people"):
        raise Refusal(Code.FORBIDDEN, f"This competition is for {c.entrants} only.")
    if c.max_players:
        if await store.count_players(context.db, c) >= c.max_players:
            raise Refusal(Code.LIMIT_REACHED, f"This competition has its {c.max_players} players.")
        batch.require_fewer(store.STANDINGS(c.id), c.max_players)


def may_rank(settings: Settings, account: Account) -> bool:
    """The daily standings are a leaderboard, and leave out whom that would."""
    return account.may_rank and bool(account.identities or settings.ranked_sign_in == "off")


async def _entrant(
    context: Context,
    actor: Principal,
    batch: Batch,
    c: StoredCompetition,
    rows: Rows,
    invite: str | None,
) -> Entrant:
    """The actor's row, which is made if need be."""
    member = actor.require_member()
    if entrant := await rows.get(slot := c.slot_of(member.id)):
        if entrant.removed:
            raise Refusal(Code.FORBIDDEN, "The organizer has removed you from this competition.")
        return entrant
    if c.invite and member.key != c.organizer and not opens(digest_of(invite or ""), c.invite):
        raise Refusal(Code.FORBIDDEN, "Joining this competition needs its `invite`.")
    account = await account_of(context, member)
    await admit(context, batch, c, bot=account.bot)
    await require_token(context, actor, batch)
    # First, so that deleting the player always finds this mention of them.
    await context.db.call("ZADD", store.ENTERED(member.key.hex()), 0, store.entry(c))
    hidden = c.par_game is not None and not may_rank(context.settings, account)
    entrant = rows.found[slot] = Entrant(slot, member.id, member.key, hidden=hidden)
    return entrant
