"""Gives Schemathesis real games, players and codes. Values that break the schema still break it.

One player token is sent throughout, so the games that Schemathesis creates are its own to play.
"""

import json
import os
import re
from collections import defaultdict
from itertools import count
from pathlib import Path

import schemathesis

from tests.support import moderator
from tests.support.api import OPEN, PLAYER, Api, new_key, ok
from tests.support.competitions import Contest
from tests.support.issuer import id_token_for
from tests.support.players import Person

# Where data that fits the schema may still get a 422. schemathesis.toml gives the reasons.
BEYOND_THE_SCHEMA = {
    "create_game": r"/deal/\w+|/seed|/moves|/resignations(/\d)?|/seats/\d/(name|player_id)",
    "score_board": r"/board(/\w+)?|/cards(/.*)?",
    "score_table": r"/boards/\d/(board(/\w+)?|cards(/.*)?)",
    "join_game": r"/seat|/name",
    "match": r"/name",
    "create_player": r"/name|/label",
    "update_me": r"/name",
    "fill_seat": r"/name",
    "create_token": r"/label|/code|/name",
    "list_my_games": r"/sort",
    "create_competition": r"/name|/(starts|closes)_at|/turn_seconds|/rated|/rounds"
    r"|/games_per_pair|/max_players",
    "decide_game": r"/winner",
    "moderate_player": r"/name|/reason",
    **dict.fromkeys(
        [
            "update_report",
            "delete_player",
            "create_player_code",
            "remove_player_identity",
            "annul_game",
        ],
        "/reason",
    ),
}
IN_PATH = {
    "hint": "[0-9]{1,9}-(easy|medium|hard|expert)",
    "identity": "[0-9a-f]{24}",
    "game": "[0-9a-f]{24}",
    "player": "[0-9a-f]{24}|bot-(easy|medium|hard|expert)",
}

api = Api(os.environ["FUZZED_URL"])
answers = Path(os.environ["FUZZED_ANSWERS"])
receiver = os.environ["FUZZED_RECEIVER"]
me = Person(api, made=json.loads(os.environ["FUZZED_PLAYER"]))
player, own_token_id = me.token, me.token_id()
host_tokens, owners, made = {}, {}, set()
calls = defaultdict(lambda: count(1))


@schemathesis.auth(refresh_interval=None, retry_on=[])
class PlayerToken:
    def get(self, case, context):
        return player

    def set(self, case, data, context):
        staff = case.operation.path.startswith("/v1/admin/")
        case.headers["Authorization"] = f"Bearer {moderator.KEY if staff else data}"


def game_for(operation):
    """The path parameters of a new game in which this operation can succeed."""
    if operation in ("join_game", "preview_join"):
        table = api.create(OPEN, OPEN, OPEN, visibility="public")
    elif operation in ("leave_game", "fill_seat", "create_invite"):
        table = api.create(PLAYER, OPEN, token=player)
    elif operation == "claim":
        table = api.create(PLAYER, PLAYER, token=player)
        table.play_turn(0)
    elif operation in ("get_record", "rematch", "delete_game", "request_review", "get_review"):
        table = api.create(PLAYER, token=player)
        ok(table.post("/resign", seat=0))
        if operation == "get_review":
            ok(table.post("/review", seat=0), 202)
    else:
        moves = [{"type": "take_tokens", "space": 0}] if operation == "undo_moves" else []
        table = api.create(PLAYER, PLAYER, token=player, hints=True, seed=1, moves=moves)
    host_tokens[table.id] = table.host
    if operation == "get_hint":
        return {"id": table.id, "hint": ok(table.post("/hints", {"level": "easy"}, 0), 202)["id"]}
    return {"id": table.id}


def competition_for(operation):
    """The path parameters of a new competition in which this operation can succeed."""
    if operation == "decide_game":
        return json.loads(os.environ["FUZZED_TOURNAMENT"])
    contest = Contest.new(me, "same_deal")
    if operation in ("enter_bot", "remove_entrant"):
        contest.send("PUT", "/players/bot-easy").raise_for_status()
        return {"id": contest.id, "player": "bot-easy"}
    return {"id": contest.id}


def path_for(case):
    """The path parameters of a new game, token, webhook or player, whichever the path names."""
    path = case.operation.path
    if path.startswith("/v1/competitions/"):
        return competition_for(operation_of(case))
    if "/games/{id}" in path:
        return game_for(operation_of(case))
    if path.startswith("/v1/me/tokens/"):
        return {"id": me.device().token_id()}
    if path.startswith("/v1/me/webhooks/"):
        return {"id": ok(me.post("/webhooks", {"url": receiver}), 201)["id"]}
    other = Person(api)
    if path.startswith("/v1/admin/reports/"):
        return {"id": me.report(other)["id"]}
    if path.endswith("{identity}"):
        return {"id": other.id, "identity": other.bind()["id"]}
    if path.startswith("/v1/me/identities/"):
        identity = other.bind(other.id)["id"]
        owners[identity] = Person.signed_in(api, other.id).token
        return {"id": identity}
    return {"id": other.id}


def operation_of(case):
    return case.operation.definition.raw["operationId"]


