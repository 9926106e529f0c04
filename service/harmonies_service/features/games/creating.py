"""Storing a new game, on request or as a rematch."""

from msgspec.structs import replace

from harmonies_service.context import Context
from harmonies_service.features.games import starting, store
from harmonies_service.features.games.access import admit, seat_of
from harmonies_service.features.games.change import Change
from harmonies_service.features.games.commit import Outcome, commit, update
from harmonies_service.features.games.records import StoredGame
from harmonies_service.features.games.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.features.games.seats import new_holder
from harmonies_service.http.caller import Caller, digest_of, new_secret
from harmonies_service.http.decoding import check_name
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import keys, room
from harmonies_service.storage.batch import Batch


async def create_game(context: Context, caller: Caller, setup: NewGame) -> Outcome:
    for index, seat in enumerate(setup.seats):
        if not isinstance(seat, OpenSeat):
            pointer = f"/seats/{index}/name"
            check_name(context.settings, seat.name, pointer, recorded=setup.deal is not None)
    member = await caller.member(context)
    await room.require(context.db, caller.owner(member))
    own = next((n for n, seat in enumerate(setup.seats) if isinstance(seat, PlayerSeat)), None)
    made = [new_holder(seat, member if n == own else None) for n, seat in enumerate(setup.seats)]
    holders, tokens = zip(*made, strict=True)
    game_id = keys.new_id(caller.key.shard if caller.key else None)
    change = starting.set_up(context, game_id, setup, holders, caller.owner(member))
    host_token, invite = new_secret("host"), new_secret("invite")
    change.game.host, change.game.invite = digest_of(host_token), digest_of(invite)
    batch = Batch(keys.shard_of(game_id))
    outcome = Outcome(change.add_to(batch), own, tokens, host_token, invite)
    return await commit(context, batch, outcome, caller.key)


async def rematch(context: Context, caller: Caller, game_id: str) -> Outcome:
    """The follow-up game. It lies in the old game's shard, so one commit writes both."""

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, caller, stored)
        game, seat = access.game, access.require_seat()
        if not game.over:
            raise Refusal(
                Code.GAME_NOT_OVER, f"The game is {game.status}; a rematch follows its end."
            )
        if game.rematch and (existing := await store.read(context.db, game.rematch)):
            access = await admit(context, caller, existing)
            return Outcome(access.game, access.seat)
        await room.require(context.db, game.owner)
        seats = [
            replace(holder, resigned=False, away=False)
            for holder in (*game.seats[1:], game.seats[0])
        ]
        deal = game.state.deal if game.options.fixed_deal else starting.secret_deal()
        new = starting.start(
            context, keys.new_id(batch.shard), game.options, seats, deal, game.owner
        )
        new.game.host, new.game.invite = game.host, game.invite
        old = Change(context, game)
        old.game.rematch = new.game.id
        old.log("rematch", seat)
        old.add_to(batch)
        return Outcome(new.add_to(batch, guard=False), seat_of(caller, new.game))

    return await update(context, game_id, decide, caller.key)
