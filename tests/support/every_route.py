"""One plausible request for any operation, for tests that must cover them all."""

import re
from typing import NamedTuple

from harmonies_service import app
from harmonies_service.settings import Settings
from tests.support.api import PLAYER


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    status: int  # of success
    security: list
    takes_input: bool


def _can_be_wrong(parameter):
    return parameter.get("in") == "query" or parameter.get("$ref", "").endswith("/Idempotency-Key")


OPERATIONS = [
    Operation(
        op["operationId"],
        method.upper(),
        path,
        int(next(iter(op["responses"]))),
        op["security"],
        "requestBody" in op or any(map(_can_be_wrong, op.get("parameters", ()))),
    )
    for path, methods in app.document(Settings())["paths"].items()
    for method, op in methods.items()
]
OF_A_GAME = [op for op in OPERATIONS if op.path.startswith("/v1/games/{id}")]
_TAKE = {"moves": [{"type": "take_tokens", "space": 0}]}
_BODIES = {
    "create_game": {"seats": [PLAYER]},
    "create_player": {"name": "Ada"},
    "score_board": {"board": {}},
    "score_table": {"boards": [{"board": {}}]},
    "make_moves": _TAKE,
    "preview_moves": _TAKE,
    "request_hint": {"level": "easy"},
    "fill_seat": {"kind": "bot"},
    "update_me": {"name": "Bo"},
    "create_code": {"kind": "link"},
}


def send(api, operation, subject, token, body=None, **query):
    """The status, the headers that do not vary, and the text or a stream's opening."""
    path = operation.path.format(id=subject, n=2 * (operation.id == "fill_seat"), hint="3-easy")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    body = body or _BODIES.get(operation.id)
    with api.http.stream(
        operation.method, path, json=body, headers=headers, params=query
    ) as answer:
        text = ""
        for chunk in answer.iter_text():
            text += chunk
            if re.search("event: game\ndata: .*\n\n", text):
                break
    kept = {k: v for k, v in answer.headers.items() if k not in ("date", "x-request-id")}
    return answer.status_code, kept, text
