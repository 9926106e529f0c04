"""The names that generated clients give their types. Once released, each stays."""

from typing import Any, get_args, get_type_hints

from harmonies_engine import (
    AnimalId,
    CardId,
    Cell,
    Color,
    MountainScoring,
    Reason,
    Rule,
    SideName,
    SpiritId,
    Terrain,
)
from harmonies_engine.scoring import Category
from harmonies_service.api.catalog import CatalogSide
from harmonies_service.api.routes.play import MoveType
from harmonies_service.api.shapes import Hint
from harmonies_service.games.refusal import Code
from harmonies_service.games.setup import Resignation
from harmonies_service.store.records import (
    EventType,
    Level,
    OnTimeout,
    SeatKind,
    Status,
    Visibility,
)


class Enum:
    """A Literal type. One that `grows` may gain values in a later release."""

    def __init__(self, literal: object, description: str, *, grows: bool = False) -> None:
        self.values = get_args(literal)
        self._description = description
        self._grows = grows

    def schema(self) -> dict[str, Any]:
        schema = {"description": self._description, "type": "string", "enum": list(self.values)}
        if not self._grows:
            return schema
        warning = f"{self._description} Later releases may add values."
        return schema | {"description": warning, "x-grows": True}


# TypeScript, Kotlin or Swift has a type of its own by each of these names.
RENAMED = {
    "Event": "GameEvent",
    "Options": "GameOptions",
    "Record": "GameRecord",
    "Result": "GameResult",
}

# By the field that tells the members apart.
UNIONS = {
    "type": ("Move", "One step of a turn."),
    "kind": ("NewSeat", "Who is to have a seat."),
    "per": ("SpiritScoring", "How a spirit scores."),
}

ENUMS = {
    "AnimalId": Enum(AnimalId, "An animal card."),
    "BotLevel": Enum(Level, "How well a bot plays.", grows=True),
    "CardId": Enum(CardId, "An animal card or a spirit card."),
    "Cell": Enum(Cell, "A column's letter, then the row. The catalog has each side's cells."),
    "Color": Enum(Color, "A token's color."),
    "EndReason": Enum(Reason, "Why a game ended.", grows=True),
    "ErrorCode": Enum(Code, "What kind of problem it is.", grows=True),
    "EventType": Enum(EventType, "What changed in a game.", grows=True),
    "GameStatus": Enum(Status, "After its last move a game is `scoring`, then `finished`."),
    "HintStatus": Enum(get_type_hints(Hint)["status"], "Whether the bot has answered."),
    "MountainScoring": Enum(
        MountainScoring, "Mountains score 1, 3 and 7 by height (`standard`), or 1, 2 and 3."
    ),
    "MoveType": Enum(MoveType, "A move's `type`."),
    "OnTimeout": Enum(OnTimeout, "When a clock runs out, a bot ends the turn or the seat resigns."),
    "ResignationReason": Enum(get_type_hints(Resignation)["reason"], "Why a seat gave up."),
    "Rule": Enum(Rule, "The rule that an `illegal_move` breaks.", grows=True),
    "ScoreCategory": Enum(Category, "A line of the score sheet."),
    "SeatKind": Enum(SeatKind, "Who has a seat: a token's holder, nobody yet, or the server."),
    "Side": Enum(SideName, "The side of the board: A has a river, and B islands."),
    "SpiritId": Enum(SpiritId, "A spirit card."),
    "Terrain": Enum(Terrain, "What a stack counts as. The digit is its height."),
    "Visibility": Enum(Visibility, "Who may find, watch and join a game."),
    "WaterScoring": Enum(get_type_hints(CatalogSide)["water"], "How a side scores water."),
}
