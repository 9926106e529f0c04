"""The ASGI application."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Request, Response
from litestar.exceptions import MethodNotAllowedException, NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Method

from harmonies_service.api.edge import Edge
from harmonies_service.api.operation import Operation, Service
from harmonies_service.api.pages import pages
from harmonies_service.api.problems import problem_reply
from harmonies_service.api.replies import Document, Reply
from harmonies_service.api.routes import OPERATIONS
from harmonies_service.games.context import Context
from harmonies_service.games.refusal import Refusal
from harmonies_service.settings import Settings
from harmonies_service.store.database import Database

_AnyRequest = Request[Any, Any, Any]


def create_app(settings: Settings) -> Edge:
    service = Service(Context(Database(settings.redis_url), settings))

    @asynccontextmanager
    async def background_tasks(_: Litestar) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(part.run()) for part in (service.waits.wakeups, service.rates)]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await service.context.db.close()

    app = Litestar(
        [
            *(_operation_handler(operation, service) for operation in OPERATIONS),
            *map(_options_handler, {operation.path for operation in OPERATIONS}),
            *(_page_handler(path, content) for path, content in pages(settings).items()),
        ],
        exception_handlers={Exception: _framework_problem},
        lifespan=[background_tasks],
        logging_config=None,
        openapi_config=None,
        debug=False,
    )
    return Edge(app, service)


def _operation_handler(operation: Operation, service: Service) -> HTTPRouteHandler:
    async def handle(request: _AnyRequest) -> ASGIApp:
        request.scope["state"]["route"] = operation.id
        try:
            return await operation.serve(service, request.scope, request.receive)
        except Exception as error:
            return problem_reply(error)

    return _route(operation.path, operation.method)(handle)


def _options_handler(path: str) -> HTTPRouteHandler:
    """Litestar's own would know of only one of the path's methods."""
    allow = (b"allow", _allowed_methods(path).encode())

    async def handle() -> ASGIApp:
        return Reply(b"", headers=[allow], status=204)

    return _route(path, "OPTIONS")(handle)


def _route(path: str, method: Method) -> HTTPRouteHandler:
    return HTTPRouteHandler(path.replace("}", ":str}"), http_method=method, status_code=200)


def _page_handler(path: str, content: Callable[[], Document]) -> HTTPRouteHandler:
    async def handle(request: _AnyRequest) -> ASGIApp:
        state = request.scope["state"]
        state["route"] = "page"
        return content().reply(state["headers"].get(b"if-none-match"))

    return _route(path, "GET")(handle)


def _framework_problem(request: _AnyRequest, error: Exception) -> Response[bytes]:
    extra = {}
    if isinstance(error, NotFoundException):
        error = Refusal("not_found", "No such route. /docs lists them all.")
    elif isinstance(error, MethodNotAllowedException):
        extra["allow"] = _allowed_methods(request.scope["path"])
        error = Refusal("method_not_allowed", f"This route takes {extra['allow']}.")
    reply = problem_reply(error)
    headers = {name.decode(): value.decode() for name, value in reply.headers}
    return Response(reply.body, status_code=reply.status, headers=headers | extra)


def _allowed_methods(path: str) -> str:
    methods = [
        operation.method
        for operation in OPERATIONS
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", operation.path), path)
    ]
    return ", ".join([*sorted(methods or ["GET"]), "OPTIONS"])
