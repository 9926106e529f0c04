"""Seating strangers together.

Tables lie in any shard, so no one commit can both search and sit down. Two agreements stand in:

- Callers who find no table agree on the id of the next one, through a key that moves on only from
  a table that will not do. The first to commit opens it, and the others join it.
- Twin requests with one Idempotency-Key agree on the table to try, through their receipt. It moves
  on only from a table that has refused them, so twins cannot sit down twice.

Callers with the same terms all want the same seat, so in each process they queue for it. A race
then has one runner a process, however large the crowd. Nothing but its cost rests on that queue.
"""

from harmonies_service.accounts.principal import Principal, account_of
from harmonies_service.context import Context
from harmonies_service.features.games.access import Outcome, act, seat_of, visit
from harmonies_service.features.games.events import GameErased
from harmonies_service.features.games.model.game import (
    MATCH,
    USUAL_MAX_TIMEOUTS,
    SeatHolder,
    StoredGame,
)
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.starting import check_rated, set_up
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat
from harmonies_service.features.lobby import pools, searching
from harmonies_service.features.lobby.joining import sit_down
from harmonies_service.features.lobby.schemas import JoinRequest, MatchRequest
from harmonies_service.features.lobby.searching import Seeker
from harmonies_service.features.lobby.store import NEXT_TABLE, TARGET_FORMAT, Target
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import capacity, fair_queue, keys
from harmonies_service.storage.errors import Unreadable
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch, pause_before, too_busy, transact
from harmonies_service.wire.decoding import check_name

_MAX_TABLES_TRIED = 200
_AGREEMENT_SECONDS = 60


async def match(
    context: Context, actor: Principal, wish: MatchRequest, key: IdempotencyKey | None = None
) -> Outcome:
    check_name(context.settings, wish.name, "/name")
    member = actor.optional_member()
    if wish.rated:
        check_rated(has_player=bool(member), turn_seconds=wish.turn_seconds)
    terms = pools.Terms(wish.players, wish.side, wish.spirits, wish.turn_seconds, wish.rated)
    async with fair_queue.turn(actor.owner, line=f"match {terms}"):
        account = await account_of(context, member) if member else None
        outcome = await _find_seat(
            context, actor, Seeker(terms, wish.opponents, account), wish, key
        )
    await visit(context, actor, outcome.game, outcome.seat)
    return outcome


async def _find_seat(
    context: Context,
    actor: Principal,
    seeker: Seeker,
    wish: MatchRequest,
    key: IdempotencyKey | None,
) -> Outcome:
    refused, agreed = set[str](), b""
    for attempt in range(_MAX_TABLES_TRIED):
        await pause_before(attempt)
        target = await _next_target(context, seeker, refused)
        if key:
            target, agreed = await _agree_with_twins(context, key, target, agreed)
        try:
            if target.instead_of and not await _give_up(context, actor, target.instead_of):
                target = Target(target.instead_of, may_open=False)
            return await _sit_at(context, actor, seeker, target, wish, key)
        except (Refusal, Unreadable) as error:
            if isinstance(error, Refusal) and error.code != Code.GAME_FULL:
                raise
            refused.add(target.game_id)
    raise too_busy()


async def retire(context: Context, erased: GameErased) -> None:
    """Move the agreement on from a table that is erased, so that its id is never reopened."""
    if erased.game.source == MATCH and erased.game.status == "waiting":
        await _agree(context, pools.terms_of(erased.game), erased.game.id)


async def _agree(context: Context, terms: pools.Terms, taken: str | None) -> str:
    """The id of the next table on these terms, which is not `taken`."""
    name = NEXT_TABLE.unsharded(terms)

    async def decide(batch: Batch) -> str:
        agreed: bytes = await context.db.call("GETEX", name, "EX", _AGREEMENT_SECONDS) or b""
        if agreed and agreed.decode() != taken:
            return agreed.decode()
        batch.check(agreed, "GET", name)
        batch.add("SET", name, game_id := keys.new_id(), "EX", _AGREEMENT_SECONDS)
        batch.frees_memory = True  # Erasing a table needs it.
        return game_id

    return await transact(context.db, keys.SHARDS[0], decide)


