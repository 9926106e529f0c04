"""The Litestar application: every feature's controllers, behind what all routes share."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from litestar import Controller, Litestar, Router
from litestar.datastructures import CacheControlHeader, State
from litestar.di import Provide
from litestar.types import ControllerRouterHandler, Guard

from harmonies_service import features
from harmonies_service.context import Context
from harmonies_service.http.access_log import AccessLog
from harmonies_service.http.call import ApiProcess, provide_call
from harmonies_service.http.middleware import (
    complete_allow,
    conditional_get,
    confirm_refusals,
    cors,
    rate_limit,
)
from harmonies_service.http.openapi.document import describe
from harmonies_service.http.openapi.schemas import Json
from harmonies_service.http.pages import pages
from harmonies_service.http.problems import answer_error
from harmonies_service.http.rate_limits import RateLimits
from harmonies_service.http.request import StrictRequest, check_query
from harmonies_service.http.request_log import edge
from harmonies_service.http.root_path import under
from harmonies_service.http.waiting import Waits
from harmonies_service.settings import Settings
from harmonies_service.storage.database import Database


def api(more: Sequence[ControllerRouterHandler] = ()) -> Router:
    """Each Controller that a feature's `routes` module holds."""
    controllers = [
        value
        for module in features.load("routes")
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Controller) and value is not Controller
    ]
    return Router(
        "/",
        route_handlers=[*controllers, *more],
        dependencies={"call": Provide(provide_call)},
        middleware=[confirm_refusals],
        request_class=StrictRequest,
        before_request=check_query,
        cache_control=CacheControlHeader(no_store=True),
    )


def document(settings: Settings) -> Json:
    return describe([api()], settings)


def create_app(settings: Settings, guards: Sequence[Guard] = ()) -> Litestar:
    """`guards` run before every route, pages and probes too."""
    db = Database(settings.redis_url, min_replicas=settings.min_replicas)
    context = Context(db=db, settings=settings)
    process = ApiProcess(context, RateLimits(context), Waits(context))
    access_log = AccessLog(logging=settings.access_log == "on")

    @asynccontextmanager
    async def background_tasks(_: Litestar) -> AsyncIterator[None]:
        await context.set_clock()
        parts = (process.waits.wakeups.run(), process.rates.run(), context.follow_redis())
        tasks = [asyncio.create_task(part) for part in parts]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await context.db.close()
        access_log.flush()

    app = Litestar(
        [api(), pages(settings, partial(document, settings))],
        state=State({"settings": settings, "process": process, "access_log": access_log}),
        guards=guards,
        middleware=[rate_limit, conditional_get, complete_allow],
        cors_config=cors(settings),
        request_max_body_size=settings.max_body_bytes,
        exception_handlers={Exception: answer_error},
        lifespan=[background_tasks],
        logging_config=None,
        openapi_config=None,
        debug=False,
    )
    app.asgi_handler = edge(under(settings.root(), app.asgi_handler), settings, access_log)
    return app
