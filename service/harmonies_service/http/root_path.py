"""Serving under a prefix, whether or not the proxy in front takes it off."""

from typing import Any

from litestar.datastructures import MutableScopeHeaders
from litestar.response.redirect import ASGIRedirectResponse
from litestar.types import ASGIApp, Message, Receive, Send


def under(root: str, app: ASGIApp) -> ASGIApp:
    """Not ASGI's `root_path`, which Litestar cuts from wherever in a path it finds it."""

    async def handle(scope: Any, receive: Receive, send: Send) -> None:
        async def send_with_root(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders(message)
                if headers.get("location", "").startswith("/"):
                    headers["location"] = root + headers["location"]
            await send(message)

        if scope["path"] == root:  # The page's links are relative, so it needs the slash.
            await ASGIRedirectResponse(f"{root}/", status_code=308)(scope, receive, send)
            return
        if scope["path"].startswith(f"{root}/"):
            scope["path"] = scope["path"].removeprefix(root)
        await app(scope, receive, send_with_root)

    return handle if root else app
