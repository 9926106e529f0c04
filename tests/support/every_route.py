"""One plausible request for any operation, for tests that must cover them all."""

import re
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from harmonies_service import app
from harmonies_service.settings import Settings

TABLES = {
    path.parent.name: import_module(f"tests.features.{path.parent.name}.access").ACCESS
    for path in sorted(Path(__file__).parents[1].glob("features/*/access.py"))
}
RULES = {name: rule for table in TABLES.values() for name, rule in table.items()}


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    status: int  # of success
    security: list
    takes_input: bool

    @property
    def rule(self):
        if self.id not in RULES:
            raise AssertionError(
                f"Say who may call {self.method} {self.path}: ACCESS in"
                f' tests/features/FEATURE/access.py needs a row such as "{self.id}": Rule(PLAYERS)'
            )
        return RULES[self.id]

    def url(self, **parameters):
        return self.path.format(**self.rule.path | parameters)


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
ANY_PATH = dict.fromkeys(["id", "game", "player", "identity"], "0" * 24)
OF_A_GAME = [op for op in OPERATIONS if op.path.startswith("/v1/games/{id}")]


def send(api, operation, path, token, body=None, **query):
    """The status, the headers that do not vary, and the text or a stream's opening."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url, body = operation.url(**path), body or operation.rule.body
    query = operation.rule.query | query
    with api.http.stream(operation.method, url, json=body, headers=headers, params=query) as answer:
        text = ""
        for chunk in answer.iter_text():
            text += chunk
            if re.search("event: game\ndata: .*\n\n", text):
                break
    kept = {k: v for k, v in answer.headers.items() if k not in ("date", "x-request-id")}
    return answer.status_code, kept, text
