"""What Litestar leaves to us of HTTP: If-None-Match, OPTIONS, and the settings of CORS."""

from collections.abc import Awaitable
from typing import Any

from litestar.config.cors import CORSConfig
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.types import ASGIApp, Message, Receive, Send

from harmonies_service.http.problems import allow_header
from harmonies_service.settings import Settings, split_list


def conditional_get(app: ASGIApp) -> ASGIApp:
    """Turns an answer whose ETag the client already has into a 304. Litestar leaves that to us."""

    def handle(scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["method"] != "GET" or not (
            known := Headers.from_scope(scope).getall("if-none-match", None)
        ):
            return app(scope, receive, send)
        unchanged = False

        async def send_if_changed(message: Message) -> None:
            nonlocal unchanged
            if message["type"] == "http.response.start" and message["status"] == 200:
                etag = dict(message["headers"]).get(b"etag", b"").decode()
                if unchanged := bool(etag) and not {etag, "*"}.isdisjoint(entity_tags(known)):
                    kept = [h for h in message["headers"] if not h[0].startswith(b"content-")]
                    message = {"type": "http.response.start", "status": 304, "headers": kept}
            elif unchanged and message["type"] == "http.response.body":
                message["body"] = b""
            await send(message)

        return app(scope, receive, send_if_changed)

    return handle


def complete_allow(app: ASGIApp) -> ASGIApp:
    """Litestar's answer to OPTIONS lists only the methods of a path's first controller."""

    def handle(scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        async def send_all_methods(message: Message) -> None:
            if (
                message["type"] == "http.response.start"
                and message["status"] == 204
                and ("route_handler" in scope)
            ):
                path = scope["path_template"]
                route = next(route for route in scope["app"].routes if route.path_format == path)
                MutableScopeHeaders(message)["allow"] = allow_header(route.methods)
            await send(message)

        return app(scope, receive, send_all_methods)

    return handle


def entity_tags(lines: Any) -> list[str]:
    """Those on all lines of a header. Proxies that compress make a tag weak, so `W/` is dropped."""
    return [tag.removeprefix("W/") for line in lines for tag in split_list(line)]


def cors(settings: Settings) -> CORSConfig:
    # Tokens travel in a header, never in a cookie, so `*` lends a page no authority.
    return CORSConfig(
        allow_origins=[origin.rstrip("/") for origin in split_list(settings.cors_origins)],
        allow_headers=[
            *("Authorization", "Cache-Control", "Content-Type", "Idempotency-Key"),
            *("If-Match", "If-None-Match", "Last-Event-ID", "X-API-Key", "X-Request-Id"),
        ],
        expose_headers=["ETag", "Location", "Retry-After", "Idempotency-Replayed", "X-Request-Id"],
        max_age=7200,
    )
