"""What features can learn of games."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from harmonies_engine import Move, Resignation
from harmonies_service.accounts.model import Account, Member
from harmonies_service.features.games.model import event_log
from harmonies_service.features.games.model.game import (
    GAME_FORMAT,
    Conduct,
    SeatHolder,
    Source,
    StoredGame,
)
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.jobs import outbox
from harmonies_service.storage.formats import Stored, StoredValue
from harmonies_service.storage.transaction import Batch


class GameChanged(Struct, frozen=True):
    """For hooks: the batch stores a change that is more than a move within a turn, or erases."""

    batch: Batch
    before: StoredGame | None
    after: StoredGame | None


class GameErased(Struct, frozen=True):
    """For hooks: the batch erases the game, which has expired or was deleted."""

    batch: Batch
    game: StoredGame


class RatingChange(StoredValue, frozen=True, array_like=True):
    """What a game did to a seat's rating, with all that it takes to undo that."""

    value: float = 0.0
    vouched: bool = False
    proven: float = 0.0  # the change of the proven rating
    precision: float = 0.0  # that of 1 / deviation²


class GameRated(Struct, frozen=True):
    """For hooks: the game has changed each seat's rating. It can come twice."""

    batch: Batch
    game_id: str
    changes: list[RatingChange]


class ChallengeSent(Struct, frozen=True):
    """For hooks, which may refuse it."""

    sender: Account
    asked: Account


class SeatVisited(Struct, frozen=True):
    """For hooks: someone has made a request from their seat at a waiting table."""

    game: StoredGame
    seat: int
    member: Member | None


class Notice(outbox.Event, frozen=True):
    """Something happened in a game that concerns these players, named by their account keys."""

    game_id: str
    players: tuple[bytes, ...]
    competition_id: str | None = None


class Challenged(Notice, frozen=True, tag="challenged"): ...


class RematchOffered(Notice, frozen=True, tag="rematch_offered"): ...


class Declined(Notice, frozen=True, tag="declined"): ...


class GameStarted(Notice, frozen=True, tag="game_started"): ...


class TurnBegan(Notice, frozen=True, tag="your_turn"): ...


class DeadlineNear(Notice, frozen=True, tag="deadline_near"): ...


class TimedOut(Notice, frozen=True, tag="timed_out"): ...


class Ending(Stored):
    """All of a finished game."""

    game: bytes  # in GAME_FORMAT
    moves: tuple[Move, ...]
    resignations: tuple[Resignation, ...]
    timeouts: tuple[int, ...] = ()

    @classmethod
    def of(cls, game: StoredGame, timeline: Timeline) -> "Ending":
        moves, resignations = tuple(timeline.replay.moves), tuple(timeline.replay.resignations)
        return cls(GAME_FORMAT.pack(game), moves, resignations, tuple(timeline.timeouts))

    def unpacked(self) -> StoredGame:
        return GAME_FORMAT.unpack(self.game)


class GameFinished(Notice, frozen=True, tag="game_finished"):
    """A rematch that not all had accepted counts for nobody, and has no `ending`."""

    ending: Ending | None = None


class GameDeleted(outbox.Event, frozen=True, tag="game_deleted"):
    """The only lasting player of a finished game has deleted it."""

    game_id: str


class GameAnnulled(outbox.Event, frozen=True, tag="game_annulled"):
    """A moderator has ruled that the game counts for nothing. It comes once, after the end."""

    game_id: str
    source: Source
    players: tuple[bytes | None, ...]  # each seat's account key


class SourcedTurn(outbox.Event, frozen=True, tag="sourced_turn"):
    """For the feature that started the game: a person is to move."""

    game_id: str
    source_id: str
    seat: int


class SourcedEnd(outbox.Event, frozen=True, tag="sourced_end"):
    """For the feature that started the game: it is over. Without a result nobody has won."""

    game_id: str
    source_id: str
    totals: tuple[int, ...]
    cubes: tuple[int, ...]
    winners: tuple[int, ...]
    conduct: tuple[Conduct, ...]

    @classmethod
    def of(cls, game: StoredGame) -> "SourcedEnd":
        assert game.source.id
        return cls(
            game.id,
            game.source.id,
            tuple(score.total for score in game.scores),
            tuple(len(player.board.cubes) for player in game.position.players),
            tuple(game.result.winners) if game.result else (),
            tuple(holder.conduct for holder in game.seats),
        )


def of_change(
    before: StoredGame | None,
    game: StoredGame,
    logged: Sequence[event_log.Event],
    timeline: Timeline | None,
) -> Iterator[outbox.Event]:
    source = game.source
    for notice in _notices(before, game, logged, timeline):
        yield replace(notice, competition_id=source.competition_id)
        if source.id and isinstance(notice, TurnBegan):
            yield SourcedTurn(game.id, source.id, game.position.seat)
    if source.id and game.over and not (before and before.over):
        yield SourcedEnd.of(game)


def _notices(
    before: StoredGame | None,
    game: StoredGame,
    logged: Sequence[event_log.Event],
    timeline: Timeline | None,
) -> Iterator[Notice]:
    def players(wanted: Callable[[SeatHolder], bool]) -> tuple[bytes, ...]:
        return tuple(holder.player for holder in game.seats if holder.player and wanted(holder))

    seated = players(lambda holder: holder.kind == "player")
    for event in logged:
        own = None if event.seat is None else game.seats[event.seat].player
        match event.type:
            case "created" if challenged := players(lambda holder: holder.kind == "open"):
                yield Challenged(game.id, challenged)
            case "created" if asked := players(lambda holder: holder.conduct.pending):
                yield RematchOffered(game.id, asked)
            case "joined" if before and event.seat is not None and not own:
                if replaced := before.seats[event.seat].player:  # A bot got the seat kept for them.
                    yield Declined(game.id, (replaced,))
            case "started":
                yield GameStarted(game.id, seated)
            case "finished":
                ending = Ending.of(game, timeline) if timeline and not game.is_offer else None
                yield GameFinished(game.id, seated, ending=ending)
            case "timed_out" if own and before:
                yield TimedOut(game.id, (own,))
            case "declined":
                everyone = dict.fromkeys([*players(bool), game.host_player])
                yield Declined(game.id, tuple(each for each in everyone if each and each != own))
    began = not before or before.status != "playing" or before.position.turn != game.position.turn
    if began and (player := game.awaited_player):
        yield TurnBegan(game.id, (player,))
