"""Seating strangers together.

Tables lie in any shard, so no one commit can both search and sit down. Two agreements stand in:

- Callers who find no table agree on the id of the next one, through a key that moves on only when
  that table is full. The first to commit opens it, and the others join it.
- Twin requests with one Idempotency-Key agree on the table to try, through their record. It too
  moves on only from a table without room, so twins cannot sit down twice.
"""

from harmonies_service.context import Context
from harmonies_service.features.games import indexes
from harmonies_service.features.games.access import seat_of
from harmonies_service.features.games.change import Change
from harmonies_service.features.games.commit import Outcome, pause_before, too_busy, update
from harmonies_service.features.games.records import SeatHolder, StoredGame
from harmonies_service.features.games.requests import NewGame, OpenSeat
from harmonies_service.features.games.starting import set_up
from harmonies_service.features.lobby.joining import sit_down
from harmonies_service.features.lobby.schemas import JoinRequest, MatchRequest
from harmonies_service.features.lobby.store import NEXT_TABLE, TARGET_FORMAT, Target
from harmonies_service.http.caller import Caller, Member
from harmonies_service.http.decoding import check_name
from harmonies_service.http.idempotency import KEPT_SECONDS
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import accounts, keys, room
from harmonies_service.storage.batch import Batch, swap
from harmonies_service.storage.errors import Unreadable

_MAX_TABLES_TRIED = 200
_AGREEMENT_SECONDS = 60


async def match(context: Context, caller: Caller, wish: MatchRequest) -> Outcome:
    check_name(context.settings, wish.name, "/name")
    member = await caller.optional_member(context)
    full: set[str] = set()
    agreed = None
    for attempt in range(_MAX_TABLES_TRIED):
        await pause_before(attempt)
        target = await _next_target(context, wish, full)
        if key := caller.key:
            proposal = key.seal(TARGET_FORMAT.pack(target))
            agreed = await swap(context.db, key.sealed_key(), agreed, proposal, KEPT_SECONDS)
            target = key.open(agreed, TARGET_FORMAT)
        try:
            return await _sit_at(context, caller, member, target, wish)
        except (Refusal, Unreadable) as error:
            if isinstance(error, Refusal) and error.code != Code.GAME_FULL:
                raise
            full.add(target.game_id)
    raise too_busy()


async def retire(context: Context, game: StoredGame) -> None:
    """Move the agreement on from a table that is to be erased, so that its id is never reopened."""
    pool = indexes.pool(len(game.seats), game.options.side, game.options.spirits)
    await _agree(context, pool, game.id)


async def _agree(context: Context, pool: indexes.Index, taken: str | None) -> str:
    """The id of the pool's next table, which is not `taken`."""
    key, old = NEXT_TABLE.unsharded("pool", pool[1]), taken.encode() if taken else None
    return (await swap(context.db, key, old, keys.new_id().encode(), _AGREEMENT_SECONDS)).decode()


async def _next_target(context: Context, wish: MatchRequest, full: set[str]) -> Target:
    pool = indexes.pool(wish.players, wish.side, wish.spirits)
    for entry in await indexes.oldest_waiting(context.db, pool, len(full) + 1, context.clock.now()):
        if (game_id := indexes.game_id_of(entry)) not in full:
            return Target(game_id, may_open=False)
    agreed = None
    while agreed is None or agreed in full:
        agreed = await _agree(context, pool, agreed)
    return Target(agreed, may_open=True)


async def _sit_at(
    context: Context, caller: Caller, member: Member | None, target: Target, wish: MatchRequest
) -> Outcome:
    async def decide(game: StoredGame | None, batch: Batch) -> Outcome:
        if game is None and target.may_open:
            await room.require(context.db, caller.owner(member))
            setup = NewGame(
                (OpenSeat(),) * wish.players, wish.side, wish.spirits, visibility="public"
            )
            seats = [SeatHolder("open")] * wish.players
            change = set_up(context, target.game_id, setup, seats, caller.owner(member))
        elif game is None or game.status != "waiting" or game.expires_at <= context.clock.now():
            raise Refusal(Code.GAME_FULL, "This table has no room.")
        elif (seat := seat_of(caller, game)) is not None:
            # Recorded, or a retry after the game has begun would be seated at another table.
            return Outcome(game, seat, (caller.token,))
        elif member and await _blocked(context, member, game):
            raise Refusal(Code.GAME_FULL, "This table has no room for this player.")
        else:
            change = Change(context, game)
        return await sit_down(context, caller, change, batch, JoinRequest(wish.name))

    return await update(context, target.game_id, decide, caller)


async def _blocked(context: Context, member: Member, game: StoredGame) -> bool:
    others = {holder.player for holder in game.seats} | {game.host_player}
    return any([await accounts.either_blocks(context.db, member.key, o) for o in others if o])
