import asyncio
import gc
import signal

import msgspec
import pytest
from hypothesis import HealthCheck, settings

from harmonies_service.installed import new_context
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.settings import Settings
from harmonies_workers.bot import WorkerBot
from tests.support import issuer, moderator, processes
from tests.support.api import Api
from tests.support.receiver import Receiver

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A slow file that began last would leave the other core idle.
SLOW_FIRST = ("tests/contract/", "tests/faults/", "tests/web/", "tests/jobs/", "tests/bot/")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in SLOW_FIRST])


def pytest_runtest_setup():
    # On a busy machine, collecting the whole suite's objects outlasts the limit on a call to Redis.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def shared_redis():
    with processes.redis_server() as redis:
        yield redis


@pytest.fixture(scope="session")
def receiver():
    """The one place to which the shared servers post webhooks."""
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="session")
def provider():
    with issuer.provider() as provider:
        yield provider


@pytest.fixture(scope="session")
def shared_settings(shared_redis, receiver, provider):
    return {
        "redis_url": shared_redis.url,
        "rate_limit": "off",
        "claim_seconds": 0.001,
        "webhook_origins": receiver.origin,
        "oidc_issuers": provider.setting,
        "admin_keys": moderator.ADMIN_KEYS,
        "full_search": "on",  # So that a bot's moves do not depend on the machine's load.
    }


@pytest.fixture(scope="session")
def shared_server(shared_settings):
    """One API process and one worker, for every test that can share them."""
    with processes.server(**shared_settings) as server:
        server.await_output("worker ready")
        yield server


@pytest.fixture(scope="session")
def api(shared_server):
    return Api(shared_server.url)


@pytest.fixture(scope="session")
def replica(shared_settings, shared_server):
    """A second API process on the Redis of `api`."""
    with processes.server(**shared_settings, workers=0) as server:
        yield Api(server.url)


@pytest.fixture(scope="session")
def quiet_server():
    """A server as it comes but for having no workers, with a `redis` of its own."""
    with (
        processes.redis_server() as redis,
        processes.server(redis_url=redis.url, workers=0) as server,
    ):
        server.redis = redis
        yield server


@pytest.fixture
def quiet_api(quiet_server):
    """For a test that needs no job to run, or no other test's games."""
    quiet_server.redis.client.flushall()
    return Api(quiet_server.url)


@pytest.fixture
def redis():
    """An empty Redis for one test."""
    with processes.redis_server() as redis:
        yield redis


@pytest.fixture
def inside(redis):
    """To call use cases directly: a Context on `redis`, and a function that awaits."""
    with asyncio.Runner() as runner:
        context = new_context(Settings(redis_url=redis.url))
        yield context, runner.run
        runner.run(context.db.aclose())


@pytest.fixture
def working(inside):
    """As `inside`, for jobs and subscribers."""
    context, run = inside
    return JobContext(**msgspec.structs.asdict(context), bot=WorkerBot()), run
