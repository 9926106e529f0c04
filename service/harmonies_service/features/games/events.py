"""What a change to a game means to its lasting players, as an entry for the outbox."""

from collections.abc import Iterator, Sequence
from typing import Literal

from harmonies_engine import Move, Resignation
from harmonies_service.features.games.model.event_log import Event
from harmonies_service.features.games.model.game import GAME_FORMAT, StoredGame
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.jobs import outbox
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.transaction import Batch

NoticeType = Literal[
    "challenged", "declined", "game_started", "your_turn",
    "deadline_near", "timed_out", "game_finished", "rematch_offered",
]  # fmt: skip
Notice = tuple[bytes, NoticeType]  # for the player with this account key


class Ending(Stored):
    """All of a finished game, so that the entry does not depend on the game's staying."""

    game: bytes  # in GAME_FORMAT
    moves: tuple[Move, ...]
    resignations: tuple[Resignation, ...]
    timeouts: tuple[int, ...] = ()

    @classmethod
    def of(cls, game: StoredGame, timeline: Timeline) -> "Ending":
        moves, resignations = tuple(timeline.replay.moves), tuple(timeline.replay.resignations)
        return cls(GAME_FORMAT.pack(game), moves, resignations, tuple(timeline.timeouts))


class News(Stored, array_like=True):
    game_id: str
    version: int
    at: int
    notices: tuple[Notice, ...] = ()
    ending: Ending | None = None
    deleted_by_only_player: bool = False


NEWS_FORMAT = Format(News)


def post(batch: Batch, game: StoredGame, news: News) -> None:
    outbox.post(
        batch, game.id, news.version or news.at, NEWS_FORMAT.pack(news), game.owner, game.updated_at
    )


def notices(
    before: StoredGame | None, game: StoredGame, events: Sequence[Event]
) -> Iterator[Notice]:
    seated = [seat.player for seat in game.seats if seat.player and seat.kind == "player"]
    for event in events:
        own = None if event.seat is None else game.seats[event.seat].player
        match event.type:
            case "created":
                for seat in game.seats:
                    if seat.player and (seat.kind == "open" or seat.pending):
                        yield seat.player, "rematch_offered" if seat.pending else "challenged"
            case "started":
                yield from ((player, "game_started") for player in seated)
            case "finished":
                yield from ((player, "game_finished") for player in seated)
            case "timed_out" if own and before:
                yield own, "timed_out"
            case "declined":
                others = dict.fromkeys([*(seat.player for seat in game.seats), game.host_player])
                yield from ((player, "declined") for player in others if player and player != own)
    began = not before or before.status != "playing" or before.position.turn != game.position.turn
    if began and (player := game.awaited_player):
        yield player, "your_turn"
