"""One API process: Uvicorn on a socket that is already listening."""

import gc
import resource
import socket
from contextlib import suppress

import uvicorn
from litestar import Litestar

from harmonies_service.app import create_app
from harmonies_service.http.protocol import BoundedProtocol
from harmonies_service.settings import Settings

DRAIN_SECONDS = 10
# Above the 60 s after which most load balancers drop an idle connection, so that they close first.
_KEEP_ALIVE_SECONDS = 75


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Streams and waits would otherwise hold up the drain until it times out.
        if process := self.config.app.state.get("process"):  # type: ignore[union-attr]
            process.waits.wakeups.close()
        await super().shutdown(sockets)


def serve(settings: Settings, listener: socket.socket) -> None:
    serve_app(create_app(settings), listener)


def serve_app(app: Litestar, listener: socket.socket) -> None:
    _allow_many_connections()
    # Requests make no cycles worth hunting often, and what is loaded by now stays for good.
    gc.freeze()
    gc.set_threshold(20_000)
    config = uvicorn.Config(
        app,
        loop="uvloop",
        http=BoundedProtocol,
        ws="none",
        lifespan="on",
        interface="asgi3",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    _Server(config).run([listener])


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
