"""A game as an actor may see and change it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import cast

from msgspec import Struct

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Member
from harmonies_service.accounts.principal import (
    TRUST_SECONDS,
    Principal,
    member_of,
    not_valid,
    opens,
)
from harmonies_service.context import Context
from harmonies_service.features.games.events import SeatVisited
from harmonies_service.features.games.model.game import OUTCOME_FORMAT, StoredGame, StoredOutcome
from harmonies_service.features.games.play import clocks, replaying
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.storage.store import alive, no_such_game
from harmonies_service.refusal import Code, Refusal, Revoked
from harmonies_service.storage import keys
from harmonies_service.storage.errors import Unavailable
from harmonies_service.storage.receipts import GameReceipt, IdempotencyKey, Receipt
from harmonies_service.storage.transaction import Batch, Conflict, transact


class GameAccess(Struct, frozen=True):
    """A game, and what the actor is to it."""

    game: StoredGame
    actor: Principal
    seat: int | None
    hosts: bool
    overdue: bool  # The turn's clock has run out, and no worker has come by yet.
    issuer: bytes | None  # the player token that the actor's token is, or stands or falls with
    revoked: bool
    extension: clocks.Extension | None  # It is past its deadline, but is owed time for an outage.

    @property
    def challenged_to(self) -> int | None:
        """The open seat that is kept for the actor."""
        member, seats = self.actor.member, self.game.seats
        return next(
            (n for n in self.game.open_seats if member and seats[n].player == member.key), None
        )

    def require_seat(self) -> int:
        if self.seat is None:
            raise self.actor.lacking("the token of a seat in this game")
        return self.seat

    def require_host(self) -> None:
        if not self.hosts:
            raise self.actor.lacking("this game's host token, or a token of the player who made it")


class Outcome(Struct, frozen=True):
    """A game after a request, the actor's seat, and the secrets that the request made."""

    game: StoredGame
    seat: int | None
    tokens: tuple[str | None, ...] = ()
    host_token: str | None = None
    invite: str | None = None


def seat_of(actor: Principal, game: StoredGame) -> int | None:
    """It does not ask whether a seat token was revoked."""
    key = actor.member and actor.member.key
    for seat, holder in enumerate(game.seats):
        if (key and key == holder.player and holder.kind == "player") or (
            holder.token and opens(actor.digest, holder.token.digest)
        ):
            return seat
    return None


async def relate(context: Context, actor: Principal, game: StoredGame | None) -> GameAccess:
    """What the actor is to a game, whether or not they may see it."""
    game = alive(context, game)
    seat, revoked = seat_of(actor, game), False
    if member := actor.member:
        hosts, issuer = member.key == game.host_player, cast(bytes | None, member.digest)
        if hosts and await _takes_over(context, member, game):
            seat = game.person_to_move
    else:
        hosts = game.host is not None and opens(actor.digest, game.host.digest)
        token = game.seats[seat].token if seat is not None else game.host if hosts else None
        issuer = token.issuer if token else None
        if issuer and not await member_of(context, issuer, TRUST_SECONDS):
            seat, hosts, revoked = None, False, True
    overdue = game.deadline is not None and game.deadline <= context.clock.now()
    if extension := await clocks.owed(context, game) if overdue else None:
        overdue = extension.deadline <= context.clock.now()
    if game.source.secret_until:
        overdue = overdue or game.source.secret_until <= context.clock.now()
    return GameAccess(game, actor, seat, hosts, overdue, issuer, revoked, extension)


async def _takes_over(context: Context, host: Member, game: StoredGame) -> bool:
    """A second seat on the host's screen is theirs to play once that device has been revoked."""
    if (seat := game.person_to_move) is None or (holder := game.seats[seat]).player:
        return False
    if not (issuer := holder.token and holder.token.issuer) or issuer == host.digest:
        return False
    account = await accounts.read(context.db, host.key)
    return account is not None and all(device.digest != issuer for device in account.tokens)


