"""What the routes of hints take and answer."""

from typing import Literal

from msgspec import Struct

from harmonies_engine import BotLevel, Move
from harmonies_service.http.decoding import Body
from harmonies_service.http.openapi.names import name_type

HintStatus = Literal["pending", "ready"]
name_type("HintStatus", HintStatus, "Whether the bot has answered.")


class NewHint(Body, frozen=True):
    """Which bot to ask."""

    level: BotLevel = "hard"


class Hint(Struct):
    """The rest of the turn as the bot would play it from `version`. Empty while pending."""

    id: str
    status: HintStatus
    version: int
    level: BotLevel
    moves: tuple[Move, ...]
