"""Upgrades from each release, with its own server, workers and Python client.

`make test-upgrade` installs the releases from git, and runs this.
"""

import json
import signal
import sys
import time
from contextlib import contextmanager

import pytest
from standardwebhooks import Webhook

from harmonies_service.features.games.model.game import GAME_FORMAT
from harmonies_service.features.games.storage.store import LOG, STATE
from tests.contract.bad_network import bad_network
from tests.contract.commands import OPENAPI, run
from tests.contract.stored_samples import (
    NOBODY,
    describe,
    people,
    undelivered,
    with_workers,
    without_workers,
)
from tests.contract.test_stored_data import (
    check_due_work_is_done,
    check_hints,
    check_it_reads_the_same,
    check_people,
    check_play_goes_on,
    cut_to,
)
from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, new_key, ok, problem
from tests.support.histories import take
from tests.support.players import RATED, Person
from tests.support.processes import eventually
from tests.support.releases import LAST_RELEASE, RELEASES, released

OLD = released(LAST_RELEASE) / "bin/harmonies"
EACH_RELEASE = pytest.mark.parametrize("release", RELEASES)
EACH_WAY = pytest.mark.parametrize("way", ["in place", "export"])
EXPERT = {"kind": "bot", "level": "expert"}


@contextmanager
def serving(redis, program=processes.HARMONIES, workers=0, webhook_origins=NOBODY):
    settings = {"redis_url": redis.url, "rate_limit": "off", "workers": workers}
    with processes.server(program=program, webhook_origins=webhook_origins, **settings) as server:
        if workers:
            server.await_output("worker ready")
        yield Api(server.url)


def stored(redis, table):
    return redis.client.get(STATE(table.id)), redis.client.lrange(LOG(table.id), 0, -1)


def hand_over(redis, release, way, folder):
    """By `export`, only what the release's own export holds reaches the new one."""
    if way == "export":
        run(released(release) / "bin/harmonies", "export", folder / "all", "--redis-url", redis.url)
        redis.client.flushall()
        run(processes.HARMONIES, "import", folder / "all", "--redis-url", redis.url)


@EACH_WAY
@EACH_RELEASE
def test_all_that_the_release_left_opens_and_plays_on(redis, release, way, tmp_path):
    program, has_accounts = released(release) / "bin/harmonies", release != "1.0.0"
    assert run(program, "--version").split()[-1] == release
    with serving(redis, program) as old:
        player, key = old.player(), new_key()
        creation = ("/v1/games", {"seats": [PLAYER, PLAYER]}, None, key)
        created = ok(old.post(*creation), 201)
        with processes.worker(program, redis_url=redis.url) as worker:
            games, facts = with_workers(old, player)
            known = people(old) if has_accounts else None
            # Killed in the middle of a backlog, it leaves jobs begun, jobs in RQ and jobs due.
            backlog = [old.create(EXPERT, PLAYER) for _ in range(20)]
            eventually(lambda: redis.client.zcard("rq:wip:harmonies-replies"))
            eventually(lambda: redis.client.llen("rq:queue:harmonies-replies"))
            worker.stop(signal.SIGKILL)
        games |= without_workers(old)
        facts |= describe(games, player)
        news = undelivered(old) if has_accounts else None

    hand_over(redis, release, way, tmp_path)
    with serving(redis) as new:
        games = {name: table.via(new) for name, table in games.items()}
        check_it_reads_the_same(new, games, facts)
        assert ok(new.post(*creation), 201)["tokens"] == created["tokens"]
        with processes.worker(redis_url=redis.url):
            check_due_work_is_done(games)
            if way == "in place":  # An export leaves hints out.
                check_hints(games["playing"], facts)
            check_play_goes_on(new, games, facts)
            if has_accounts:
                check_people(new, known, news)
            for table in backlog:
                assert table.via(new).view(1, until="my_turn", wait=60)["turn"]["number"] == 2
            assert not redis.client.keys("*:due:*")
            ada = Person(new, made=ok(new.get("/v1/me", player)) | {"token": player})
            eventually(lambda: games["playing"].id in [game["id"] for game in ada.history(1)])
            assert ada.device().id == ada.id


