"""One resumable request for all of a player's games."""

from concurrent.futures import ThreadPoolExecutor

from harmonies_service.features.games.model.timers import warning
from harmonies_service.features.games.play import jobs
from harmonies_service.features.games.storage import store
from harmonies_service.features.notifications.store import FEED, StoredEvent, append, events_after
from harmonies_service.jobs import outbox
from harmonies_service.storage.transaction import Batch
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok, problem
from tests.support.players import Person


def test_each_player_is_told_what_concerns_them_once_and_in_order(api):
    ada, bo = Person(api), Person(api, "Bo")
    table = ada.play(bo)
    ok(table.move(0, {"type": "take_tokens", "space": 0}))
    ok(table.post("/undo", seat=0))
    table.play_turn(0)
    table.play_turn(1)
    ok(table.post("/resign", seat=1))
    assert ada.told(4) == [
        (kind, table.id) for kind in ("game_started", "your_turn", "your_turn", "game_finished")
    ]
    assert ada.history(1)
    again = ok(table.post("/rematch", seat=0))["game"]["id"]
    assert bo.told(7) == [
        *(
            (kind, table.id)
            for kind in ("challenged", "game_started", "your_turn", "game_finished")
        ),
        *((kind, again) for kind in ("rematch_offered", "game_started", "your_turn")),
    ]


def test_a_held_request_resumes_from_its_cursor(api, replica):
    ada = Person(api)
    empty = ok(ada.get("/events", wait=0.05))
    assert empty["events"] == []
    with ThreadPoolExecutor() as pool:
        held = pool.submit(
            replica.get, "/v1/me/events", ada.token, after=empty["cursor"], wait=60, limit=1
        )
        table = api.create(PLAYER, EASY, token=ada.token, turn_seconds=1, on_timeout="resign")
        page = ok(held.result())
    seen = page["events"]
    while seen[-1]["type"] != "game_finished":
        page = ok(ada.get("/events", after=page["cursor"], wait=60))
        seen += page["events"]
    assert [event["type"] for event in seen] == [
        "game_started",
        "your_turn",
        "timed_out",
        "game_finished",
    ]
    assert seen == ok(ada.get("/events"))["events"] and seen[-1]["at"] == table.view()["updated_at"]
    assert ok(ada.get("/events", after=page["cursor"])) == {"events": [], "cursor": page["cursor"]}
    problem(ada.get("/events", after="yesterday"), 422, "invalid_request")


def test_a_long_clock_warns_once_and_an_entry_that_comes_again_is_not_told_again(working, redis):
    worker, run = working
    with processes.server(redis_url=redis.url, workers=0) as server:
        ada = Person(Api(server.url))
        short, long = (
            ada.api.create(PLAYER, token=ada.token, turn_seconds=s) for s in (3599, 3600)
        )
        assert warning(run(store.read(worker.db, short.id))) is None
        job, at = warning(game := run(store.read(worker.db, long.id)))
        assert game.deadline - at == 900_000
        assert any(
            b"warn_of_deadline" in job
            for job in redis.client.zrangebyscore(f"harmonies:{{{long.id[0]}}}:jobs:urgent", at, at)
        )
        for _ in range(2):
            run(jobs.warn_of_deadline(worker, job))
        entries = redis.client.lrange(outbox.ENTRIES(long.id), 0, -1)
        for _ in range(2):  # As if the worker had died before it removed them.
            run(outbox.deliver(worker, outbox.Deliver(long.id, 0)))
            assert redis.client.rpush(outbox.ENTRIES(long.id), *entries) == len(entries)
        assert [kind for kind, _ in ada.told(3)] == ["game_started", "your_turn", "deadline_near"]
        assert ada.api.delete(long.path, ada.token).status_code == 204
        assert not any(
            b"warn_of" in job
            for key in redis.client.keys("*:jobs:*")
            for job in redis.client.zrange(key, 0, -1)
        )


def test_a_feed_keeps_a_thousand_events_for_a_week(inside, redis):
    context, run = inside
    key, batch, now = bytes(12), Batch("0"), context.clock.now()
    for n in range(1003):
        append(batch, key, StoredEvent(n, "your_turn", "0" * 24), now)
    run(batch.commit(context.db))
    kept = run(events_after(context.db, key, "0-0", 2000, now))
    assert [event.at for event in kept.values()] == list(range(3, 1003))
    assert run(events_after(context.db, key, "0-0", 2000, now + 7 * 86_400_000 + 60_000)) == {}
    assert 6 * 86_400 < redis.client.ttl(FEED(key.hex())) <= 7 * 86_400
