"""What the rows in `tests/features/*/access.py` are made of. Each such file has one table:

ACCESS = {"get_trophies": Rule(PLAYERS)}
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from tests.support import moderator
from tests.support.api import OPEN, PLAYER, ok
from tests.support.players import Person

OK = "the status that the operation declares"
CALLERS = [
    "nobody",
    "wrong",
    "other game",
    "stranger",
    "host",
    "other seat",
    "seat",
    "player",
    "moderator",
]


def _answers(*statuses):
    """To all but the moderators' routes, their key is a wrong token."""
    return dict(zip(CALLERS, [*statuses, statuses[1]], strict=True))


# For anything else, change one of these: SEATS | {"other seat": 404}
ANYONE = _answers(OK, OK, OK, OK, OK, OK, OK, OK)
WATCHERS = _answers(OK, 401, 401, OK, OK, OK, OK, OK)
PLAYERS_OR_NOBODY = _answers(OK, 401, 401, OK, 401, 401, 401, OK)
PLAYERS = PLAYERS_OR_NOBODY | {"nobody": 401}
OWNER = PLAYERS | {"stranger": 404}
INVITED = _answers(403, 401, 401, 403, OK, OK, OK, OK)
HOST = _answers(401, 401, 401, 403, OK, 403, 403, OK)
SEATS = _answers(401, 401, 401, 403, 403, OK, OK, OK)
MODERATORS = _answers(401, 401, 401, 403, 401, 401, 401, 403) | {"moderator": OK}
SEAT_TO_MOVE = SEATS | {"other seat": 409}


@dataclass(frozen=True)
class Rule:
    """Who may call an operation, and what it takes to succeed."""

    who: dict  # the answer to each of CALLERS
    body: dict | None = None
    path: dict = field(default_factory=dict)  # parameters other than `id`
    query: dict = field(default_factory=dict)
    set_up: Callable[["Scene"], None] | None = None
    waiting: bool = False  # whether the game has a third seat, still open
    needs_key: bool = True  # False for a POST that is safe to repeat without an Idempotency-Key

    @property
    def insider(self):
        return next(
            caller for caller in ("seat", "host", "player", "moderator") if self.who[caller] == OK
        )


class Scene:
    """A `player` and their `table`, at which their seat 0 has taken a card unless it is waiting.

    A set-up adds what only it can know to `path`, where `id` starts as the game's, and to the
    body's `fields`. Webhooks may go to `origin`.
    """

    def __init__(self, api, origin, rule, visibility="unlisted"):
        self.api, self.origin, self.player = api, origin, Person(api)
        seats = [PLAYER, PLAYER, OPEN] if rule.waiting else [PLAYER, PLAYER]
        self.table = table = api.create(
            *seats, token=self.player.token, visibility=visibility, hints=True, seed=1
        )
        if not rule.waiting:
            ok(table.move(0, {"type": "take_card", "card": table.created["game"]["row"][0]}))
        self.path, self.fields = {"id": table.id, **rule.path}, {}
        if rule.set_up:
            rule.set_up(self)
        self.body = (rule.body or {}) | self.fields if self.fields else rule.body

    def token(self, caller):
        if caller == "other game":
            return self._elsewhere
        if caller == "stranger":
            return self._stranger
        return {
            "nobody": None,
            "wrong": "player_x",
            "host": self.table.host,
            "other seat": self.table.tokens[1],
            "seat": self.table.tokens[0],
            "player": self.player.token,
            "moderator": moderator.KEY,
        }[caller]

    @cached_property
    def _elsewhere(self):
        return self.api.create(PLAYER).tokens[0]

    @cached_property
    def _stranger(self):
        return self.api.player()


def finished_game(scene):
    ok(scene.table.post("/resign", None, 0))
    scene.table.await_status("finished", 0)


def another_player(scene):
    scene.path["id"] = Person(scene.api).id
