"""What Litestar cannot know of an operation, or describes less well.

Beside Litestar's own options, a route may give these keywords:

- `errors`: its Codes, beyond those that follow from its parameters, body and security;
- `examples`: bodies, by name, each of which runs as it stands;
- `idempotent`: it takes an Idempotency-Key;
- `token_in_query`: it takes its token as the parameter `access_token` too;
- `checks_token`: its commit checks a player token, which is therefore not looked up first;
- `links`: a function from all operations to the links of its answer;
- `schema`: a function from Schemas to the schema of an answer that is not JSON;
- `shown_as`: the struct that describes an answer which has further fields;
- `posts`: structs that the server posts to webhooks as a result, by their names in the document;
- `probe`: it is for operators, and neither limited nor logged.

A route with the middleware `conditional_get` answers with an ETag, and takes If-None-Match.
"""

import re

import msgspec
from litestar import Response
from litestar.enums import ParamType
from litestar.handlers import HTTPRouteHandler
from litestar.types import Empty
from litestar.typing import FieldDefinition

from harmonies_service.http.middleware import conditional_get
from harmonies_service.http.openapi import errors, headers
from harmonies_service.http.openapi.schemas import Json, Schemas, component
from harmonies_service.http.query import parameters, type_of_value
from harmonies_service.http.request import api_key_guard
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

_JSON = "application/json"


def amend(operation: Json, handler: HTTPRouteHandler, schemas: Schemas, settings: Settings) -> None:
    summary, _, description = operation.pop("description", "").partition("\n\n")
    operation["summary"] = summary.removesuffix(".")
    if description:
        # The reference page would keep a docstring's line breaks.
        operation["description"] = re.sub(r"(?<!\n)\n(?!\n)", " ", description)
    del operation["deprecated"]
    operation["security"] = _security(handler, settings)
    _amend_parameters(operation, handler, schemas)
    if body := handler.parsed_data_field:
        schema = schemas.of(body.annotation)
        samples = {
            name: {"value": value} for name, value in handler.opt.get("examples", {}).items()
        }
        operation["requestBody"] = {
            "required": "required" in schemas.resolved(schema),
            "content": {_JSON: {"schema": schema, "examples": samples}},
        }
    status = str(handler.status_code)
    answers = {status: _success(operation["responses"][status], handler, schemas)}
    if _is_conditional(handler):
        answers["304"] = {"description": "Nothing has changed.", "headers": headers.sent("ETag")}
    operation["responses"] = answers | errors.responses(_codes(operation, handler), settings)


def _is_conditional(handler: HTTPRouteHandler) -> bool:
    return conditional_get in (handler.middleware or ())


def _security(handler: HTTPRouteHandler, settings: Settings) -> list[Json]:
    ways: list[Json] = handler.resolve_security()
    if api_key_guard not in handler.resolve_guards():
        return ways
    with_key: list[Json] = [way | {"api_key": []} for way in ways or [{}]]
    return with_key if settings.api_key else (ways or [{}]) + with_key


def _amend_parameters(operation: Json, handler: HTTPRouteHandler, schemas: Schemas) -> None:
    fields, found = parameters(handler), []
    for made in operation.pop("parameters", ()):
        field = fields[made["in"], made["name"]]
        schema = schemas.of(type_of_value(field))
        if field.default not in (None, Empty):
            schema["default"] = field.default
        kept = {key: made[key] for key in ("name", "in", "description") if key in made}
        found.append(kept | {"schema": schema} | ({"required": True} if made["required"] else {}))
    found.sort(key=lambda parameter: parameter["in"] != "path")
    shared = ["Idempotency-Key"] * ("idempotent" in handler.opt)
    shared += ["If-None-Match"] * _is_conditional(handler)
    found += [component("parameters", name) for name in shared]
    if found:
        operation["parameters"] = found


def _success(made: Json, handler: HTTPRouteHandler, schemas: Schemas) -> Json:
    declared = [h.name for h in handler.resolve_response_headers() if h.documentation_only]
    sent = ["ETag"] * _is_conditional(handler)
    sent += ["Idempotency-Replayed"] * ("idempotent" in handler.opt) + sorted(declared)
    answer: Json = {"description": handler.response_description or "Done."}
    answer["headers"] = headers.sent(*sent)
    if not (media_type := next(iter(made.get("content", ())), None)):
        return answer
    returned = handler.parsed_fn_signature.return_type
    if returned.is_subclass_of(Response) and returned.inner_types:
        returned = returned.inner_types[0]
    if "shown_as" in handler.opt:
        returned = FieldDefinition.from_annotation(handler.opt["shown_as"])
    if returned.is_subclass_of(msgspec.Struct):
        content = {"schema": schemas.of(returned.annotation)}
        answer["description"] = schemas.resolved(content["schema"]).get("description", "Done.")
        if returned.annotation in schemas.examples:
            content["examples"] = {"example": component("examples", returned.annotation.__name__)}
    else:
        content = {
            "schema": handler.opt["schema"](schemas)
            if "schema" in handler.opt
            else {"type": "string"}
        }
        answer["description"] = handler.response_description or f"The answer, as `{media_type}`."
    return answer | {"content": {media_type: content}}


def _codes(operation: Json, handler: HTTPRouteHandler) -> set[Code]:
    places = {place for place, _ in parameters(handler)}
    idempotent, body = "idempotent" in handler.opt, handler.parsed_data_field
    implied = {
        (Code.INTERNAL_ERROR,): True,
        (Code.RATE_LIMITED,): "probe" not in handler.opt,
        (Code.UNAUTHENTICATED, Code.UNAVAILABLE): operation["security"],
        (Code.BANNED,): handler.resolve_security(),
        (Code.NOT_FOUND,): ParamType.PATH in places,
        (Code.MALFORMED_REQUEST, Code.TOO_LARGE, Code.UNSUPPORTED_MEDIA_TYPE): body,
        (Code.INVALID_REQUEST,): body or idempotent or places - {ParamType.PATH},
        (Code.IDEMPOTENCY_KEY_REUSED,): idempotent,
    }
    return {code for codes, applies in implied.items() if applies for code in codes} | {
        *handler.opt.get("errors", ())
    }
