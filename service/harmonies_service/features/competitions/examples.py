"""The answers that the OpenAPI document shows."""

from msgspec.structs import replace

from harmonies_service.clock import to_datetime
from harmonies_service.features.competitions import reading, terms
from harmonies_service.features.competitions.schemas import (
    Competition,
    CompetitionEvent,
    CompetitionFeed,
    CompetitionGame,
    CompetitionGamePage,
    CompetitionPage,
    CreatedCompetition,
    NewCompetition,
    Standing,
    StandingPage,
)
from harmonies_service.features.games.routes import examples
from harmonies_service.settings import Settings

_ID, _ADA, _BO = "8c2f61d09ab47e35c1f0a6d2", examples.PLAYER_ID, examples.RIVAL_ID


def _competition(_: Settings) -> Competition:
    wish = NewCompetition("Club night", "swiss", turn_seconds=60, rounds=5)
    return replace(reading.plain_view(terms.blank(_ID, wish, "", examples.NOON)), organizer_id=_ADA)


def _created(settings: Settings) -> CreatedCompetition:
    return CreatedCompetition(_competition(settings), examples.secret("invite"))


def _page(settings: Settings) -> CompetitionPage:
    return CompetitionPage([_competition(settings)], None)


def _standings(_: Settings) -> StandingPage:
    return StandingPage([Standing(1, _ADA, "Ada", 2.5, 4.5, 3, False, 0, None)], None)


def _game(_: Settings) -> CompetitionGame:
    return CompetitionGame(examples.GAME_ID, 1, [_ADA, _BO], "finished", (96, 88), (0,), "play")


def _games(settings: Settings) -> CompetitionGamePage:
    return CompetitionGamePage([_game(settings)], None)


def _feed(_: Settings) -> CompetitionFeed:
    cursor, noon = f"{examples.NOON}-0", to_datetime(examples.NOON)
    event = CompetitionEvent(cursor, noon, "your_turn", _ID, 1, examples.GAME_ID, _ADA)
    return CompetitionFeed([event], cursor)


EXAMPLES = [_competition, _created, _page, _standings, _game, _games, _feed]
