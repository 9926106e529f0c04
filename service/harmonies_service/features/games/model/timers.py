"""The jobs that move a game on. A game has one timer, which moves within a turn leave alone."""

from harmonies_service.features.games.model.game import LONG_CLOCK_SECONDS, StoredGame
from harmonies_service.jobs.kinds import BACKGROUND, EXPIRY, REPLIES, URGENT, Job


class Timer(Job, frozen=True):
    """`since` is the game's own when the timer was set, and the timer is void once that differs."""

    game_id: str
    since: int


class Reply(Timer, frozen=True, tag="reply"):
    """A bot's turn that a person waits for."""

    lane = REPLIES


class PlayOn(Timer, frozen=True, tag="play_on"):
    """A bot's turn that nobody waits for."""

    lane = BACKGROUND


class TimeOut(Timer, frozen=True, tag="time_out"):
    lane = URGENT


class Score(Timer, frozen=True, tag="score"):
    lane = URGENT


class Expire(Timer, frozen=True, tag="expire"):
    lane = EXPIRY
    runs_when_full = True


class WarnOfDeadline(Job, frozen=True, tag="warn_of_deadline"):
    lane = URGENT
    game_id: str
    deadline: int


def warning(game: StoredGame) -> tuple[WarnOfDeadline, int] | None:
    """A lasting player on a long clock is warned when a quarter of it is left."""
    seconds = game.options.turn_seconds or 0
    if game.deadline and seconds >= LONG_CLOCK_SECONDS and game.awaited_player:
        return WarnOfDeadline(game.id, game.deadline), game.deadline - seconds * 250
    return None


def timer(game: StoredGame) -> tuple[Timer, int]:
    """What a worker has to do next for this game, and when."""
    kind: type[Timer]
    if game.status == "scoring":
        kind, at = Score, game.updated_at
    elif game.status == "playing" and game.person_to_move is None:
        awaited = any(
            s.kind == "player" and not (s.conduct.resigned or s.conduct.away) for s in game.seats
        )
        kind, at = Reply if awaited else PlayOn, game.updated_at
    else:
        kind, at = (TimeOut, game.deadline) if game.deadline else (Expire, game.expires_at)
    return kind(game.id, game.since), at
