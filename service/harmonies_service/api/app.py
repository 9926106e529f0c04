"""The ASGI application."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from litestar import HttpMethod, Litestar, Request, Response, route
from litestar.exceptions import (
    ClientException,
    HTTPException,
    MethodNotAllowedException,
    NotFoundException,
)
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send
from litestar.utils import normalize_path

from harmonies_service.api.edge import Edge
from harmonies_service.api.operation import Service
from harmonies_service.api.pages import pages
from harmonies_service.api.problems import problem_reply
from harmonies_service.api.replies import Document, Reply
from harmonies_service.api.routes import OPERATIONS
from harmonies_service.games.context import Context
from harmonies_service.games.refusal import Refusal
from harmonies_service.settings import Settings
from harmonies_service.store.database import Database

# The route's name in logs and metrics, and what answers it.
_Endpoint = tuple[str, Callable[[Scope, Receive], Awaitable[ASGIApp]]]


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

    paths: dict[str, dict[str, _Endpoint]] = {
        path: {"GET": ("page", partial(_page, content))}
        for path, content in pages(settings).items()
    }
    for op in OPERATIONS:
        paths.setdefault(op.path, {})[op.method] = (op.id, partial(op.serve, service))
    for path, methods in paths.items():
        if not path.startswith("/v1/"):
            methods["HEAD"] = methods["GET"]  # For uptime monitors. Uvicorn leaves out the body.
    app = Litestar(
        [_route(path, methods) for path, methods in paths.items()],
        exception_handlers={Exception: _framework_problem},
        lifespan=[background_tasks],
        logging_config=None,
        openapi_config=None,
        debug=False,
    )
    return Edge(_with_short_cut(app), service)


def _route(path: str, methods: Mapping[str, _Endpoint]) -> HTTPRouteHandler:
    """One handler for all methods: Litestar's own OPTIONS and 405 do not list them all."""
    allowed = ", ".join([*sorted(methods), "OPTIONS"])

    async def answer(scope: Any, receive: Receive) -> ASGIApp:
        if scope["method"] not in methods:
            return _other_method(scope["method"], allowed)
        scope["state"]["route"], endpoint = methods[scope["method"]]
        try:
            return await endpoint(scope, receive)
        except Exception as error:
            return problem_reply(error)

    options = {"allowed": allowed, "answer": answer}

    @route(path.replace("}", ":str}"), http_method=list(HttpMethod), opt=options)
    async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
        return await answer(request.scope, request.receive)

    return handle


def _with_short_cut(app: Litestar) -> ASGIApp:
    """Go from Litestar's router straight to the route.

    Operations decode and encode for themselves, so the request object, argument parsing and
    response that Litestar builds in between would be a fifth of a read's time, spent for nothing.
    """
    find = app.asgi_router.handle_routing

    async def dispatch(scope: Any, receive: Receive, send: Send) -> None:
        try:
            _, handler, _, scope["path_params"], _ = find(scope["path"], scope["method"])
        except (KeyError, HTTPException):  # The lifespan, an untidy path, or no route.
            await app(scope, receive, send)
            return
        reply = await handler.opt["answer"](scope, receive)
        await reply(scope, receive, send)

    return dispatch


def _other_method(method: str, allowed: str) -> Reply:
    if method == "OPTIONS":
        reply = Reply(b"", status=204)
    else:
        reply = problem_reply(Refusal("method_not_allowed", f"This route takes {allowed}."))
    reply.headers.append((b"allow", allowed.encode()))
    return reply


async def _page(content: Callable[[], Document], scope: Scope, receive: Receive) -> Reply:
    return content().reply(scope["state"]["headers"].get(b"if-none-match"))


def _framework_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    if isinstance(error, MethodNotAllowedException):  # A method that Litestar does not know.
        path = normalize_path(request.scope["path"])
        handler = request.app.asgi_router.handle_routing(path, "GET")[1]
        reply = _other_method(request.scope["method"], handler.opt["allowed"])
    elif isinstance(error, NotFoundException):
        reply = problem_reply(Refusal("not_found", "No such route. /docs lists them all."))
    elif isinstance(error, ClientException):
        reply = problem_reply(Refusal("malformed_request", error.detail))
    else:
        reply = problem_reply(error)
    headers = {name.decode(): value.decode() for name, value in reply.headers}
    return Response(reply.body, status_code=reply.status, headers=headers)
