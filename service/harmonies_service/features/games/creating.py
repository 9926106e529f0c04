"""Storing a new game, on request or as a rematch, and inviting to it."""

import secrets

from msgspec.structs import replace

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.principal import Principal, digest_of, new_secret
from harmonies_service.context import Context
from harmonies_service.features.games import challenges
from harmonies_service.features.games.access import (
    GameAccess,
    Outcome,
    act,
    admit,
    commit_outcome,
    require_token,
    seat_of,
    visit,
)
from harmonies_service.features.games.model.game import (
    OUTCOME_FORMAT,
    Conduct,
    Credential,
    SeatHolder,
    StoredGame,
    Ticket,
)
from harmonies_service.features.games.play import seats, starting
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import capacity, keys
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch, find
from harmonies_service.wire.decoding import check_name

_MOST_INVITES = 10


async def create_game(
    context: Context, actor: Principal, setup: NewGame, key: IdempotencyKey | None = None
) -> Outcome:
    challenged = {}
    for index, seat in enumerate(setup.seats):
        if not isinstance(seat, OpenSeat):
            pointer = f"/seats/{index}/name"
            check_name(context.settings, seat.name, pointer, recorded=setup.deal is not None)
        elif seat.player_id:
            challenged[index] = seat.player_id
    member = actor.optional_member()
    if challenged and not member:
        raise actor.lacking("a player token for a challenge")
    if setup.rated:
        starting.check_rated(has_player=bool(member), turn_seconds=setup.turn_seconds, setup=setup)
    own = next((n for n, seat in enumerate(setup.seats) if isinstance(seat, PlayerSeat)), None)
    issuer = member.digest if member else None  # The tokens of all its seats go to this device.
    shard = key.shard if key else secrets.choice(keys.SHARDS)

    async def decide(batch: Batch) -> Outcome:
        holders, tokens = zip(*(seats.new_holder(s, issuer) for s in setup.seats), strict=True)
        if any(holder.kind == "open" for holder in holders):
            for holder in holders:
                holder.ticket = Ticket(context.clock.now() if holder.token else 0)
        await require_token(context, actor, batch)
        await capacity.require(context.db, actor.owner)
        if member and challenged:
            await challenges.keep_seats(context, holders, challenged, member)
        if member and own is not None:
            await seats.bind(context, holders[own], member, rated=setup.rated)
        change = starting.set_up(context, keys.new_id(shard), setup, holders, actor.owner)
        game, host_token, invite = change.game, new_secret("host"), new_secret("invite")
        game.host, game.invite = Credential(digest_of(host_token), issuer), digest_of(invite)
        game.host_player = member.key if member else None
        if setup.rated:  # Nor may a bot pass for someone else.
            game.seats = tuple(replace(s, name=None) if s.level else s for s in game.seats)
        if member and challenged and not (receipt and await find(context.db, receipt)):
            game.reservation = key.field.hex() if key else game.id
            await challenges.reserve(context, member.key, change.settle())
        return Outcome(await change.add_to(batch), own, tokens, host_token, invite)

    receipt = key.receipt(OUTCOME_FORMAT) if key else None
    outcome = await commit_outcome(context, shard, decide, receipt)
    await visit(context, actor, outcome.game, own)
    return outcome


async def rematch(
    context: Context, actor: Principal, game_id: str, key: IdempotencyKey | None = None
) -> Outcome:
    """The follow-up game. It lies in the old game's shard, so one commit writes both."""

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        game, seat = access.game, access.require_seat()
        if not game.source.may_rematch:
            raise Refusal(Code.FORBIDDEN, f"A game of this {game.source.name} has no rematch.")
        if not game.over:
            raise Refusal(
                Code.GAME_NOT_OVER, f"The game is {game.status}; a rematch follows its end."
            )
        # Otherwise each offer that is declined or given up would allow another.
        if game.open_seats or any(
            s.conduct.pending for s in game.seats if s is not game.seats[seat]
        ):
            raise Refusal(Code.GAME_NOT_PLAYING, "This game never started, so it has no rematch.")
        if game.rematch and (offered := await store.read(context.db, game.rematch)):
            return await _accept(context, await admit(context, actor, offered), batch)
        if any(
            holder.kind == "player" and not (holder.token or holder.player) for holder in game.seats
        ):
            raise Refusal(Code.FORBIDDEN, "A player of this game has deleted their account.")
        await capacity.require(context.db, game.owner)
        holders = await _for_rematch(context, game)
        for other in holders:
            other.conduct = Conduct(pending=other.kind == "player" and other is not holders[seat])
        deal = game.state.deal if game.options.fixed_deal else starting.secret_deal()
        rotated = [*holders[1:], holders[0]]
        options = replace(game.options, imported_moves=0)
        new = starting.start(context, keys.new_id(batch.shard), options, rotated, deal, game.owner)
        new.game.host, new.game.invite = game.host, game.invite
        new.game.host_player, new.game.source = game.host_player, replace(game.source, id=None)
        old = Change(context, game)
        old.game.rematch = new.game.id
        old.log("rematch", seat)
        await old.add_to(batch)
        return Outcome(await new.add_to(batch), seat_of(actor, new.game))

    return await act(context, actor, game_id, decide, key)


async def _accept(context: Context, access: GameAccess, batch: Batch) -> Outcome:
    game, seat = access.game, access.require_seat()
    if game.status == "playing" and game.seats[seat].conduct.pending:
        change = Change(context, game)
        change.accept(seat)
        game = await change.add_to(batch)
    return Outcome(game, seat)


async def _for_rematch(context: Context, game: StoredGame) -> list[SeatHolder]:
    """The same holders under their present names, unless one of them blocks another."""
    holders = [holder.afresh() for holder in game.seats]
    ids = {holder.player_id for holder in holders}
    for holder in holders:
        if holder.player and (account := await accounts.read(context.db, holder.player)):
            if ids.intersection(account.blocks):
                raise Refusal(Code.FORBIDDEN, "One player of this game has blocked another.")
            if account.banned:
                raise challenges.not_welcome()
            if game.options.rated or not holder.nickname:
                holder.name = account.name
    return holders


async def invite(
    context: Context, actor: Principal, game_id: str, key: IdempotencyKey | None = None
) -> Outcome:
    """Only hashes are stored, so a host who has lost the invite gets another."""

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        access.require_host()
        if access.game.status != "waiting":
            raise Refusal(Code.GAME_FULL, "This game has no seat left to invite to.")
        secret = new_secret("invite")
        kept = (*access.game.more_invites, digest_of(secret))[-_MOST_INVITES:]
        store.amend(batch, game := replace(access.game, more_invites=kept))
        return Outcome(game, access.seat, invite=secret)

    return await act(context, actor, game_id, decide, key)
