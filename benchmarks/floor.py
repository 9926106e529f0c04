"""The floor: bare Litestar routes, on the product's own ASGI server and Redis client.

`python -m benchmarks.floor PORT` answers with the bytes stored under the path's key. Under
`/stock` the routes use redis-py as it comes, without our automatic pipelining.
"""

import socket
import sys

from litestar import Litestar, Request, Response, get, post
from litestar.params import FromPath
from redis.asyncio import Redis

from harmonies_service.server import serve_app
from harmonies_service.settings import Settings
from harmonies_service.storage.database import Database, Script

_SMALL = Script("return redis.call('INCR', KEYS[1])")


def create_app() -> Litestar:
    db = Database(Settings.from_environment().redis_url)
    stock = Redis.from_url(Settings.from_environment().redis_url)
    small = stock.register_script(_SMALL.source)

    @get("/{key:str}")
    async def read(key: FromPath[str]) -> Response[bytes]:
        return Response(await db.call("GET", key), media_type="application/json")

    @post("/{key:str}")
    async def write(key: FromPath[str], request: Request) -> Response[bytes]:
        await request.body()
        stored = await db.call("GET", key)
        await db.run(_SMALL, [f"{key}:count"])
        return Response(stored, media_type="application/json")

    @get("/stock/{key:str}")
    async def stock_read(key: FromPath[str]) -> Response[bytes]:
        return Response(await stock.get(key), media_type="application/json")

    @post("/stock/{key:str}")
    async def stock_write(key: FromPath[str], request: Request) -> Response[bytes]:
        await request.body()
        stored = await stock.get(key)
        await small([f"{key}:count"])
        return Response(stored, media_type="application/json")

    return Litestar(
        [read, write, stock_read, stock_write], openapi_config=None, logging_config=None
    )


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1])), backlog=2048)
    print("floor ready", flush=True)
    serve_app(create_app(), listener)
