from tests.support.access import MODERATORS, PLAYERS, Rule, another_player
from tests.support.moderator import WHY
from tests.support.players import Person


def accused(scene):
    scene.fields["player_id"] = Person(scene.api).id


def report(scene):
    scene.path["id"] = scene.player.report(Person(scene.api))["id"]


def identity(scene):
    other = Person(scene.api)
    scene.path |= {"id": other.id, "identity": other.bind()["id"]}


ACCESS = {
    "create_report": Rule(PLAYERS, body={"kind": "name"}, set_up=accused),
    "list_reports": Rule(MODERATORS),
    "update_report": Rule(MODERATORS, body=WHY | {"status": "closed"}, set_up=report),
    "find_players": Rule(MODERATORS),
    "inspect_player": Rule(MODERATORS, set_up=another_player),
    "moderate_player": Rule(MODERATORS, body=WHY | {"banned": True}, set_up=another_player),
    "delete_player": Rule(MODERATORS, query=WHY, set_up=another_player),
    "inspect_games": Rule(MODERATORS, set_up=another_player),
    "inspect_history": Rule(MODERATORS, set_up=another_player),
    "export_player": Rule(MODERATORS, set_up=another_player),
    "create_player_code": Rule(MODERATORS, body=WHY, set_up=another_player),
    "remove_player_identity": Rule(MODERATORS, query=WHY, set_up=identity),
    "inspect_game": Rule(MODERATORS),
    "annul_game": Rule(MODERATORS, body=WHY, needs_key=False),
    "get_log": Rule(MODERATORS),
}
