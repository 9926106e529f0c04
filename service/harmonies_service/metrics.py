"""Prometheus metrics. Every label takes its values from a fixed set."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.multiprocess import MultiProcessCollector

REQUESTS = Counter("harmonies_requests", "Answered requests.", ["route", "status"])
REQUEST_SECONDS = Histogram(
    "harmonies_request_seconds",
    "Time until an answer begins. Requests that wait on purpose are left out.",
    ["route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
OPEN_WAITS = Gauge(
    "harmonies_open_waits", "Open streams and long polls.", ["kind"], multiprocess_mode="livesum"
)
CONFLICTS = Counter(
    "harmonies_commit_conflicts", "Commits that found the game changed, and were retried."
)
JOB_SECONDS = Histogram(
    "harmonies_job_seconds",
    "Run time of jobs.",
    ["lane"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)
JOB_FAILURES = Counter("harmonies_job_failures", "Jobs that failed, to be tried again.", ["lane"])
WEBHOOK_POSTS = Counter("harmonies_webhook_posts", "Attempts to post to a webhook.", ["outcome"])
BOT_HURRIED = Counter(
    "harmonies_bot_hurried", "Searches that began late, and so got the reduced budget.", ["level"]
)
BOT_FALLBACKS = Counter(
    "harmonies_bot_fallbacks", "Searches that failed, so that a simpler level moved.", ["level"]
)


def registry() -> CollectorRegistry:
    """This process's metrics or, under `harmonies serve`, those of all its children."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return REGISTRY
    merged = CollectorRegistry()
    MultiProcessCollector(merged)  # type: ignore[no-untyped-call]
    return merged
