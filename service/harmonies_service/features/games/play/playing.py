"""What a seat does in a game: move, preview, undo and resign."""

from harmonies_engine import EndTurn, IllegalMove
from harmonies_service.context import Context
from harmonies_service.features.games.access import GameAccess, admit, open_game
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play import replaying
from harmonies_service.features.games.play.change import Change, illegal
from harmonies_service.features.games.play.updating import Outcome, update, update_unread
from harmonies_service.features.games.wire import etags
from harmonies_service.features.games.wire.requests import (
    MAX_UNDOS_A_TURN,
    MovesRequest,
    ResignRequest,
    UndoRequest,
)
from harmonies_service.http.caller import Caller
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage.transaction import Batch


async def make_moves(
    context: Context, caller: Caller, game_id: str, wish: MovesRequest, if_match: str | None = None
) -> Outcome:
    _check_size(context, wish)

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, caller, stored)
        seat = require_turn(access, wish.expected_version, if_match)
        return Outcome(_played(context, access, wish, refill=True).add_to(batch), seat)

    return await update_unread(context, game_id, decide, caller)


async def preview(
    context: Context, caller: Caller, game_id: str, wish: MovesRequest, if_match: str | None = None
) -> Outcome:
    _check_size(context, wish)
    access = await open_game(context, caller, game_id)
    require_turn(access, wish.expected_version, if_match)
    previewed = _played(context, access, wish, refill=False).settle()
    # Nothing was stored, so this version is still the one to send as `expected_version`.
    previewed.version = access.game.version
    return Outcome(previewed, access.seat)


async def undo(
    context: Context, caller: Caller, game_id: str, wish: UndoRequest, if_match: str | None = None
) -> Outcome:
    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, caller, stored)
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
        turn, change = await replaying.this_turn(context, game), Change(context, game)
        change.undo(turn.moves[-count:], turn.games[-count - 1])
        return Outcome(change.add_to(batch), seat)

    return await update(context, game_id, decide, caller)


async def resign(
    context: Context, caller: Caller, game_id: str, wish: ResignRequest, if_match: str | None = None
) -> Outcome:
    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, caller, stored)
        seat = _require_play(access, wish.expected_version, if_match)
        if access.game.seats[seat].resigned:
            raise Refusal(Code.GAME_NOT_PLAYING, "You have already resigned.")
        change = Change(context, access.game)
        change.resign(seat, "resignation")
        return Outcome(change.add_to(batch), seat)

    return await update(context, game_id, decide, caller)


def require_turn(
    access: GameAccess, expected_version: int | None = None, if_match: str | None = None
) -> int:
    """The caller's seat, if the caller may move now."""
    game, seat = access.game, _require_play(access, expected_version, if_match)
    if game.person_to_move == seat:
        if not access.overdue:
            return seat
        why = "Your clock ran out: the turn's deadline has passed."
    elif game.seats[seat].resigned:
        why = "You have resigned, and a bot plays your seat."
    elif game.position.seat == seat:
        why = "Your clock ran out, and a bot is finishing this turn."
    else:
        why = f"Seat {game.position.seat} is to move; yours is {seat}."
    raise Refusal(Code.NOT_YOUR_TURN, why)


def _require_play(access: GameAccess, expected_version: int | None, if_match: str | None) -> int:
    game, seat = access.game, access.require_seat()
    etags.require_match(game, if_match)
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


def _played(context: Context, access: GameAccess, wish: MovesRequest, *, refill: bool) -> Change:
    moves, change = wish.moves, Change(context, access.game)
    turn = next((n for n, move in enumerate(moves, 1) if isinstance(move, EndTurn)), len(moves))
    change.play(moves[:turn], refill=refill)
    # Judging later moves would let a caller probe the refill, since a refused batch stores nothing.
    if turn < len(moves):
        raise illegal(IllegalMove("turn_over", "No move may follow `end_turn` in a batch."), turn)
    return change
