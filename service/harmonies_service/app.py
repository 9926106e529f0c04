"""The Litestar application: every feature's controllers, behind what all routes share."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from litestar import Litestar, Router
from litestar.datastructures import CacheControlHeader, State
from litestar.middleware import DefineMiddleware
from litestar.types import Guard

from harmonies_service.feature import controllers
from harmonies_service.features.games.outages import show_life
from harmonies_service.http.middleware import cors
from harmonies_service.http.openapi.document import describe
from harmonies_service.http.openapi.schemas import Json
from harmonies_service.http.pages import pages
from harmonies_service.http.problems import answer_error, confirm_refusal
from harmonies_service.http.rate_limits import RateLimits
from harmonies_service.http.request import ApiProcess, ApiRequest, admit, check_query
from harmonies_service.http.request_log import RequestLog, logged
from harmonies_service.http.root_path import under
from harmonies_service.http.waiting import Waits
from harmonies_service.installed import FEATURES, new_context
from harmonies_service.settings import Settings


def document(settings: Settings) -> Json:
    return describe(FEATURES, settings)


def create_app(settings: Settings, guards: Sequence[Guard] = ()) -> Litestar:
    """`guards` run before every route, pages and probes too."""
    context = new_context(settings)
    process = ApiProcess(context, RateLimits(context), Waits(context))
    request_log = RequestLog(logging=settings.access_log == "on")
    api = Router(
        "/",
        route_handlers=controllers(FEATURES),
        request_class=ApiRequest,
        before_request=check_query,
        cache_control=CacheControlHeader(no_store=True),
    )

    @asynccontextmanager
    async def background_tasks(_: Litestar) -> AsyncIterator[None]:
        await context.set_clock()
        parts = (process.waits.wakeups.run(), process.rates.run(), context.follow_redis())
        tasks = [asyncio.create_task(part) for part in parts]
        tasks.append(asyncio.create_task(show_life(context, process.waits.wakeups)))
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await context.db.aclose()
        request_log.flush()

    app = Litestar(
        [api, pages(settings, partial(document, settings))],
        state=State({"settings": settings, "process": process, "request_log": request_log}),
        guards=guards,
        middleware=[DefineMiddleware(admit, process=process)],
        cors_config=cors(settings),
        request_max_body_size=settings.max_body_bytes,
        exception_handlers={Exception: answer_error},
        after_exception=[confirm_refusal],
        lifespan=[background_tasks],
        logging_config=None,
        openapi_config=None,
        debug=False,
    )
    app.asgi_handler = logged(under(settings.root(), app.asgi_handler), settings, request_log)
    return app
