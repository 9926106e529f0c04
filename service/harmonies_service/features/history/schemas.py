"""What the routes of history answer."""

from typing import Annotated

from msgspec import Meta, Struct

from harmonies_engine import BotLevel, Reason
from harmonies_service.features.games.model.game import Origin
from harmonies_service.features.games.wire.schemas import (
    CompetitionId,
    GameOptions,
    GameRecord,
    IsBot,
    Time,
)


class HistorySeat(Struct):
    """How a seat did. One whose player has been deleted has no name and no `player_id`."""

    name: str | None
    player_id: str | None
    bot: IsBot
    total: int
    rank: int
    rating_change: Annotated[float | None, Meta(description="Null unless the game was rated.")]
    counted: Annotated[
        bool,
        Meta(
            description="The result is in the player's statistics. It is not for practice or an"
            " annulled game, if some person never moved, or if the seat took a hint."
        ),
    ]
    level: Annotated[BotLevel | None, Meta(description="A built-in bot's; else null.")]
    bot_rating: Annotated[int | None, Meta(description="That bot's rating; else null.")]


class HistoryGame(Struct):
    """A finished game. Its `record` has the moves."""

    id: str
    finished_at: Time
    options: GameOptions
    reason: Reason
    suns: Annotated[int | None, Meta(description="The solo game's rating; else null.")]
    seats: list[HistorySeat]
    annulled: Annotated[
        bool, Meta(description="A moderator has taken it out of ratings and statistics.")
    ]
    competition_id: CompetitionId


class HistoryPage(Struct):
    """Finished games, newest first. Send `next_cursor` as `cursor` until it is null."""

    games: list[HistoryGame]
    next_cursor: str | None


class ListedRecord(GameRecord):
    """A public game's record, with the game's id. It is a valid body for creating a game."""

    id: str
    origin: Origin


class RecordPage(Struct):
    """Records, oldest first. After an empty page, come back later with its `next_cursor`."""

    records: list[ListedRecord]
    next_cursor: str
