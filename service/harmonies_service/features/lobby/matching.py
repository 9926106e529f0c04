"""Seating strangers together.

Tables lie in any shard, so no one commit can both search and sit down. Two agreements stand in:

- Callers who find no table agree on the id of the next one, through a key that moves on only from
  a table that will not do. The first to commit opens it, and the others join it.
- Twin requests with one Idempotency-Key agree on the table to try, through their record. It moves
  on only from a table that has refused them, so twins cannot sit down twice.
"""

from harmonies_service.context import Context
from harmonies_service.features.games.access import seat_of
from harmonies_service.features.games.model.game import SeatHolder, StoredGame
from harmonies_service.features.games.play import seats
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.starting import check_rated, set_up
from harmonies_service.features.games.play.updating import Outcome, pause_before, too_busy, update
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire.requests import USUAL_MAX_TIMEOUTS, NewGame, OpenSeat
from harmonies_service.features.lobby import pools, presence, searching
from harmonies_service.features.lobby.joining import sit_down
from harmonies_service.features.lobby.schemas import JoinRequest, MatchRequest
from harmonies_service.features.lobby.searching import Seeker
from harmonies_service.features.lobby.store import NEXT_TABLE, TARGET_FORMAT, Target
from harmonies_service.http.caller import Caller
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import capacity, keys
from harmonies_service.storage.errors import Unreadable
from harmonies_service.storage.receipts import KEPT_SECONDS
from harmonies_service.storage.transaction import Batch, swap
from harmonies_service.wire.decoding import check_name

_MAX_TABLES_TRIED = 200
_AGREEMENT_SECONDS = 60


async def match(context: Context, caller: Caller, wish: MatchRequest) -> Outcome:
    check_name(context.settings, wish.name, "/name")
    member = await caller.optional_member(context)
    if wish.rated:
        check_rated(has_player=bool(member), turn_seconds=wish.turn_seconds)
    terms = pools.Terms(wish.players, wish.side, wish.spirits, wish.turn_seconds, wish.rated)
    account = await seats.account_of(context, member) if member else None
    seeker, refused = Seeker(terms, wish.opponents, account), set[str]()
    agreed = None
    for attempt in range(_MAX_TABLES_TRIED):
        await pause_before(attempt)
        target = await _next_target(context, seeker, refused)
        if key := caller.key:
            proposal = key.seal(TARGET_FORMAT.pack(target))
            agreed = await swap(context.db, key.sealed_key(), agreed, proposal, KEPT_SECONDS)
            target = key.open(agreed, TARGET_FORMAT)
        try:
            if target.instead_of and not await _give_up(context, caller, target.instead_of):
                target = Target(target.instead_of, may_open=False)
            outcome = await _sit_at(context, caller, seeker, target, wish)
        except (Refusal, Unreadable) as error:
            if isinstance(error, Refusal) and error.code != Code.GAME_FULL:
                raise
            refused.add(target.game_id)
        else:
            await presence.visit(context, caller, outcome.game, outcome.seat)
            return outcome
    raise too_busy()


async def retire(context: Context, game: StoredGame) -> None:
    """Move the agreement on from a table that is to be erased, so that its id is never reopened."""
    await _agree(context, pools.terms_of(game), game.id)


async def _agree(context: Context, terms: pools.Terms, taken: str | None) -> str:
    """The id of the next table on these terms, which is not `taken`."""
    key, old = NEXT_TABLE.unsharded(terms), taken.encode() if taken else None
    return (await swap(context.db, key, old, keys.new_id().encode(), _AGREEMENT_SECONDS)).decode()


async def _next_target(context: Context, seeker: Seeker, refused: set[str]) -> Target:
    if (own := await searching.own_table(context, seeker)) and own.id not in refused:
        # Two who were too far apart have a table each, and can only meet if one of them moves.
        if own.options.rated and _can_be_given_up(own):
            waited_ms = context.clock.now() - own.created_at
            if other := await searching.best_table(context, seeker, refused, waited_ms):
                return Target(other, False, own.id, waited_ms)
        return Target(own.id, may_open=False)
    if found := await searching.best_table(context, seeker, refused):
        return Target(found, may_open=False)
    agreed = None
    while True:
        agreed = await _agree(context, seeker.terms, agreed)
        if agreed not in refused and await _will_do(context, seeker, agreed):
            return Target(agreed, may_open=True)


async def _will_do(context: Context, seeker: Seeker, game_id: str) -> bool:
    for game in await store.read_many(context.db, [game_id]):
        key = seeker.account and seeker.account.key
        if any(key and s.player == key and s.wants == seeker.wants for s in game.seats):
            return game.status == "waiting"  # A request of the same player has just opened it.
        return await searching.suits(context, seeker, game)
    return True


def _can_be_given_up(game: StoredGame) -> bool:
    return game.host is None and len(game.open_seats) == len(game.seats) - 1


async def _give_up(context: Context, caller: Caller, game_id: str) -> bool:
    """Erase the table at which the caller waits alone. False if someone has come meanwhile."""
    kept = False

    async def decide(game: StoredGame | None, batch: Batch) -> None:
        nonlocal kept
        if game and seat_of(caller, game) is not None:
            kept = not _can_be_given_up(game)
            if not kept:
                await retire(context, game)
                store.erase(batch, game)

    await update(context, game_id, decide)
    return not kept


async def _sit_at(
    context: Context, caller: Caller, seeker: Seeker, target: Target, wish: MatchRequest
) -> Outcome:
    async def decide(game: StoredGame | None, batch: Batch) -> Outcome:
        if game is None and target.may_open:
            change = await _open(context, caller.owner(caller.member), target.game_id, wish)
        elif game and (seat := seat_of(caller, game)) is not None:
            # Recorded, or a retry after the game has begun would be seated at another table.
            return Outcome(game, seat, (caller.token,))
        elif game and await searching.admits(context, seeker, game, target.waited_ms):
            change = Change(context, game)
            for absent in [] if game.host else await presence.absent_seats(context, game):
                change.vacate(absent)
        else:
            raise Refusal(Code.GAME_FULL, "This table has no room for this caller.")
        return await sit_down(context, caller, change, batch, JoinRequest(wish.name), seeker.wants)

    return await update(context, target.game_id, decide, caller)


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
    return set_up(context, game_id, setup, [SeatHolder("open")] * wish.players, owner)
