"""A new game: from options and a deal, or from a record."""

import secrets
from collections.abc import Sequence

from harmonies_engine import BotLevel, Deal, Game, IllegalMove, Impossible, Replay, Resignation
from harmonies_service.accounts.model import Account
from harmonies_service.accounts.principal import owner_of
from harmonies_service.context import Context
from harmonies_service.features.games.model.event_log import spell_deal
from harmonies_service.features.games.model.game import (
    USUAL_MAX_TIMEOUTS,
    Options,
    SeatHolder,
    Source,
    StoredGame,
)
from harmonies_service.features.games.play.change import Change, illegal
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.refusal import FieldError, invalid, invalid_fields
from harmonies_service.storage.transaction import Batch


async def start_game(
    context: Context,
    game_id: str,
    seats: Sequence[Account | BotLevel],
    options: Options,
    source: Source,
    deal: Deal | None = None,
    owner: str | None = None,
) -> StoredGame:
    """The server starts a game between these accounts and built-in bots, with nobody's consent.

        rules = options_of(NewGame(seats=(), turn_seconds=60))
        await start_game(context, keys.new_id(), [ada, "hard"], rules, Source("league", league.id))

    The game has no host and no seat tokens: any of a player's own tokens plays their seat. If the
    id has a game already, that one is returned, so store the id first and a repeat does no harm.
    """
    holders = [
        SeatHolder("bot", level=each) if isinstance(each, str) else holder_of(each)
        for each in seats
    ]
    payer = owner or owner_of(f"{source.name} {source.id}".encode())

    async def decide(game: StoredGame | None, batch: Batch) -> StoredGame:
        if game:
            return game
        change = start(context, game_id, options, holders, deal or secret_deal(), payer)
        change.game.source = source
        return await change.add_to(batch)

    return await store.update(context.db, game_id, decide)


def holder_of(account: Account) -> SeatHolder:
    return SeatHolder("player", account.name, None, account.key, account.id, account.bot)


def set_up(
    context: Context, game_id: str, setup: NewGame, seats: Sequence[SeatHolder], owner: str
) -> Change:
    """A new game, started and played up to the end of `setup.moves` unless a seat is open."""
    replay = replay_of(setup)
    change = start(context, game_id, options_of(setup), seats, replay.game.deal, owner)
    if change.game.status == "waiting":
        change.game.opening = setup.moves
        return change
    for step in replay.steps():
        if isinstance(step, Resignation):
            change.resign(step.seat, step.reason)
        else:
            change.play([step])
    return change


def check_rated(
    *, has_player: bool, turn_seconds: int | None, setup: NewGame | None = None
) -> None:
    """Refuses a rated game, naming everything that it lacks. A match has no `setup`."""
    needs = [
        ("/rated", has_player, "needs a player token"),
        ("/turn_seconds", bool(turn_seconds), "needs a clock: send `turn_seconds`"),
    ]
    if setup:
        own_seats = sum(isinstance(seat, PlayerSeat) for seat in setup.seats)
        needs += [
            ("/seats", len(setup.seats) > 1, "has 2 to 4 seats"),
            ("/seats", own_seats == 1, "has one `player` seat, yours; others are `open` or `bot`"),
            ("/mountain_scoring", setup.mountain_scoring == "standard", "has `standard` mountains"),
            ("/seed", setup.seed is None, "has no `seed`"),
            ("/deal", setup.deal is None, "has no `deal`"),
            ("/moves", not setup.moves, "has no `moves`"),
            ("/resignations", not setup.resignations, "has no `resignations`"),
            ("/practice", not setup.practice, "is not for `practice`"),
            ("/hints", not setup.hints, "has no `hints`"),
        ]
    if unmet := [(at, f"A rated game {need}.") for at, met, need in needs if not met]:
        raise invalid_fields([FieldError(*fault, "not_allowed") for fault in unmet])


def replay_of(setup: NewGame) -> Replay:
    """Deals the game and plays its moves, or refuses the first thing that cannot be."""
    if setup.seed is not None and setup.deal is not None:
        raise invalid("/seed", "Send `seed` or `deal`, not both.", "not_allowed")
    options = options_of(setup)
    if setup.moves and not options.fixed_deal:
        raise invalid(
            "/moves", "`moves` needs a fixed deal: send `seed` or `deal` too.", "not_allowed"
        )
    if setup.reached_resignations() and any(isinstance(seat, OpenSeat) for seat in setup.seats):
        raise invalid(
            "/resignations", "A game with an open seat cannot have resignations.", "not_allowed"
        )
    deal = setup.deal or (secret_deal() if setup.seed is None else Deal.from_seed(setup.seed))
    try:
        replay = Replay(first_position(deal, len(setup.seats), options))
        replay.extend(setup.moves, setup.resignations)
    except Impossible as error:
        raise invalid(error.pointer, error.detail, "impossible") from None
    except IllegalMove as error:
        raise illegal(error, len(replay.moves)) from None
    return replay


def start(
    context: Context,
    game_id: str,
    options: Options,
    seats: Sequence[SeatHolder],
    deal: Deal,
    owner: str,
) -> Change:
    change = Change(context, blank_game(game_id, options, seats, deal, owner, context.clock.now()))
    change.game.created_at = change.now
    change.log("created")
    change.start_if_full()
    return change


def blank_game(
    game_id: str, options: Options, seats: Sequence[SeatHolder], deal: Deal, owner: str, now: int
) -> StoredGame:
    """A game before its first event."""
    state = first_position(deal, len(seats), options)
    return StoredGame(
        id=game_id,
        options=options,
        seats=tuple(seats),
        owner=owner,
        deal=spell_deal(deal),
        position=state.position,
        imported_left=options.imported_moves,
        scores=(state.position.score(0),) * len(seats),
        created_at=now,
        updated_at=now,
        expires_at=now,
    )


def first_position(deal: Deal, players: int, options: Options) -> Game:
    scale = options.mountain_scoring
    return Game.new(
        deal, players, side=options.side, spirits=options.spirits, mountain_scoring=scale
    )


def secret_deal() -> Deal:
    return Deal.from_seed(secrets.randbits(256))


def options_of(setup: NewGame) -> Options:
    return Options(
        setup.side,
        setup.spirits,
        setup.mountain_scoring,
        setup.visibility,
        setup.turn_seconds,
        setup.on_timeout,
        setup.hints,
        fixed_deal=setup.seed is not None or setup.deal is not None,
        max_timeouts=setup.max_timeouts or (USUAL_MAX_TIMEOUTS if setup.rated else None),
        rated=setup.rated,
        practice=setup.practice,
        imported_moves=len(setup.moves),
    )
