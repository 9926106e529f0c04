"""What a match costs in a crowd, beside the same match made one by one."""

import resource
import selectors
import time
from typing import Any

from benchmarks import rig
from benchmarks.rig import report
from tests.support import crowd
from tests.support.api import ok
from tests.support.players import RATED

_FEW, _MANY = 300, 3_000


def run() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with rig.store() as redis, rig.product(redis.url) as product:
        tokens = [product.api.player() for _ in range(_MANY)]
        _hanging_up(product, tokens[:_FEW])
        for name, wish in (("a match", {}), ("a rated match", RATED)):
            alone_ms, commands, _ = _cost(redis, product, [[t] for t in tokens[:_FEW]], wish)
            report(f"{name}, alone", f"{commands:.0f} commands", "", "under 100", commands < 100)
            for count in (_FEW, _MANY):
                ms, commands, failed = _cost(redis, product, [tokens[:count]], wish)
                report(
                    f"{name}, {count:,} at once",
                    f"{ms:.1f} ms, {commands:.0f} commands",
                    f"alone {alone_ms:.1f} ms of CPU, ratio {ms / alone_ms:.2f}; {failed} failed",
                    "at most 1.5, and none",
                    ms <= 1.5 * alone_ms and not failed,
                )


def _cost(
    redis: Any, product: rig.Product, waves: list[list[str]], wish: dict[str, Any]
) -> tuple[float, float, int]:
    """The CPU time of API and Redis, and the commands, for each caller. Then how many failed."""

    def seconds() -> float:
        used = redis.client.info("cpu")
        return float(
            sum(product.process.cpu_times()[:2]) + used["used_cpu_sys"] + used["used_cpu_user"]
        )

    started, commands, statuses = seconds(), crowd.commands(redis), []
    for tokens in waves:
        with crowd.matching(product.url, tokens, **wish) as lines:
            statuses += [crowd.answer(line)[0] for line in lines]
    count = len(statuses)
    each = (seconds() - started) * 1e3 / count, (crowd.commands(redis) - commands) / count
    return *each, count - statuses.count(200)


def _hanging_up(product: rig.Product, tokens: list[str]) -> None:
    with (
        crowd.matching(product.url, tokens, side="B") as lines,
        selectors.DefaultSelector() as answers,
    ):
        for line in lines:
            answers.register(line, selectors.EVENT_READ)
        answers.select()
    time.sleep(3)
    seated = sum(bool(ok(product.api.get("/v1/me/games", token))["games"]) for token in tokens)
    what = f"{len(tokens)} hang up at the first answer"
    report(what, f"{seated} seated", "", "under a tenth", seated < len(tokens) / 10)
