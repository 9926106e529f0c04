"""What a seat does in a game: move, preview, undo, resign and claim."""

from collections.abc import Sequence

from harmonies_engine import EndTurn, IllegalMove
from harmonies_service.accounts.principal import Principal
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.games.access import GameAccess, Outcome, act, admit, open_game
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play import replaying
from harmonies_service.features.games.play.change import Change, illegal
from harmonies_service.features.games.storage import downtime
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.requests import (
    MAX_UNDOS_A_TURN,
    MovesRequest,
    ResignRequest,
    UndoRequest,
)
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch


async def make_moves(
    context: Context,
    actor: Principal,
    game_id: str,
    wish: MovesRequest,
    key: IdempotencyKey | None = None,
    if_match: Sequence[str] | None = None,
) -> Outcome:
    _check_size(context, wish)

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        seat = require_turn(access, wish.expected_version, if_match)
        return Outcome(await _played(context, access, wish, refill=True).add_to(batch), seat)

    return await act(context, actor, game_id, decide, key, presume=True)


async def preview(
    context: Context,
    actor: Principal,
    game_id: str,
    wish: MovesRequest,
    if_match: Sequence[str] | None = None,
) -> Outcome:
    _check_size(context, wish)
    access = await open_game(context, actor, game_id)
    require_turn(access, wish.expected_version, if_match)
    previewed = _played(context, access, wish, refill=False).settle()
    # Nothing was stored, so this version is still the one to send as `expected_version`.
    previewed.version = access.game.version
    return Outcome(previewed, access.seat)


async def undo(
    context: Context,
    actor: Principal,
    game_id: str,
    wish: UndoRequest,
    key: IdempotencyKey | None = None,
    if_match: Sequence[str] | None = None,
) -> Outcome:
    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        seat = require_turn(access, wish.expected_version, if_match)
        game, count = access.game, wish.count
        if count > game.turn_moves:
            raise Refusal(
                Code.NOTHING_TO_UNDO, f"This turn has {game.turn_moves} moves to take back."
            )
        if game.turn_undos + count > MAX_UNDOS_A_TURN:
            raise Refusal(
                Code.NOTHING_TO_UNDO, f"At most {MAX_UNDOS_A_TURN} moves a turn can be taken back."
            )
        turn, change = await replaying.this_turn(context, game), _change(context, access)
        change.undo(turn.moves[-count:], turn.games[-count - 1].position)
        return Outcome(await change.add_to(batch), seat)

    return await act(context, actor, game_id, decide, key)


async def resign(
    context: Context,
    actor: Principal,
    game_id: str,
    wish: ResignRequest,
    key: IdempotencyKey | None = None,
    if_match: Sequence[str] | None = None,
) -> Outcome:
    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        seat = _require_play(access, wish.expected_version, if_match)
        if access.game.seats[seat].conduct.resigned:
            raise Refusal(Code.GAME_NOT_PLAYING, "You have already resigned.")
        change = Change(context, access.game)
        change.resign(seat, "resignation")
        return Outcome(await change.add_to(batch), seat)

    return await act(context, actor, game_id, decide, key)


async def claim(
    context: Context, actor: Principal, game_id: str, key: IdempotencyKey | None = None
) -> Outcome:
    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        game, seat = access.game, _require_play(access, None, None)
        if game.seats[seat].conduct.resigned:
            raise Refusal(Code.GAME_NOT_PLAYING, "You have resigned.")
        if (at := game.claimable_at) is None or seat == game.position.seat:
            raise Refusal(
                Code.TOO_EARLY, "A claim needs a game with no clock, and another person to move."
            )
        now = context.clock.now()
        if now < (at := at + await downtime.between(context, game.updated_at, now)):
            when = to_datetime(at).isoformat(timespec="seconds")
            raise Refusal(Code.TOO_EARLY, f"Seat {game.position.seat} has until {when} to move.")
        change = Change(context, game)
        change.resign(game.position.seat, "timeout")
        return Outcome(await change.add_to(batch), seat)

    return await act(context, actor, game_id, decide, key)


def require_turn(
    access: GameAccess, expected_version: int | None = None, if_match: Sequence[str] | None = None
) -> int:
    """The actor's seat, if they may move now."""
    game, seat = access.game, _require_play(access, expected_version, if_match)
    if game.person_to_move == seat:
        if not access.overdue:
            return seat
        why = "Your clock ran out: the turn's deadline has passed."
        why = why if game.deadline else f"The game's {game.source.name} has closed."
    elif game.seats[seat].conduct.resigned:
        why = "You have resigned, and a bot plays your seat."
    elif game.position.seat == seat:
        why = "Your clock ran out, and a bot is finishing this turn."
    else:
        why = f"Seat {game.position.seat} is to move; yours is {seat}."
    raise Refusal(Code.NOT_YOUR_TURN, why)


def _require_play(
    access: GameAccess, expected_version: int | None, if_match: Sequence[str] | None
) -> int:
    game, seat = access.game, access.require_seat()
    # The tag of any view of this history matches.
    if if_match is not None and not any(
        tag == "*" or tag.startswith(views.history_tag(game)) for tag in if_match
    ):
        raise Refusal(
            Code.PRECONDITION_FAILED,
            "`If-Match` is not this game's ETag, with its quotes. Read the game again.",
            version=game.version,
        )
    known = range(game.moves_as_of or game.version, game.version + 1)
    if expected_version is not None and expected_version not in known:
        raise Refusal(
            Code.STALE_VERSION,
            f"The game is at version {game.version}, not {expected_version}. Read it again.",
            version=game.version,
        )
    if game.status != "playing":
        raise Refusal(Code.GAME_NOT_PLAYING, f"The game is {game.status}.")
    return seat


def _check_size(context: Context, wish: MovesRequest) -> None:
    if len(wish.moves) > (most := context.settings.max_batch_moves):
        raise invalid("/moves", f"A batch has at most {most} moves.", "too_long")


def _change(context: Context, access: GameAccess) -> Change:
    change = Change(context, access.game)
    if access.extension:
        change.extend_clock(access.extension)
    return change


def _played(context: Context, access: GameAccess, wish: MovesRequest, *, refill: bool) -> Change:
    moves, change = wish.moves, _change(context, access)
    turn = next((n for n, move in enumerate(moves, 1) if isinstance(move, EndTurn)), len(moves))
    change.play(moves[:turn], refill=refill)
    # Judging later moves would let a caller probe the refill, since a refused batch stores nothing.
    if turn < len(moves):
        raise illegal(IllegalMove("turn_over", "No move may follow `end_turn` in a batch."), turn)
    return change