def leaderboard(api):
    players = ok(api.get("/v1/leaderboard", kind="people"))["players"]
    return [[player["id"], player["rating"]] for player in players]


@EACH_WAY
def test_players_keep_their_ratings_and_places_as_they_play_on(redis, way, tmp_path):
    """Today's rules would list neither of two who met only each other, nor count a fixed deal."""
    with serving(redis, OLD, workers=1) as old:
        ada, bo = Person(old), Person(old, "Bo")
        for count in range(1, 11):
            ada.beat(bo, **RATED)
            bo.history(count)
        ada.beat(bo, seed=1)
        ada.history(11), bo.history(11)
        then, before = leaderboard(old), ok(ada.get())
    assert [player for player, _ in then] == [ada.id, bo.id]
    assert before["rating"]["value"] > 1700 and before["stats"]["games"] == 11

    hand_over(redis, LAST_RELEASE, way, tmp_path)
    with serving(redis, workers=1) as new:
        ada.api = bo.api = new
        assert cut_to(before, ok(ada.get())) == before
        assert cut_to(then, leaderboard(new)) == then
        ada.beat(bo, **RATED)
        ada.history(12), bo.history(12)
        after = ok(ada.get())
        assert [player for player, _ in leaderboard(new)] == [ada.id, bo.id]
        assert after["rating"]["value"] >= before["rating"]["value"]
        assert (after["rating"]["games"], after["stats"]["games"]) == (11, 12)


@EACH_WAY
def test_devices_feeds_webhooks_and_waiting_players_carry_on(redis, receiver, way, tmp_path):
    hooks = {"webhook_origins": receiver.origin}
    path = f"/{new_key()}"
    with serving(redis, OLD, **hooks) as old:
        ada, bo, cy = Person(old), Person(old, "Bo"), Person(old, "Cy")
        tablet, link = ada.device("Tablet"), ada.code()
        with processes.worker(OLD, redis_url=redis.url, **hooks):
            told = bo.challenge(ada)
            ada.told(1)
            eventually(lambda: not redis.client.keys("*:outbox:*"))
        feed = ok(ada.get("/events"))
        hook = ok(ada.post("/webhooks", {"url": receiver.origin + path, "context": "phone"}), 201)
        untold = cy.challenge(ada)
        waiting = ok(old.post("/v1/match", {"turn_seconds": 3600}, cy.token))["game"]["id"]

    hand_over(redis, LAST_RELEASE, way, tmp_path)
    with serving(redis, workers=1, **hooks) as new:
        tablet.api = new
        assert ok(new.post("/v1/tokens", {"code": link}), 201)["id"] == ada.id
        assert tablet.told(2) == [("challenged", told.id), ("challenged", untold.id)]
        assert cut_to(feed["events"], ok(tablet.get("/events"))["events"][:1]) == feed["events"]
        (since,) = ok(tablet.get("/events", after=feed["cursor"]))["events"]
        (post,) = receiver.await_posts(path, 1)
        data = Webhook(hook["secret"]).verify(post.body, post.headers)["data"]
        assert since["game_id"] == data["game_id"] == untold.id and data["context"] == "phone"
        assert ok(new.post(f"{told.path}/join", None, tablet.token))["game"]["status"] == "playing"
        matched = ok(new.post("/v1/match", {"turn_seconds": 3600}, bo.token))["game"]
        assert (matched["id"], matched["status"]) == (waiting, "playing")


