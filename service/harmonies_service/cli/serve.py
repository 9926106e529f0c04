"""`harmonies serve`: the API, workers and perhaps a Redis, as children of one process."""

import errno
import http.client
import os
import signal
import socket
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click
from prometheus_client.multiprocess import mark_process_dead

from harmonies_service.cli import private_redis
from harmonies_service.cli.children import Child, stop_all
from harmonies_service.cli.startup import check_stores, load_settings, option, say, scratch_folder
from harmonies_service.cli.worker import LOSSES
from harmonies_service.storage import disk

_HARMONIES = (sys.executable, "-P", "-m", "harmonies_service.cli")
_STOP_SECONDS = 15
_WATCH_SECONDS = 0.05


@click.command()
@option("--host", default="127.0.0.1", help="The address to listen on.")
@option("--port", default=8000, type=click.IntRange(0, 65535), help="0 picks a free port.")
@option("--redis-url", help="Without it, a private Redis is started.")
@option("--queue-url", help="A Redis for RQ alone. Needed beside a Redis Cluster.")
@private_redis.data_dir_option
@option("--processes", default=1, type=click.IntRange(1), help="API processes.")
@option(
    "--workers", default=1, type=click.IntRange(0), help="Workers, for bots, clocks and scoring."
)
def serve(
    host: str,
    port: int,
    redis_url: str | None,
    queue_url: str | None,
    data_dir: Path,
    processes: int,
    workers: int,
) -> None:
    """Run everything: the API, workers and, without a URL, a private Redis."""
    settings = load_settings(redis_url, queue_url)
    if settings.min_replicas and not settings.redis_url:
        raise click.ClickException(
            "HARMONIES_MIN_REPLICAS needs --redis-url, since the private Redis has no replica."
        )
    signals: list[int] = []
    for signum in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signum != signal.SIGHUP or signal.getsignal(signum) != signal.SIG_IGN:  # nohup
            signal.signal(signum, lambda received, _: signals.append(received))

    with ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        stores: list[private_redis.PrivateRedis] = []
        if not settings.redis_url:
            redis = stack.enter_context(private_redis.running(data_dir, lambda: bool(signals)))
            stores.append(redis)
            settings = load_settings(redis.url, queue_url)
            say(f"Games are kept in {data_dir}, by a private Redis at {redis.url}")
        check_stores(settings)

        metrics_dir = stack.enter_context(scratch_folder("harmonies-metrics-"))
        # URLs go by environment, since any user can read a command line.
        env = os.environ | {
            "HARMONIES_REDIS_URL": settings.redis_url,
            "HARMONIES_QUEUE_URL": settings.queue_url,
            "HARMONIES_METRICS_PORT": "",
            "PROMETHEUS_MULTIPROC_DIR": metrics_dir,
            disk.FOLDER_VARIABLE: str(stores[0].folder) if stores else "",
        }
        start = partial(Child, env=env, on_exit=partial(mark_process_dead, path=metrics_dir))
        children: list[Child] = []
        stack.callback(stop_all, children, _STOP_SECONDS)
        stack.callback(listener.close)  # First, so that new clients are refused, not left waiting.
        fd = listener.fileno()
        for _ in range(processes):
            children.append(start("API process", [*_HARMONIES, "api", str(fd)], pass_fds=[fd]))
        (whole := Path(metrics_dir, "no-worker-has-died")).touch()
        start = partial(start, loss=LOSSES["worker"], on_exit=lambda _: whole.unlink(True))
        for _ in range(workers):
            children.append(start("worker", [*_HARMONIES, "worker", "--supervised", str(whole)]))

        address, ready = _own_address(listener), False
        while not signals:
            for store in stores:
                store.keep_alive()
            for child in children:
                child.keep_alive()
            if not ready and (ready := _answers(*address)):
                _announce(*address, whole=whole.exists())
            time.sleep(_WATCH_SECONDS)


@click.command(hidden=True)
@click.argument("fd", type=int)
def api(fd: int) -> None:
    """One API process, on the socket that `serve` hands down."""
    from harmonies_service import server

    server.serve(load_settings(), socket.socket(fileno=fd))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} on {host} is already in use. Free it, or pass another --port."
            ) from None
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error}") from None


def _own_address(listener: socket.socket) -> tuple[str, int]:
    host, port, *_ = listener.getsockname()
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port


def _answers(host: str, port: int) -> bool:
    connection = http.client.HTTPConnection(host, port, timeout=1)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()


def _announce(host: str, port: int, *, whole: bool) -> None:
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    ready = f"is ready at {url} (API reference: {url}/docs)"
    doubt = f"Only the API {ready}: a worker has died, so bots, clocks and scores may wait"
    say(f"{f'Harmonies {ready}' if whole else doubt}. Ctrl-C stops it.", err=False)
