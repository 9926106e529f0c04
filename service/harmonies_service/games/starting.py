"""A new game in memory: from options and a deal, or replayed from a record."""

import secrets
from collections.abc import Sequence

from harmonies_engine import Deal, Game, Impossible
from harmonies_service.clock import now_ms
from harmonies_service.games.change import Change
from harmonies_service.games.refusal import invalid
from harmonies_service.games.setup import NewGame
from harmonies_service.games.sitters import new_sitter
from harmonies_service.store.records import Options, Sitter, Table


def set_up(game_id: str, setup: NewGame, sitters: Sequence[Sitter] | None = None) -> Change:
    """A new game, started and played up to the end of `setup.moves` unless a seat is open."""
    fixed_deal = setup.seed is not None or setup.deal is not None
    if setup.seed is not None and setup.deal is not None:
        raise invalid("/seed", "Send `seed` or `deal`, not both.")
    if setup.moves and not fixed_deal:
        raise invalid("/moves", "`moves` needs a fixed deal: send `seed` or `deal` too.")
    options = Options(
        setup.side,
        setup.spirits,
        setup.mountain_scoring,
        setup.visibility,
        setup.turn_seconds,
        setup.on_timeout,
        setup.hints,
        fixed_deal,
    )
    deal = setup.deal or (secret_deal() if setup.seed is None else Deal.from_seed(setup.seed))
    try:
        change = new_table(
            game_id, options, sitters or [new_sitter(s)[0] for s in setup.seats], deal
        )
    except Impossible as error:
        raise invalid(error.pointer, error.detail) from None
    if change.table.status == "playing":
        _play_record(change, setup)
    elif setup.reached_resignations():
        raise invalid("/resignations", "A game with an open seat cannot have resignations.")
    else:
        Change(change.table).play(setup.moves)  # Refuse bad moves now, not to whoever joins last.
        change.table.opening = setup.moves
    return change


def new_table(game_id: str, options: Options, sitters: Sequence[Sitter], deal: Deal) -> Change:
    game, now = first_position(deal, len(sitters), options), now_ms()
    table = Table(
        id=game_id,
        options=options,
        seats=tuple(sitters),
        game=game,
        scores=(game.position.score(0),) * len(sitters),
        created_at=now,
        updated_at=now,
        expires_at=now,
    )
    change = Change(table)
    change.log("created")
    change.start_if_full()
    return change


def first_position(deal: Deal, players: int, options: Options) -> Game:
    return Game.new(
        deal,
        players,
        side=options.side,
        spirits=options.spirits,
        mountain_scoring=options.mountain_scoring,
    )


def secret_deal() -> Deal:
    return Deal.from_seed(secrets.randbits(256))


def _play_record(change: Change, setup: NewGame) -> None:
    played = 0
    for index, gone in enumerate(setup.resignations):
        if gone not in setup.reached_resignations():
            continue
        if gone.after_moves < played:
            raise invalid(f"/resignations/{index}", "List resignations in the order they happened.")
        change.play(setup.moves[played : gone.after_moves], first_index=played)
        played, table = gone.after_moves, change.table
        seated = gone.seat < len(table.seats) and not table.seats[gone.seat].resigned
        if table.status != "playing" or not seated:
            raise invalid(
                f"/resignations/{index}", f"Seat {gone.seat} is not playing at that point."
            )
        if gone.reason == "timeout":
            change.log("timed_out", gone.seat)
        change.resign(gone.seat, gone.reason)
    change.play(setup.moves[played:], first_index=played)
