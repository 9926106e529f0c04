"""Events posted to a receiver on loopback."""

import threading

import msgspec
import pytest
from standardwebhooks import Webhook

from harmonies_service.features.notifications import posting
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.settings import BadSetting, Settings
from harmonies_workers import bot
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok, problem
from tests.support.players import Person
from tests.support.processes import eventually
from tests.support.receiver import Receiver


@pytest.fixture(scope="module")
def site():
    with (
        Receiver() as receiver,
        processes.redis_server() as redis,
        processes.server(
            redis_url=redis.url, webhook_origins=f"{receiver.origin}/", max_webhooks=2
        ) as server,
    ):
        server.await_output("worker ready")
        yield Api(server.url), receiver


def hooked(site, path, who=None, **body):
    api, receiver = site
    who = who or Person(api)
    return who, ok(who.post("/webhooks", {"url": receiver.origin + path, **body}), 201)


def last_delivery(who):
    return eventually(lambda: ok(who.get("/webhooks"))["webhooks"][0]["last_delivery"])


def test_each_event_is_posted_and_signed(site):
    api, receiver = site
    ada, hook = hooked(site, "/signed?to=me", context="push token ✓")
    table = api.create(PLAYER, token=ada.token)
    posts = receiver.await_posts("/signed?to=me", 2)
    data = {"game_id": table.id, "player_id": ada.id, "context": "push token ✓"}
    data["competition_id"] = None
    messages = [Webhook(hook["secret"]).verify(post.body, post.headers) for post in posts]
    assert sorted(messages, key=lambda message: message["type"]) == [
        {"type": kind, "timestamp": table.view()["created_at"], "data": data}
        for kind in ("game_started", "your_turn")
    ]
    assert len({post.headers["webhook-id"] for post in posts}) == 2
    assert [last_delivery(ada)[name] for name in ("ok", "status")] == [True, 204]
    assert hook["secret"] not in ada.get("/webhooks").text


@pytest.mark.parametrize("status", [500, 307])
def test_a_failure_is_retried_with_the_same_id_and_no_redirect_is_followed(site, status):
    api, receiver = site
    path = f"/failing{status}"
    receiver.answers[path] = lambda: status
    bo, _ = hooked(site, path)
    Person(api).challenge(bo)
    assert [last_delivery(bo)[name] for name in ("ok", "status")] == [False, status]
    del receiver.answers[path]
    eventually(lambda: last_delivery(bo)["ok"])
    assert (
        len({(post.headers["webhook-id"], post.body) for post in receiver.await_posts(path, 2)})
        == 1
    )
    assert not receiver.posts["/redirected"]


def test_retries_back_off_for_a_day(inside, redis):
    context, run = inside
    with (
        Receiver() as receiver,
        processes.server(redis_url=redis.url, workers=0, webhook_origins=receiver.origin) as server,
    ):
        receiver.answers["/down"] = lambda: 503
        _, hook = hooked((Api(server.url), receiver), "/down")
        parts = msgspec.structs.asdict(context) | {
            "settings": Settings(webhook_origins=receiver.origin)
        }
        worker, start, waits = JobContext(**parts, bot=bot.WorkerBot()), context.clock.now(), []
        job = posting.Post(hook["id"], "msg_1", "your_turn", "0" * 24, start, start)
        while again := run(posting.post_to_webhook(worker, job)):
            now = context.clock.now()
            waits.append((again - now) / 1000)
            longest = min(max((now - start) / 2000, 3), 3600)
            assert longest * 2 / 3 - 1 <= waits[-1] <= longest
            context.clock.set(again)
    assert 86_000 < sum(waits) < 91_000
    assert len(receiver.posts["/down"]) == len(waits) + 1 < 60


@pytest.mark.long
def test_a_receiver_that_hangs_holds_up_nothing_else(site):
    api, receiver = site
    release = threading.Event()
    receiver.answers["/hangs"] = lambda: release.wait(60) and 204
    slow, _ = hooked(site, "/hangs")
    for _ in range(40):
        api.create(PLAYER, token=slow.token)
    receiver.await_posts("/hangs", 8)
    quick, _ = hooked(site, "/quick")
    table = api.create(EASY, PLAYER, token=quick.token, turn_seconds=1, on_timeout="resign")
    receiver.await_posts("/quick", 4)
    assert table.view()["status"] == "finished"
    assert "No answer" in last_delivery(slow)["error"]
    release.set()
    eventually(lambda: len({post.headers["webhook-id"] for post in receiver.posts["/hangs"]}) == 80)


def test_a_webhook_ends_on_request_with_its_token_and_on_a_410(site):
    api, receiver = site
    phone, first = hooked(site, "/first")
    tablet, _ = hooked(site, "/second", phone.device())
    problem(phone.post("/webhooks", {"url": receiver.origin}), 409, "limit_reached")
    problem(Person(api).send("DELETE", f"/webhooks/{first['id']}"), 404, "not_found")
    assert tablet.send("DELETE", f"/webhooks/{first['id']}").status_code == 204
    assert phone.send("DELETE", f"/tokens/{tablet.token_id()}").status_code == 204
    receiver.answers["/gone"] = lambda: 410
    hooked(site, "/gone", phone)
    Person(api).challenge(phone)
    eventually(lambda: ok(phone.get("/webhooks"))["webhooks"] == [])
    assert [len(receiver.posts[path]) for path in ("/first", "/second", "/gone")] == [0, 0, 1]


def test_only_the_operators_origins_are_taken(site, api):
    own, receiver = site
    with Receiver() as other:
        origin, port = receiver.origin, other.server_port
        for url in (
            other.origin,
            origin.replace("http", "https"),
            f"{origin}@127.0.0.1:{port}/",
            f"{origin}\\@127.0.0.1:{port}/",
            f"{origin}#@127.0.0.1:{port}",
            f"{origin}/\r\nHost: x",
            f"{origin}:1",
            "",
        ):
            refused = problem(Person(own).post("/webhooks", {"url": url}), 422, "invalid_request")
            assert "HARMONIES_WEBHOOK_ORIGINS" in refused["detail"]
    problem(Person(api).post("/webhooks", {"url": origin}), 422, "invalid_request")
    for value in ("relay.example", "https://relay.example/path", "*"):
        with pytest.raises(BadSetting, match="HARMONIES_WEBHOOK_ORIGINS"):
            Settings.from_environment({"HARMONIES_WEBHOOK_ORIGINS": value})