async def _agree_with_twins(
    context: Context, key: IdempotencyKey, proposed: Target, refused: bytes
) -> tuple[Target, bytes]:
    """The table to try, and its receipt. `refused` is that of the table which was tried last."""

    async def propose(batch: Batch) -> Target:
        return proposed

    receipt = key.receipt(TARGET_FORMAT, instead_of=refused)
    return await transact(context.db, key.shard, propose, receipt), receipt.held


async def _next_target(context: Context, seeker: Seeker, refused: set[str]) -> Target:
    shards = await searching.shards_to_search(context, seeker)
    if (own := await searching.own_table(context, seeker, shards)) and own.id not in refused:
        # Two who were too far apart have a table each, and can only meet if one of them moves.
        if own.options.rated and _can_be_given_up(own):
            waited_ms = context.clock.now() - own.created_at
            if other := await searching.best_table(context, seeker, shards, refused, waited_ms):
                return Target(other, False, own.id, waited_ms)
        return Target(own.id, may_open=False)
    if found := await searching.best_table(context, seeker, shards, refused):
        return Target(found, may_open=False)
    agreed = None
    while True:
        agreed = await _agree(context, seeker.terms, agreed)
        if agreed not in refused and await _will_do(context, seeker, agreed):
            return Target(agreed, may_open=True)


async def _will_do(context: Context, seeker: Seeker, game_id: str) -> bool:
    for game in await store.read_many(context.db, [game_id]):
        if seeker.sits_at(game):
            return game.status == "waiting"  # A request of the same player has just opened it.
        return await searching.suits(context, seeker, game)
    return True


def _can_be_given_up(game: StoredGame) -> bool:
    return game.source == MATCH and len(game.open_seats) == len(game.seats) - 1


async def _give_up(context: Context, actor: Principal, game_id: str) -> bool:
    """Erase the table at which the caller waits alone. False if someone has come meanwhile."""

    async def decide(game: StoredGame | None, batch: Batch) -> bool:
        if game and seat_of(actor, game) is not None:
            if not _can_be_given_up(game):
                return False
            await store.erase(context, batch, game)
        return True

    return await store.update(context.db, game_id, decide)


async def _sit_at(
    context: Context,
    actor: Principal,
    seeker: Seeker,
    target: Target,
    wish: MatchRequest,
    key: IdempotencyKey | None,
) -> Outcome:
    async def decide(game: StoredGame | None, batch: Batch) -> Outcome:
        if game is None and target.may_open:
            change = await _open(context, actor.owner, target.game_id, wish)
        elif game and (seat := seat_of(actor, game)) is not None:
            # Recorded, or a retry after the game has begun would be seated at another table.
            return Outcome(game, seat, (actor.token,))
        else:
            waited_ms = target.waited_ms
            gone = (
                await searching.seats_to_clear(context, seeker, game, waited_ms) if game else None
            )
            if game is None or gone is None:
                raise Refusal(Code.GAME_FULL, "This table has no room for this caller.")
            change = Change(context, game)
            for absent in gone:
                change.vacate(absent)
        return await sit_down(context, actor, change, batch, JoinRequest(wish.name), seeker.wants)

    return await act(context, actor, target.game_id, decide, key)


async def _open(context: Context, owner: str, game_id: str, wish: MatchRequest) -> Change:
    await capacity.require(context.db, owner)
    setup = NewGame(
        (OpenSeat(),) * wish.players,
        wish.side,
        wish.spirits,
        visibility="public",
        turn_seconds=wish.turn_seconds,
        max_timeouts=USUAL_MAX_TIMEOUTS if wish.turn_seconds else None,
        rated=wish.rated,
    )
    change = set_up(context, game_id, setup, [SeatHolder("open")] * wish.players, owner)
    change.game.source = MATCH
    return change
