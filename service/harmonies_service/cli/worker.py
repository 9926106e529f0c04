"""`harmonies worker`, and the compiling that it would otherwise do on its first start."""

import asyncio
import os

import click

from harmonies_service.cli.startup import check_stores, load_settings, option, say


@click.command()
@option("--redis-url", required=True, help="The Redis that holds the games.")
@option("--queue-url", help="A Redis for RQ alone. Needed beside a Redis Cluster.")
@option(
    "--metrics-port",
    type=click.IntRange(1, 65535),
    help="Serve /metrics here, from the moment the bot is ready.",
)
@option("--metrics-host", default="127.0.0.1", help="The address for --metrics-port.")
@click.option("--supervised", is_flag=True, hidden=True)
def worker(
    redis_url: str,
    queue_url: str | None,
    metrics_port: int | None,
    metrics_host: str,
    supervised: bool,
) -> None:
    """Run one worker: bot turns, hints, clocks, final scoring and expiry."""
    settings = load_settings(redis_url, queue_url)
    if not supervised:
        check_stores(settings)

    from prometheus_client import start_http_server

    from harmonies_workers.worker import work

    def serve_metrics() -> None:
        if not metrics_port:
            return
        try:
            start_http_server(metrics_port, metrics_host)
        except OSError as error:
            say(f"Error: Cannot serve metrics on {metrics_host}, port {metrics_port}: {error}")
            os._exit(1)

    async def run() -> None:
        stopped = await work(settings, serve_metrics)
        # The jobs are done. A tidy exit would wait on Redis, or on a thread that still compiles.
        os._exit(0 if stopped else 1)

    asyncio.run(run())


@click.command()
def warm_up() -> None:
    """Compile the bot now, so that workers start at once."""
    import harmonies_bot

    say("Compiling the bot. This happens once for each installation.")
    harmonies_bot.warm_up()
