"""One operation as OpenAPI describes it."""

import inspect
import re

from harmonies_engine import MAX_PLAYERS
from harmonies_service.api.openapi import errors, examples, headers
from harmonies_service.api.openapi.links import links
from harmonies_service.api.openapi.schemas import Json, Schemas, ref
from harmonies_service.api.operation import Operation
from harmonies_service.api.routes.following import stream_game
from harmonies_service.api.routes.hints import HINT_ID_PATTERN, request_hint
from harmonies_service.api.routes.tables import create_game
from harmonies_service.settings import Settings
from harmonies_service.store.keys import GAME_ID_PATTERN

_JSON = "application/json"
_PATH_PARAMETERS: dict[str, Json] = {
    "id": {"description": "The game's `id`.", "type": "string", "pattern": f"^{GAME_ID_PATTERN}$"},
    "n": {"description": "The seat.", "type": "integer", "minimum": 0, "maximum": MAX_PLAYERS - 1},
    "hint": {
        "description": "The hint's `id`.",
        "type": "string",
        "pattern": f"^{HINT_ID_PATTERN}$",
    },
}
_STREAM_MESSAGE: Json = {
    "title": "StreamMessage",
    "type": "object",
    "properties": {
        "event": {"description": "`game`, or the type of a GameEvent.", "type": "string"},
        "id": {"description": "The version to resume from.", "type": "string"},
        "data": {
            "type": "string",
            "contentMediaType": _JSON,
            "contentSchema": {"oneOf": [ref("Game"), ref("Event")]},
        },
    },
    "required": ["event", "data"],
}


def describe(op: Operation, tag: str, schemas: Schemas, settings: Settings) -> Json:
    summary, _, description = (inspect.getdoc(op.handler) or "").partition("\n\n")
    described: Json = {"operationId": op.id, "tags": [tag], "summary": summary.removesuffix(".")}
    if description:
        # The reference page would keep a docstring's line breaks.
        described["description"] = re.sub(r"(?<!\n)\n(?!\n)", " ", description)
    described["security"] = _security(op, settings)
    if parameters := _parameters(op, schemas):
        described["parameters"] = parameters
    if op.body:
        samples = {name: {"value": value} for name, value in examples.REQUESTS[op.id].items()}
        described["requestBody"] = {
            "required": "required" in schemas.of(op.body),
            "content": {_JSON: {"schema": ref(op.body.__name__), "examples": samples}},
        }
    described["responses"] = {str(op.status): _success(op, schemas)}
    if op.etag:
        unchanged = {"description": "Nothing has changed.", "headers": headers.sent("ETag")}
        described["responses"]["304"] = unchanged
    described["responses"] |= errors.responses(op, settings)
    return described


def _security(op: Operation, settings: Settings) -> list[Json]:
    anonymous: Json = {}
    token: Json = {"token": []}
    ways = {"ignored": [anonymous], "optional": [anonymous, token], "required": [token]}[op.token]
    if op.needs_api_key:
        with_key: list[Json] = [way | {"api_key": []} for way in ways]
        return with_key if settings.api_key else ways + with_key
    return [] if op.token == "ignored" else ways


def _parameters(op: Operation, schemas: Schemas) -> list[Json]:
    found = [
        _parameter(name, "path", _PATH_PARAMETERS[name]) | {"required": True}
        for name in re.findall(r"{(\w+)}", op.path)
    ]
    if op.query:
        found += [_parameter(name, "query", s) for name, s in schemas.of_query(op.query).items()]
    takes = {
        "Idempotency-Key": op.idempotent,
        "If-None-Match": op.etag,
        "Last-Event-ID": op is stream_game,
    }
    return found + [headers.parameter(name) for name, taken in takes.items() if taken]


def _parameter(name: str, place: str, schema: Json) -> Json:
    schema = dict(schema)
    return {"name": name, "in": place, "description": schema.pop("description"), "schema": schema}


def _success(op: Operation, schemas: Schemas) -> Json:
    sends = {
        "ETag": op.etag,
        "Idempotency-Replayed": op.idempotent,
        "Location": op in (create_game, request_hint),
    }
    answer: Json = {
        "description": "Done.",
        "headers": headers.sent(*(name for name, sent in sends.items() if sent)),
    }
    if op is stream_game:
        answer["description"] = "Messages without end. The schema is that of one message."
        answer["content"] = {op.answer: {"schema": _STREAM_MESSAGE}}
    elif isinstance(op.answer, str):
        answer["description"] = f"The answer, as `{op.answer}`."
        answer["content"] = {op.answer: {"schema": {"type": "string"}}}
    elif op.answer:
        name = op.answer.__name__
        sample = {"example": {"$ref": f"#/components/examples/{name}"}}
        answer["description"] = schemas.of(op.answer)["description"]
        answer["content"] = {_JSON: {"schema": ref(name), "examples": sample}}
    if onward := links(op):
        answer["links"] = onward
    return answer
