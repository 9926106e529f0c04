"""Answers for the OpenAPI document, made by playing the start of a game through our own code."""

from datetime import UTC, datetime

from harmonies_engine import EndTurn, Move, PlaceToken, Replay, TakeCard, TakeTokens, effects
from harmonies_service.clock import Clock
from harmonies_service.context import Context, Wiring
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.play import frames, starting
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.seats import new_holder
from harmonies_service.features.games.wire import schemas, views
from harmonies_service.features.games.wire.requests import NewGame
from harmonies_service.settings import Settings
from harmonies_service.storage.database import Database
from harmonies_service.wire import decoding

GAME_ID = "5f1c9a07be3d4c28a6e0d7b1"
PLAYER_ID, RIVAL_ID = GAME_ID[::-1], "e83a5d10b74c92f6a1d0c53b"
NOON = int(datetime(2026, 6, 1, 12, tzinfo=UTC).timestamp()) * 1000
_SEED = 7
_ADA = {"kind": "player", "name": "Ada"}
# The examples of other routes run on a game made from the first of these.
NEW_GAMES: dict[str, dict[str, object]] = {
    "against_a_bot": {"seats": [_ADA, {"kind": "bot", "level": "medium"}], "hints": True},
    "open_table": {"seats": [_ADA, {"kind": "open"}], "visibility": "public"},
    "solo": {"seats": [_ADA], "side": "B", "spirits": True, "seed": _SEED},
}


class _Noon(Clock):
    def now(self) -> int:
        return NOON


def secret(kind: str) -> str:
    return f"{kind}_{'x' * 32}"


def _context(settings: Settings) -> Context:
    # The client connects on first use, which never comes.
    return Context(
        db=Database("redis://"), settings=settings, wiring=Wiring({}, {}, {}, {}), clock=_Noon()
    )


def new_game(settings: Settings) -> Change:
    setup = decoding.convert(NEW_GAMES["against_a_bot"] | {"seed": _SEED}, NewGame)
    seats = [new_holder(seat)[0] for seat in setup.seats]
    change = starting.set_up(_context(settings), GAME_ID, setup, seats, "")
    change.settle()
    return change


def play_turn(change: Change) -> tuple[Move, ...]:
    moves = []
    for kind in (TakeCard, TakeTokens, PlaceToken, PlaceToken, PlaceToken, EndTurn):
        moves.append(next(m for m in change.game.state.legal_moves() if isinstance(m, kind)))
        change.play(moves[-1:])
    change.settle()
    return tuple(moves)


def _after_a_turn(settings: Settings) -> Change:
    play_turn(change := new_game(settings))
    return change


def _created(settings: Settings) -> schemas.CreatedGame:
    game = views.game_view(new_game(settings).game, 0)
    return schemas.CreatedGame(game, (secret("seat"), None), secret("host"), secret("invite"))


def _invite(_: Settings) -> schemas.Invite:
    return schemas.Invite(secret("invite"))


def _seating(settings: Settings) -> schemas.Seating:
    return schemas.Seating(views.game_view(new_game(settings).game, 0), 0, secret("seat"))


def _legal_moves(settings: Settings) -> schemas.LegalMoves:
    game = new_game(settings).game
    moves = views.legal_moves(game, 0)
    return schemas.LegalMoves(game.version, 0, moves, effects(game.position, moves))


def _habitats(settings: Settings) -> schemas.Habitats:
    found = views.habitats(_after_a_turn(settings).game, 0)
    return schemas.Habitats(found.version, found.cards[:1])


def _frames(settings: Settings) -> schemas.FramePage:
    game, timeline = resigned_game(settings)
    third = next(frames.frames(_context(settings), game, timeline, 0, start=3))
    return schemas.FramePage([third], len(timeline.replay.games))


def _game(settings: Settings) -> schemas.Game:
    return views.game_view(_after_a_turn(settings).game, 0)


def _events(settings: Settings) -> schemas.EventPage:
    change = _after_a_turn(settings)
    return schemas.EventPage(list(map(views.event_view, change.events)), change.game.version)


def _score_sheet(settings: Settings) -> schemas.ScoreSheet:
    return views.score_sheet(_after_a_turn(settings).game)


def resigned_game(settings: Settings) -> tuple[StoredGame, Timeline]:
    change = new_game(settings)
    replay = Replay(change.game.state)
    replay.extend(play_turn(change))
    replay.resign(0)
    change.resign(0, "resignation")
    change.finish()
    return change.settle(), Timeline(replay)


EXAMPLES = [
    _created,
    _invite,
    _seating,
    _legal_moves,
    _habitats,
    _frames,
    _game,
    _events,
    _score_sheet,
]
