"""The jobs that move a game on. A game always has exactly one GameJob scheduled."""

from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.wire.requests import LONG_CLOCK_SECONDS
from harmonies_service.jobs.kinds import BACKGROUND, EXPIRY, REPLIES, URGENT, Job


class GameJob(Job, frozen=True):
    """Does nothing once the game has gone past `version`."""

    game_id: str
    version: int


class Reply(GameJob, frozen=True, tag="reply"):
    """A bot's turn that a person waits for."""

    lane = REPLIES


class PlayOn(GameJob, frozen=True, tag="play_on"):
    """A bot's turn that nobody waits for."""

    lane = BACKGROUND


class TimeOut(GameJob, frozen=True, tag="time_out"):
    lane = URGENT


class Score(GameJob, frozen=True, tag="score"):
    lane = URGENT


class Expire(GameJob, frozen=True, tag="expire"):
    lane = EXPIRY
    runs_when_full = True


class Reschedule(Job, frozen=True, tag="reschedule"):
    """Schedules whatever the game needs, in place of a job that release 1.0 stored."""

    lane = URGENT
    runs_when_full = True
    game_id: str


class WarnOfDeadline(Job, frozen=True, tag="warn_of_deadline"):
    lane = URGENT
    game_id: str
    deadline: int


def warning(game: StoredGame | None) -> tuple[WarnOfDeadline, int] | None:
    """A lasting player on a long clock is warned when a quarter of it is left."""
    seconds = game and game.deadline and game.options.turn_seconds
    if game and game.deadline and seconds and seconds >= LONG_CLOCK_SECONDS and game.awaited_player:
        return WarnOfDeadline(game.id, game.deadline), game.deadline - seconds * 250
    return None


def next_job(game: StoredGame) -> tuple[GameJob, int]:
    """What a worker has to do next for this game, and when."""
    kind: type[GameJob]
    if game.status == "scoring":
        kind, at = Score, game.updated_at
    elif game.status == "playing" and game.person_to_move is None:
        awaited = any(s.kind == "player" and not (s.resigned or s.away) for s in game.seats)
        kind, at = Reply if awaited else PlayOn, game.updated_at
    else:
        kind, at = (TimeOut, game.deadline) if game.deadline else (Expire, game.expires_at)
    return kind(game.id, game.version), at
