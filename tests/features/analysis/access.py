from tests.support.access import SEAT_TO_MOVE, SEATS, WATCHERS, Rule, finished_game
from tests.support.api import ok


def asked_hint(scene):
    ok(scene.table.post("/hints", {"level": "easy"}, 0), 202)


def asked_review(scene):
    finished_game(scene)
    ok(scene.table.post("/review", None, 0), 202)


ACCESS = {
    "request_hint": Rule(SEAT_TO_MOVE, body={"level": "easy"}),
    "get_hint": Rule(SEATS | {"other seat": 404}, path={"hint": "3-easy"}, set_up=asked_hint),
    # A game has only one review, however often it is asked for.
    "request_review": Rule(WATCHERS, set_up=finished_game, needs_key=False),
    "get_review": Rule(WATCHERS, set_up=asked_review),
}