@EACH_RELEASE
def test_an_upgrade_that_outlasts_a_clock_costs_nobody_the_game(redis, release):
    with serving(redis, released(release) / "bin/harmonies") as old:
        table = old.create(PLAYER, PLAYER, turn_seconds=4, on_timeout="resign")
    time.sleep(4)
    with processes.worker(redis_url=redis.url), serving(redis) as new:
        table = table.via(new)
        ok(table.move(0, take(0), expected_version=2))
        table.await_status("finished")
        follow = (
            "import sys, harmonies_client as h;"
            "table = h.Harmonies(sys.argv[1]).table(sys.argv[2]);"
            "print(*(event.type_ for event in table.events().events))"
        )
        told = run(released(release) / "bin/python", "-I", "-c", follow, new.url, table.id)
        assert told.split()[2:5] == ["clock_extended", "moved", "timed_out"]


def test_clocks_run_with_the_released_api_and_a_new_worker(redis):
    with serving(redis, OLD) as old, processes.worker(redis_url=redis.url):
        table = old.create(PLAYER, PLAYER, turn_seconds=1, on_timeout="resign")
        eventually(lambda: GAME_FORMAT.unpack(stored(redis, table)[0]).cut_short == "timeout")


def test_side_by_side_the_release_leaves_alone_what_it_cannot_read(redis):
    with serving(redis, OLD, workers=1) as old, serving(redis) as new:
        table, key = old.create(PLAYER, PLAYER, turn_seconds=2, on_timeout="resign"), new_key()
        first = ok(table.move(0, take(0), key=key))
        untouched = stored(redis, table)
        assert table.via(new).view(0)["version"] == first["version"]
        assert ok(table.via(new).move(0, take(0), key=key))["version"] == first["version"]
        assert stored(redis, table) == untouched  # So the release can go on with it.

        ok(table.via(new).post("/undo", seat=0))
        upgraded = stored(redis, table)
        for answer in (
            table.get("", 0),
            table.move(0, take(1)),
            table.post("/resign", seat=1),
            old.delete(table.path, table.host),
        ):
            assert "upgrade" in problem(answer, 500, "unreadable_data")["detail"]
        # The old worker has met a later deadline by then, and so has had its chance at this one.
        old.create(PLAYER, PLAYER, turn_seconds=3, on_timeout="resign").await_status("finished")
        assert stored(redis, table) == upgraded

    with serving(redis, workers=1) as new:
        assert table.via(new).await_status("finished")["result"]["reason"] == "timeout"


def test_side_by_side_a_player_keeps_the_games_made_on_either(redis):
    with serving(redis, OLD) as old, serving(redis) as new:
        made = ok(old.post("/v1/players", {"name": "Ada"}), 201)
        ada, first = Person(new, made=made), old.create(PLAYER, PLAYER, token=made["token"])
        assert ok(ada.send("PATCH", body={"name": "Ada L"}))["id"] == ada.id
        second = new.create(PLAYER, PLAYER, token=ada.token)
        problem(old.post("/v1/games", {"seats": [PLAYER]}, ada.token), 500, "unreadable_data")
        ok(first.move(0, take(0)))
        assert set(ada.games()) == {first.id, second.id}
        assert ok(ada.get())["name"] == "Ada L"
        assert ok(new.post(f"{first.path}/undo", token=ada.token))["turn"]["hand"] == []


@contextmanager
def rolling_update(redis):
    """Both APIs and both workers. The old worker delays each job that it cannot run, for longer
    each time, so a test stops it before it waits for all work, as an update would.
    """
    with (
        serving(redis, OLD) as old,
        processes.worker(OLD, redis_url=redis.url) as old_worker,
        serving(redis, workers=1) as new,
    ):
        yield old, new, old_worker


