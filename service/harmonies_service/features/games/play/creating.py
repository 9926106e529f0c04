"""Storing a new game, on request or as a rematch."""

from harmonies_service.context import Context
from harmonies_service.features.games.access import GameAccess, admit, seat_of
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play import seats, starting
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.updating import Outcome, commit, replay_or_raise, update
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.features.lobby import presence
from harmonies_service.http.caller import Caller, digest_of, new_secret
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import accounts, capacity, keys
from harmonies_service.storage.transaction import Batch
from harmonies_service.wire.decoding import check_name


async def create_game(context: Context, caller: Caller, setup: NewGame) -> Outcome:
    challenged = {}
    for index, seat in enumerate(setup.seats):
        if not isinstance(seat, OpenSeat):
            pointer = f"/seats/{index}/name"
            check_name(context.settings, seat.name, pointer, recorded=setup.deal is not None)
        elif seat.player_id:
            challenged[index] = seat.player_id
    member = await caller.optional_member(context)
    if challenged and not member:
        raise caller.lacking("a player token, to challenge someone,")
    if setup.rated:
        starting.check_rated(has_player=bool(member), turn_seconds=setup.turn_seconds, setup=setup)
    holders, tokens = zip(*map(seats.new_holder, setup.seats), strict=True)
    if any(holder.kind == "open" for holder in holders):
        for holder in holders:
            holder.since = context.clock.now() if holder.token else 0
    own = next((n for n, seat in enumerate(setup.seats) if isinstance(seat, PlayerSeat)), None)
    try:
        await capacity.require(context.db, caller.owner(member))
        if member and challenged:
            await seats.challenge(context, holders, challenged, member)
    except Refusal as refusal:
        return await replay_or_raise(context, caller, None, refusal)
    if member and own is not None:
        for holder in holders:  # The tokens of all its seats go to this device.
            holder.issuer = member.digest if holder.token else None
        await seats.bind(context, holders[own], member, rated=setup.rated)
    game_id = keys.new_id(caller.key.shard if caller.key else None)
    change = starting.set_up(context, game_id, setup, holders, caller.owner(member))
    game, host_token, invite = change.game, new_secret("host"), new_secret("invite")
    game.host, game.invite = digest_of(host_token), digest_of(invite)
    if member:
        game.host_player, game.host_issuer = member.key, member.digest
    batch = Batch(keys.shard_of(game_id))
    outcome = Outcome(change.add_to(batch), own, tokens, host_token, invite)
    outcome = await commit(context, batch, outcome, caller.key)
    await presence.visit(context, caller, outcome.game, own)
    return outcome


async def rematch(context: Context, caller: Caller, game_id: str) -> Outcome:
    """The follow-up game. It lies in the old game's shard, so one commit writes both."""

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, caller, stored)
        game, seat = access.game, access.require_seat()
        if not game.over:
            raise Refusal(
                Code.GAME_NOT_OVER, f"The game is {game.status}; a rematch follows its end."
            )
        if game.open_seats:
            raise Refusal(Code.GAME_NOT_PLAYING, "This game never started, so it has no rematch.")
        if game.rematch and (offered := await store.read(context.db, game.rematch)):
            return _accept(context, await admit(context, caller, offered), batch)
        if any(holder.kind == "player" and not holder.token for holder in game.seats):
            raise Refusal(Code.FORBIDDEN, "A player of this game has deleted their account.")
        await _refuse_if_blocked(context, game, seat)
        await capacity.require(context.db, game.owner)
        holders = [holder.afresh() for holder in game.seats]
        for other in holders:
            other.pending = other.kind == "player" and other is not holders[seat]
        deal = game.state.deal if game.options.fixed_deal else starting.secret_deal()
        rotated = [*holders[1:], holders[0]]
        new = starting.start(
            context, keys.new_id(batch.shard), game.options, rotated, deal, game.owner
        )
        new.game.host, new.game.invite = game.host, game.invite
        new.game.host_player, new.game.host_issuer = game.host_player, game.host_issuer
        old = Change(context, game)
        old.game.rematch = new.game.id
        old.log("rematch", seat)
        old.add_to(batch)
        return Outcome(new.add_to(batch, guard=False), seat_of(caller, new.game))

    return await update(context, game_id, decide, caller)


def _accept(context: Context, access: GameAccess, batch: Batch) -> Outcome:
    game, seat = access.game, access.require_seat()
    if game.status == "playing" and game.seats[seat].pending:
        change = Change(context, game)
        change.accept(seat)
        game = change.add_to(batch)
    return Outcome(game, seat)


async def _refuse_if_blocked(context: Context, game: StoredGame, seat: int) -> None:
    asker = game.seats[seat].player_id
    for key in (holder.player for holder in game.seats if holder.player and asker):
        if (account := await accounts.read(context.db, key)) and asker in account.blocks:
            raise Refusal(Code.FORBIDDEN, "A player of this game does not take rematches from you.")