@schemathesis.hook
def before_call(context, case, kwargs):
    operation, path = operation_of(case), case.path_parameters
    as_player = case.headers.get("Authorization") == f"Bearer {player}"
    given = str(path.get("id"))
    linked = case.meta.phase.name == "stateful" and (given in host_tokens or given in made)
    # Every tenth id stays as it is: that of nothing, or of a game in the wrong state.
    replace = re.fullmatch("[0-9a-f]{24}", given) and not linked and next(calls[operation]) % 10
    # Revoking the one token, or deleting its player, would spoil the rest of the run.
    if replace or given in (own_token_id, me.id):
        real = path_for(case)
        for name, pattern in IN_PATH.items():
            if not re.fullmatch(pattern, str(path.get(name))):
                real.pop(name, None)
        path.update(real)
    if (
        re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", str(path.get("date")))
        and next(calls[operation]) % 2
    ):
        path["date"] = ok(api.get("/v1/server"))["time"][:10]
    if as_player and (owner := owners.get(str(path.get("id")))):
        case.headers["Authorization"] = f"Bearer {owner}"
    if operation == "delete_game" and as_player and (host := host_tokens.get(str(path.get("id")))):
        case.headers["Authorization"] = f"Bearer {host}"
    if operation in ("delete_me", "add_identity", "update_me") and as_player:
        case.headers["Authorization"] = f"Bearer {api.player()}"
    if isinstance(case.body, dict):
        case.body = with_real_values(operation, case.body)
        if case.meta.generation.mode.is_negative:
            case.body = with_no_ignored_fault(operation, case.body)
    # A key that came with another body before is refused, and a long wait only costs time.
    if re.fullmatch("[!-~]{20,255}", str(case.headers.get("Idempotency-Key"))):
        case.headers["Idempotency-Key"] = new_key()
    if re.fullmatch("[ -~\t\x80-\xff]*", str(case.headers.get("If-Match", "\0"))):
        case.headers["If-Match"] = "*"  # No generated tag would be the game's.
    if "wait" in case.query:
        case.query["wait"] = shortened(case.query["wait"])


def with_real_values(operation, body):
    """A text that is too long stays too long."""
    url, code = body.get("url"), body.get("code")
    if operation == "create_webhook" and isinstance(url, str):
        return body | {"url": f"{receiver}/".ljust(len(url), "x")}
    short = isinstance(code, str) and len(code) <= 200
    if operation == "create_token" and short and next(calls[operation]) % 10:
        return body | {"code": Person(api).code()}
    if operation == "add_identity" and isinstance(token := body.get("id_token"), str):
        nonce = (
            {"nonce": body["nonce"]} if re.fullmatch(r"\w+", str(body.get("nonce") or "")) else {}
        )
        return body | {"id_token": id_token_for(api, **nonce)} if len(token) <= 16_384 else body
    if operation == "create_report" and re.fullmatch("[0-9a-f]{24}", str(body.get("player_id"))):
        return body | {"player_id": Person(api).id}
    return body


def with_no_ignored_fault(operation, body):
    """Where the document is stricter than the server, for the sake of generated clients."""
    if operation == "create_game" and isinstance(body.get("result"), dict):  # Any object will do.
        return body | {"result": 0}
    if operation == "fill_seat":  # Only a seat in a list needs its `kind`.
        return {"kind": 0} | body
    return body


def shortened(wait):
    if isinstance(wait, list):
        return [shortened(item) for item in wait]
    try:
        return 0.01 if not isinstance(wait, bool) and 0.01 < float(wait) <= 60 else wait
    except (OverflowError, TypeError, ValueError):
        return wait


@schemathesis.hook
def after_call(context, case, response):
    operation, status = operation_of(case), response.status_code
    if case.method.upper() != case.operation.method.upper():
        return
    with answers.open("a") as log:
        print(operation, status, file=log)
    if status < 300 and operation in ("create_game", "match", "rematch"):
        body = response.json()
        host_tokens.setdefault(body["game"]["id"], body.get("host_token"))
    if status < 300 and operation in ("create_player", "create_webhook"):
        made.add(response.json()["id"])
    if status == 204 and "id" in case.path_parameters and case.meta.phase.name != "stateful":
        # The check that tokens are enforced repeats this call without one, on a new object.
        case.path_parameters.update(path_for(case))


@schemathesis.check
def documented_code(context, response, case):
    """A problem's `code` must be one that the document lists for this operation and status."""
    documented = case.operation.definition.raw["responses"].get(str(response.status_code), {})
    if "$ref" in documented:
        shared = case.operation.schema.raw_schema["components"]["responses"]
        documented = shared[documented["$ref"].rpartition("/")[2]]
    if "x-codes" in documented and case.method.upper() == case.operation.method.upper():
        assert response.json()["code"] in documented["x-codes"], response.text


@schemathesis.check
def refused_only_beyond_the_schema(context, response, case):
    pointers = BEYOND_THE_SCHEMA.get(operation_of(case))
    if pointers and isinstance(case.body, dict) and case.body.get("rated") is True:
        pointers += "|/rated|/turn_seconds|/seats|/mountain_scoring|/deal|/hints|/practice"
    if pointers and response.status_code == 422 and case.meta.generation.mode.is_positive:
        for error in response.json()["errors"]:
            assert re.fullmatch(pointers, error["pointer"]), response.text