async def admit(context: Context, actor: Principal, game: StoredGame | None) -> GameAccess:
    """As `relate`, but refuses an actor who may not see the game, or whose token is not valid."""
    access = await relate(context, actor, game)
    if access.seat is None and not access.hosts and access.challenged_to is None:
        require_onlooker(context, actor, access.game, revoked=access.revoked)
    if access.game.status == "waiting":
        await visit(context, actor, access.game, access.seat)
    return access


def require_onlooker(
    context: Context, actor: Principal, game: StoredGame, *, revoked: bool
) -> None:
    """Refuses an outsider who may not see the game, or whose token is not valid."""
    kind = Revoked if revoked else Refusal
    if game.options.visibility == "private" or context.clock.now() < game.source.secret_until:
        raise no_such_game(kind)
    if revoked or (actor.token is not None and not actor.member):
        raise not_valid(kind)


async def visit(context: Context, actor: Principal, game: StoredGame, seat: int | None) -> None:
    if game.status == "waiting" and seat is not None:
        with suppress(Unavailable):  # Reads go on while Redis refuses writes.
            await context.announce(SeatVisited(game, seat, actor.member))


async def require_token(context: Context, actor: Principal, batch: Batch) -> None:
    """Seat a player only while their token holds, so that none sits down after their deletion.

    On a cluster a commit cannot check another shard. There, PlayerDeleted comes again and finds it.
    """
    if not (member := actor.member):
        return
    if batch.attempt and not await member_of(context, member.digest):
        raise not_valid(Revoked)
    if not context.db.clustered:
        batch.check(1, "EXISTS", accounts.TOKEN(member.digest.hex()))


async def open_game(context: Context, actor: Principal, game_id: str) -> GameAccess:
    return await admit(context, actor, await store.read(context.db, game_id))


def act(
    context: Context,
    actor: Principal,
    game_id: str,
    decide: Callable[[StoredGame | None, Batch], Awaitable[Outcome]],
    key: IdempotencyKey | None,
    *,
    presume: bool = False,
) -> Awaitable[Outcome]:
    """`transact` on a game, for a request. A retry with its key gets the first outcome.

    With `presume` it takes one round trip if the game is still as this process last saw it. That
    view may be stale, so whatever goes against the request is judged again on a fresh read.
    """

    async def load_and_decide(batch: Batch) -> Outcome:
        unchecked = actor.digest if actor.presumed else None
        if presume and not batch.attempt and (game := store.presume(batch, game_id)):
            if unchecked:
                batch.check(1, "EXISTS", accounts.TOKEN(unchecked.hex()))
            try:
                return await decide(game, batch)
            except Refusal:
                raise Conflict from None
        loading = store.load(context.db, batch, game_id)
        if not unchecked:
            return await decide(await loading, batch)
        game, member = await asyncio.gather(loading, member_of(context, unchecked))
        if not member:
            require_onlooker(context, actor, alive(context, game), revoked=True)
        return await decide(game, batch)

    receipt = GameReceipt(key, OUTCOME_FORMAT, game_id, StoredOutcome.is_public) if key else None
    return commit_outcome(context, keys.shard_of(game_id), load_and_decide, receipt)


async def commit_outcome(
    context: Context,
    shard: str,
    decide: Callable[[Batch], Awaitable[Outcome]],
    receipt: Receipt[StoredOutcome] | None,
) -> Outcome:
    """A receipt holds no game, so a retry's is rebuilt from the log."""
    decided: list[tuple[StoredOutcome, Outcome]] = []

    async def decide_and_note(batch: Batch) -> StoredOutcome:
        made = await decide(batch)
        game, secrets = made.game, (made.tokens, made.host_token, made.invite)
        pending = tuple([n for n, holder in enumerate(game.seats) if holder.conduct.pending])
        stored = StoredOutcome(game.id, game.version, made.seat, game.open_seats, *secrets, pending)
        decided[:] = [(stored, made)]
        return stored

    first = await transact(context.db, shard, decide_and_note, receipt)
    if decided and decided[0][0] is first:
        return decided[0][1]
    game = await replaying.as_of(context, first)
    return Outcome(game, first.seat, first.tokens, first.host_token, first.invite)


def no_such_seat(game: StoredGame) -> Refusal:
    return Refusal(Code.NOT_FOUND, f"This game's seats are 0 to {len(game.seats) - 1}.")
