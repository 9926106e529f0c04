"""Questions to ask of a game."""

from .generated.models import (
    ChooseSpirit,
    EndTurn,
    Game,
    GameSummary,
    PlaceCube,
    PlaceToken,
    TakeCard,
    TakeTokens,
)

Move = ChooseSpirit | TakeTokens | TakeCard | PlaceToken | PlaceCube | EndTurn


def is_over(game: Game | GameSummary) -> bool:
    return game.status in ("finished", "abandoned")


def is_my_turn(game: Game) -> bool:
    """Whether the caller may move now. A bot plays for a seat that has resigned or timed out."""
    turn = game.turn
    if turn is None or turn.seat != game.you:
        return False
    return not turn.timed_out and not game.seats[turn.seat].resigned
