from datetime import UTC, datetime

from tests.support.access import ANYONE, PLAYERS, PLAYERS_OR_NOBODY, Rule
from tests.support.competitions import Contest
from tests.support.players import Person

ORGANIZER = PLAYERS | {"stranger": 403}


def challenge(scene):
    scene.path["id"] = Contest.new(scene.player, "same_deal").id


def tournament(scene):
    scene.contest = contest = Contest.new(scene.player, "swiss")
    ada, _ = contest.join(Person(scene.api), Person(scene.api))
    scene.path = {"player": ada.id} | scene.path | {"id": contest.id}


def first_round(scene):
    tournament(scene)
    scene.contest.post("/start").raise_for_status()
    scene.path["game"] = scene.contest.tables(1)[0].id


ACCESS = {
    "list_competitions": Rule(PLAYERS_OR_NOBODY),
    "list_my_competitions": Rule(PLAYERS),
    "get_daily": Rule(PLAYERS_OR_NOBODY),
    "get_past_daily": Rule(PLAYERS_OR_NOBODY, path={"date": str(datetime.now(UTC).date())}),
    "get_competition": Rule(PLAYERS_OR_NOBODY, set_up=challenge),
    "get_standings": Rule(ANYONE, set_up=challenge),
    "list_competition_games": Rule(ANYONE, set_up=challenge),
    "list_competition_events": Rule(ANYONE, set_up=challenge),
    "join_competition": Rule(PLAYERS, set_up=challenge, needs_key=False),
    "leave_competition": Rule(PLAYERS, set_up=challenge, needs_key=False),
    "play_competition": Rule(PLAYERS, set_up=challenge, needs_key=False),
    "create_competition": Rule(
        PLAYERS, body={"name": "Cup", "format": "swiss", "turn_seconds": 60}
    ),
    "cancel_competition": Rule(ORGANIZER, set_up=challenge),
    "start_competition": Rule(ORGANIZER, set_up=tournament, needs_key=False),
    "enter_bot": Rule(ORGANIZER, path={"player": "bot-easy"}, set_up=tournament),
    "remove_entrant": Rule(ORGANIZER, set_up=tournament),
    "decide_game": Rule(ORGANIZER, body={"winner": None}, set_up=first_round, needs_key=False),
}
