"""When posts are made and tried again, how many at once, and what a failure is called."""

import asyncio
import ssl
import subprocess
import threading
from email.utils import formatdate

import pytest
from msgspec.structs import replace

from harmonies_service.features.notifications import pacing, posting, store
from harmonies_service.settings import Settings
from harmonies_service.storage import keys
from harmonies_service.tls import system_trust
from tests.support import processes
from tests.support.receiver import Receiver
from tests.support.tools import tool


class Hook:
    """A stored webhook, and a worker that may post to it."""

    def __init__(self, working, origin, path="/"):
        self.context = replace(working[0], settings=Settings(webhook_origins=origin))
        self.id, self.run = keys.new_id("0"), working[1]
        hook = store.StoredWebhook(self.id, b"\0", "", b"", origin + path, "whsec_YWJj", None, 0)
        self.run(
            self.context.db.call("SET", store.WEBHOOK(self.id), store.WEBHOOK_FORMAT.pack(hook))
        )

    async def post(self, count=1):
        """For each post, the time of its next try."""
        now = self.context.clock.now()
        job = posting.Post(self.id, "msg_1", "your_turn", "0" * 24, now, now)
        posts = [posting.post_to_webhook(self.context, job) for _ in range(count)]
        return await asyncio.gather(*posts)

    def last(self):
        return self.run(store.read_with_pause(self.context.db, self.id))[0].last


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


async def until(probe):
    await asyncio.to_thread(processes.eventually, probe)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_pauses_the_whole_webhook(working, receiver, as_date):
    hook, clock = Hook(working, receiver.origin), working[0].clock
    end = clock.now() // 1000 + 1200
    receiver.answers["/"] = lambda: 429
    receiver.headers["/"] = {"retry-after": formatdate(end, usegmt=True) if as_date else "1200"}
    times = hook.run(hook.post()) + hook.run(hook.post(20))
    assert all(end <= again / 1000 < end + 120 for again in times) and len(set(times)) > 10
    assert len(receiver.posts["/"]) == 1
    del receiver.answers["/"]
    clock.set(max(times))
    assert hook.run(hook.post()) == [None]


@pytest.mark.parametrize(
    ("header", "hours"), [("soon", 0), ("-5", 0), ("1e9", 0), ("", 0), ("9" * 30, 24)]
)
def test_an_odd_retry_after_does_no_harm(working, receiver, header, hours):
    hook = Hook(working, receiver.origin)
    receiver.answers["/"], receiver.headers["/"] = lambda: 503, {"retry-after": header}
    (again,) = hook.run(hook.post())
    assert round((again - hook.last().at) / 3_600_000) == hours and hook.last().status == 503


def test_posts_that_fail_together_are_retried_apart(working, receiver):
    hook = Hook(working, receiver.origin)
    receiver.answers["/"] = lambda: 500
    now = hook.context.clock.now()
    job = posting.Post(hook.id, "msg_1", "your_turn", "0" * 24, now, now - 7_200_000)
    times = [hook.run(posting.post_to_webhook(hook.context, job)) for _ in range(20)]
    assert max(times) - min(times) > 300_000


def test_a_healthy_receiver_gets_a_crowd_of_posts_at_the_first_try_and_many_at_once(
    working, receiver
):
    hook, release = Hook(working, receiver.origin), threading.Event()
    prompt = threading.Semaphore(200)
    receiver.answers["/"] = lambda: (prompt.acquire(False) or release.wait(60)) and 204

    async def scene():
        posts = asyncio.create_task(hook.post(300))
        await until(lambda: len(receiver.posts["/"]) >= 200 + 2 * pacing.NARROWEST)
        await asyncio.sleep(0.5)
        assert len(receiver.posts["/"]) <= 200 + pacing.WIDEST
        release.set()
        return await posts

    assert hook.run(scene()) == [None] * 300 and len(receiver.posts["/"]) == 300


@pytest.mark.parametrize(("count", "sockets"), [(1, pacing.NARROWEST), (40, pacing.MOST_AN_ORIGIN)])
def test_a_receiver_that_hangs_ties_up_only_so_many_sockets(working, receiver, count, sockets):
    hooks, release = [Hook(working, receiver.origin) for _ in range(count)], threading.Event()
    receiver.answers["/"] = lambda: release.wait(60) and 204

    async def scene(other):
        posts = asyncio.gather(*(hook.post(10) for hook in hooks))
        await until(lambda: len(receiver.posts["/"]) >= sockets or posts.done())
        assert not posts.done(), posts.result()
        assert await other.post() == [None]
        # Those that still wait are not posted once their webhook has ended.
        await other.context.db.call("DEL", *(store.WEBHOOK(hook.id) for hook in hooks))
        release.set()
        await posts

    with Receiver() as elsewhere:
        working[1](scene(Hook(working, elsewhere.origin)))
    assert len(receiver.posts["/"]) == sockets


def test_whatever_stops_a_post_is_a_failed_attempt_with_its_cause(working, receiver):
    receiver.answers["/"], receiver.headers["/"] = lambda: 307, {"location": "http:a:b"}
    for origin, cause in [
        (receiver.origin.replace("127.0.0.1", "127.0.0.01"), "InvalidURL"),
        (receiver.origin.replace("http", "https"), "ConnectError: "),
        (receiver.origin, ""),
    ]:
        hook = Hook(working, origin)
        assert hook.run(hook.post()) != [None]
        assert not hook.last().ok and cause in (hook.last().error or "")
    receiver.__exit__()
    assert hook.run(hook.post()) != [None] and "Connection refused" in hook.last().error


def test_the_systems_authorities_are_trusted_and_a_fault_of_tls_is_named(
    working, tmp_path, monkeypatch, request
):
    new_key = "-newkey rsa:2048 -nodes -keyout"
    (tmp_path / "names").write_text("subjectAltName=IP:127.0.0.1")
    (tmp_path / "store").mkdir()
    for line in (
        f"req -x509 {new_key} ca.key -subj /CN=authority -out store/ca.pem",
        f"req {new_key} own.key -subj /CN=receiver -out own.csr",
        "x509 -req -in own.csr -CA store/ca.pem -CAkey ca.key -extfile names -out own.pem",
        "rehash store",
    ):
        subprocess.run([tool("openssl", "openssl"), *line.split()], cwd=tmp_path, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "own.pem", tmp_path / "own.key")
    request.addfinalizer(system_trust.cache_clear)

    def error(origin):
        system_trust.cache_clear()
        (hook := Hook(working, origin)).run(hook.post())
        return hook.last().error

    with Receiver(tls) as receiver:
        assert "unable to get local issuer certificate" in error(receiver.origin)
        monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "store"))
        assert error(receiver.origin) is None
        assert not system_trust().verify_flags & ssl.VERIFY_X509_STRICT  # The default from 3.13.
        assert "Hostname mismatch" in error(receiver.origin.replace("127.0.0.1", "localhost"))
        tls.verify_mode = ssl.CERT_REQUIRED  # With TLS 1.3, this fails only after the handshake.
        assert "The connection failed" in error(receiver.origin)
