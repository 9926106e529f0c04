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


OPERATIONS = [
    Operation(
        op["operationId"],
        method.upper(),
        path,
        int(next(iter(op["responses"]))),
        op["security"],
        "requestBody" in op or any(p.get("in") == "query" for p in op.get("parameters", ())),
    )
    for path, methods in app.document(Settings())["paths"].items()
    for method, op in methods.items()
]
_TAKE = {"moves": [{"type": "take_tokens", "space": 0}]}
_BODIES = {
    "create_game": {"seats": [PLAYER]},
    "create_player": {"name": "Ada"},
    "score_board": {"board": {}},
    "make_moves": _TAKE,
    "preview_moves": _TAKE,
    "request_hint": {"level": "easy"},
}


def send(api, operation, game_id, token, body=None, **query):
    """The status, the headers that do not vary, and the text or a stream's opening."""
    path = operation.path.format(id=game_id, n=0, hint="3-easy")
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
