"""`harmonies worker`, and the compiling that it would otherwise do on its first start."""

import gc
import os
import signal
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from harmonies_service.cli.children import Child, stop_all
from harmonies_service.cli.startup import check_stores, load_settings, option, say, scratch_folder

# What players notice without a worker, or without one of its processes.
LOSSES = {
    **dict.fromkeys(("worker", "dispatcher"), "no bot moves, no clock fires and no game is scored"),
    "bot": "no bot moves, and no hint or review comes",
    "quick": "no clock fires, no game is scored and no feed gets news",
    "network": "no webhook is called",
}
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}
_STOP_SECONDS, _WATCH_SECONDS = 120, 0.05


@click.command()
@option("--redis-url", required=True, help="The Redis that holds the games.")
@option("--queue-url", help="A Redis for RQ alone. Needed beside a Redis Cluster.")
@option(
    "--metrics-port",
    type=click.IntRange(1, 65535),
    help="Serve /metrics here, from the moment the bot is ready.",
)
@option("--metrics-host", default="127.0.0.1", help="The address for --metrics-port.")
@click.option("--supervised", type=Path, hidden=True, help="A file to remove if a process dies.")
def worker(
    redis_url: str,
    queue_url: str | None,
    metrics_port: int | None,
    metrics_host: str,
    supervised: Path | None,
) -> None:
    """Run one worker: bot turns, hints, clocks, final scoring and expiry."""
    settings = load_settings(redis_url, queue_url)

    def serve_metrics() -> None:
        from prometheus_client import PLATFORM_COLLECTOR, PROCESS_COLLECTOR, start_http_server

        from harmonies_service.metrics import registry

        if not metrics_port:
            return
        shown = registry()
        shown.register(PROCESS_COLLECTOR)
        shown.register(PLATFORM_COLLECTOR)
        try:
            start_http_server(metrics_port, metrics_host, shown)
        except OSError as error:
            say(f"Error: Cannot serve metrics on {metrics_host}, port {metrics_port}: {error}")
            sys.exit(os.EX_CONFIG)

    with ExitStack() as stack:
        if metrics_port:  # Prometheus's client reads this as it is imported.
            folder = stack.enter_context(scratch_folder("harmonies-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        if not supervised:
            check_stores(settings)
        # Blocked, not handled: a fork would inherit the handler, and could miss its signal.
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        from harmonies_workers.worker import processes

        # This process has no thread and no connection, so it is safe to fork at any time.
        parts = processes(settings, serve_metrics)
        gc.freeze()  # Collections would copy the pages that the forks share.
        start = partial(Child, on_exit=lambda _: supervised.unlink(True) if supervised else None)
        children = [start(f"worker's {n} process", run, LOSSES[n]) for n, run in parts.items()]
        stack.callback(stop_all, children, _STOP_SECONDS)
        while not signal.sigpending() & _STOP_SIGNALS:
            for child in children:
                if child.process.poll() == os.EX_CONFIG:
                    sys.exit(1)
                child.keep_alive()
            time.sleep(_WATCH_SECONDS)


@click.command()
def warm_up() -> None:
    """Compile the bot now, so that workers start at once."""
    import harmonies_bot

    say("Compiling the bot. This happens once for each installation.")
    harmonies_bot.warm_up()
