"""The whole document."""

from collections.abc import Sequence
from importlib.metadata import version

import msgspec
from litestar import Litestar, Router
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import License, Server, Tag
from litestar.routes import HTTPRoute

from harmonies_service.feature import Feature, controllers
from harmonies_service.http.openapi import errors, headers, webhooks
from harmonies_service.http.openapi.operations import amend
from harmonies_service.http.openapi.schemas import Json, Schemas
from harmonies_service.http.problems import Problem
from harmonies_service.http.request import ApiRequest
from harmonies_service.settings import Settings

_INTRODUCTION = """\
An unofficial server for the board game Harmonies.

**To play**, call `create_game` and keep the seat's token. Call `get_game` with \
`until=my_turn&wait=60&legal_moves=true`, send one of the `legal_moves` to `make_moves`, and \
repeat until the game is `finished`.

**Tokens** travel as `Authorization: Bearer`. Without one the caller is a spectator.

**Errors** are problem details (RFC 9457) with a stable `code`. A refused request changes nothing. \
A path that is not listed here gets 404 `not_found`, and a method 405 `method_not_allowed`.

**Retries** are safe: every POST that changes something takes an `Idempotency-Key`.

**Later releases** add routes, fields and values of the enums marked `x-grows`, and take nothing \
away. Ignore what you don't know.

**Limits.** One address may hold {s.max_waits_per_address} streams and waits open. {rates}"""
_RATES = """\
In a minute it may make {s.rate_requests} requests, {s.rate_games} games ({s.rate_bot_games} of \
bots alone) and {s.rate_players} players, and ask for {s.rate_hints} hints \
({s.rate_seat_hints} for one seat)."""


def describe(features: Sequence[Feature], settings: Settings) -> Json:
    """The document of these features on a server with these settings, whose limits it shows."""
    rates = _RATES.format(s=settings) if settings.rate_limit == "on" else "Rates are not limited."
    config = OpenAPIConfig(
        title="Harmonies",
        version=version("harmonies"),
        description=_INTRODUCTION.format(s=settings, rates=rates),
        license=License("MIT", identifier="MIT"),
        servers=[Server(settings.root() or "/")],
        tags=[Tag(*tag) for feature in features for tag in feature.tags.items()],
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, *_: handler.handler_name,
    )
    # An app of its own, since one with this config would also serve the document as it comes.
    routes = Router("/", route_handlers=controllers(features), request_class=ApiRequest)
    app = Litestar([routes], openapi_config=config, logging_config=None)
    document: Json = app.openapi_schema.to_schema()
    handlers = {
        handler.handler_name: handler
        for route in app.routes
        if isinstance(route, HTTPRoute)
        for handler in route.route_handlers
    }
    schemas = Schemas(settings, features)
    schemas.of(Problem)
    paths = {
        op["operationId"]: path for path, ops in document["paths"].items() for op in ops.values()
    }
    for methods in document["paths"].values():
        for operation in methods.values():
            handler = handlers[operation["operationId"]]
            amend(operation, handler, schemas, settings)
            if "posts" in handler.opt:
                for name, body in handler.opt["posts"].items():
                    entry = webhooks.post_of(name, schemas.of(body))
                    document.setdefault("webhooks", {})[name] = entry
            if "links" in handler.opt:
                links = handler.opt["links"](paths)
                answer = operation["responses"][str(handler.status_code)]
                answer["links"] = {
                    name: {"operationId": name} | link for name, link in links.items()
                }
    samples = {
        kind.__name__: {"value": msgspec.json.decode(msgspec.json.encode(make(settings)))}
        for kind, make in sorted(schemas.examples.items(), key=lambda item: item[0].__name__)
    }
    document["components"] = {
        "schemas": dict(sorted(schemas.components.items())),
        "parameters": headers.REQUEST,
        "headers": headers.RESPONSE,
        "responses": errors.shared_responses(settings),
        "examples": samples | errors.examples(settings),
        "securitySchemes": headers.SECURITY_SCHEMES,
    }
    return {"openapi": document.pop("openapi")} | document