def test_side_by_side_both_kinds_of_worker_lose_no_turn(redis):
    with rolling_update(redis) as (old, new, old_worker):
        tables = [api.create(EASY, PLAYER).via(new) for api in (old, new) for _ in range(8)]
        old_worker.await_output("upgrade")
        for table in tables:
            if table.view(1)["turn"]["number"] == 2:
                table.play_turn(1)
        old_worker.stop()
        for table in tables:
            if table.view(1, until="my_turn", wait=60)["turn"]["number"] == 2:
                table.play_turn(1)
        for table in tables:
            game = table.view(1, until="my_turn", wait=60)
            assert game["turn"]["number"] == 4
            assert ok(table.get("/frames", 1))["frames"][-1]["game"] == game


def test_seats_that_the_last_release_ranked_after_they_resigned_now_tie(redis, tmp_path):
    with serving(redis, OLD, workers=1) as old:
        ada, *others = [Person(old) for _ in range(4)]
        table = ada.play(*others, **RATED)
        for seat in [0, 1, 2, 3] * 4:
            table.play_turn(seat)
        for seat in (1, 2, 3):
            ok(table.post("/resign", seat=seat))
        ada.history(1)
        record = ok(table.get("/record", 0))
    (tmp_path / "record").write_text(json.dumps(record))
    assert harmonies("replay", tmp_path / "record", redis_url=redis.url).returncode == 0
    with serving(redis, workers=1) as ada.api:
        imported = ok(ada.api.post("/v1/games", record), 201)["game"]["id"]
        assert [seat["rank"] for seat in ada.history(1)[0]["seats"]] == [1, 2, 2, 2]
        for game_id in (table.id, imported):
            result = eventually(lambda g=game_id: ok(ada.api.get(f"/v1/games/{g}"))["result"])
            assert result["ranks"] == [1, 2, 2, 2]


def test_side_by_side_each_result_counts_once_whoever_writes_and_delivers_it(redis):
    with rolling_update(redis) as (old, new, old_worker):
        pairs = [(Person(old), Person(old, "Bo")) for _ in range(12)]
        tables = [ada.play(bo, **RATED) for ada, bo in pairs]
        for number, table in enumerate(tables):
            table.play_turn(0)
            table = table.via(new) if number % 2 else table
            table.play_turn(1)
            ok(table.post("/resign", seat=1))
        old_worker.await_output("upgrade")
        old_worker.stop()
        for table, pair in zip(tables, pairs, strict=True):
            for person in pair:
                person.api = new
                eventually(lambda p=person, t=table: ("game_finished", t.id) in p.told(1), 200)
                assert person.history(1)[0]["id"] == table.id
            told = [kind for kind, _ in pair[0].told(1)]
            assert told == ["game_started", "your_turn", "your_turn", "game_finished"]
        eventually(lambda: not redis.client.keys("*:outbox:*"), 200)
        for ada, _ in pairs:
            assert ok(ada.get())["stats"]["games"] == ada.rating()["games"] == 1
            assert ada.history(1)[0]["seats"][0]["rating_change"] > 0


@EACH_RELEASE
@pytest.mark.parametrize("mode", ["sync", "async"])
def test_the_released_client_plays_on_a_bad_network(api, mode, release):
    program = released(release) / "source/tests/contract/programs/player.py"
    with bad_network(api.url) as proxy:
        told = json.loads(run(released(release) / "bin/python", "-I", program, proxy.url, mode))
    log = ok(api.get(f"/v1/games/{told['id']}/events"))["events"]
    assert "finished" in [event["type"] for event in log]
    assert told["moves"] == [event["move"] for event in log if event["move"] and event["seat"] == 0]


@EACH_RELEASE
@pytest.mark.parametrize("package", ["harmonies_engine", "harmonies_bot", "harmonies_client"])
def test_every_released_name_is_still_there(package, release):
    listing = f"import {package} as p; print(*(n for n in dir(p) if n[0] != '_' and not isinstance(getattr(p, n), type(p))))"  # noqa: E501
    names = run(released(release) / "bin/python", "-I", "-c", listing).split()
    today = run(sys.executable, "-c", listing, cwd=OPENAPI / "python").split()
    assert names and set(names) <= set(today)
