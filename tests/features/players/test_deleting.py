"""A deleted player leaves nothing behind, and their opponents lose nothing."""

import json

import pytest

from tests.contract.stored_samples import STORED, restore
from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, Table, new_key, ok, problem
from tests.support.players import Person
from tests.support.processes import eventually
from tests.support.receiver import Receiver
from tests.support.traces import traces

NAME = "Zebedee Quux"


@pytest.fixture
def site(redis):
    with (
        Receiver() as receiver,
        processes.server(redis_url=redis.url, webhook_origins=receiver.origin) as server,
    ):
        yield Api(server.url), receiver


def test_nothing_is_left_of_a_player_who_did_everything(site, redis):
    api, receiver = site
    made = ok(api.post("/v1/players", {"name": NAME}, key=new_key()), 201)
    zeb, bo, cy = Person(api, made=made), Person(api, "Bo"), Person(api, "Cy")
    tablet, recovery, _ = zeb.device(NAME), zeb.code("recovery"), zeb.code()
    receiver.answers["/dead"] = lambda: 500
    ok(
        zeb.post("/webhooks", {"url": f"{receiver.origin}/dead", "context": NAME}, key=new_key()),
        201,
    )
    won, lost = zeb.beat(bo, visibility="public"), bo.beat(zeb, visibility="private")
    assert api.delete(lost.path, lost.host).status_code == 204
    alone = api.create(PLAYER, EASY, token=zeb.token)
    ok(alone.post("/resign", seat=0))
    rematch = ok(won.post("/rematch", seat=1, key=new_key()))["game"]["id"]
    duel, trio = zeb.play(bo, turn_seconds=7200, hints=True), bo.play(zeb, cy)
    ok(duel.post("/hints", None, 0, key=new_key()), 202)
    waiting = api.create(PLAYER, OPEN, OPEN, token=bo.token, visibility="public")
    ok(api.post(f"{waiting.path}/join", None, tablet.token, new_key()))
    challenged, challenging = bo.challenge(zeb), zeb.challenge(cy)
    hosted = api.create(OPEN, OPEN, token=zeb.token)
    matched = ok(api.post("/v1/match", {"players": 4}, zeb.token, new_key()))["game"]["id"]
    for one, other in ((cy, zeb), (zeb, bo)):
        assert one.send("PUT", f"/blocks/{other.id}").status_code == 204
    zeb.history(3)
    kinds = {place.split(":")[2] for place in traces(redis, zeb.id, NAME) if place[0] == "h"}
    assert {"account", "archive", "game", "webhook", "history", "feed"} <= kinds

    assert zeb.send("DELETE").status_code == 204
    for answer in (zeb.get(), tablet.get(), api.post("/v1/tokens", {"code": recovery})):
        problem(answer, 401, "unauthenticated")
    problem(api.get(f"/v1/players/{zeb.id}"), 404, "not_found")
    eventually(lambda: not redis.client.keys(f"*{zeb.id}*"))
    eventually(lambda: not traces(redis, zeb.id, NAME))

    result = duel.await_status("finished", 1)
    assert result["result"]["winners"] == [1]
    assert [(s["name"], s["player_id"]) for s in result["seats"]] == [(None, None), ("Bo", bo.id)]
    assert (trio.view(0)["status"], trio.view(0)["seats"][1]["resigned"]) == ("playing", True)
    assert [seat["kind"] for seat in waiting.view()["seats"]] == ["player", "open", "open"]
    for game_id in (rematch, challenged.id, challenging.id):
        assert ok(api.get(f"/v1/games/{game_id}"))["status"] == "abandoned"
    problem(api.get(f"/v1/games/{matched}"), 404, "not_found")
    problem(api.delete(hosted.path, hosted.host), 401, "unauthenticated")
    problem(duel.post("/rematch", seat=1), 403, "forbidden")
    assert {game["id"] for game in bo.history(3)} == {won.id, lost.id, duel.id}
    record = ok(api.get(f"{lost.path}/record", bo.token))
    assert [seat["name"] for seat in record["seats"]] == ["Bo", None]
    assert ok(cy.get("/blocks")) == {"blocks": []}


def test_running_games_are_resigned_before_finished_ones_are_erased(site, redis):
    api, _ = site
    zeb, bo = Person(api, NAME), Person(api, "Bo")
    running = zeb.play(bo)
    finished = [api.create(PLAYER, EASY, token=zeb.token) for _ in range(200)]
    for table in finished:
        ok(table.post("/resign", seat=0))
    assert zeb.send("DELETE").status_code == 204
    eventually(lambda: not redis.client.keys(f"*{zeb.id}*"), 60)

    def first(kind, table):
        events = ok(table.get("/events"))["events"]
        return next(event["at"] for event in events if event["type"] == kind)

    assert first("resigned", running) <= min(first("seat_changed", table) for table in finished)


@pytest.mark.long
def test_a_deletion_that_a_backup_caught_half_way_is_finished(redis, tmp_path):
    with processes.redis_server() as old, processes.server(redis_url=old.url, workers=0) as server:
        zeb = Person(Api(server.url), NAME)
        zeb.play(Person(zeb.api))
        assert zeb.send("DELETE").status_code == 204
        assert harmonies("export", tmp_path / "all", redis_url=old.url).returncode == 0
    assert harmonies("import", tmp_path / "all", redis_url=redis.url).returncode == 0
    assert traces(redis, zeb.id, NAME)
    with processes.worker(redis_url=redis.url):
        eventually(lambda: not redis.client.keys(f"*{zeb.id}*"))
        eventually(lambda: not traces(redis, zeb.id, NAME))


def test_a_player_of_the_first_release_has_all_that_a_new_one_has(redis):
    facts = json.loads((STORED / "1.0.0/facts.json").read_text())
    restore(redis.client, STORED / "1.0.0/redis.jsonl")
    with processes.server(redis_url=redis.url) as server:
        api = Api(server.url)
        playing, finished = (
            Table(api, facts["games"][n]["created"]) for n in ("playing", "finished")
        )
        player_id = playing.view(1)["seats"][0]["player_id"]
        profile = eventually(
            lambda: (found := api.get(f"/v1/players/{player_id}")).is_success and found.json()
        )
        old = Person(api, made=profile | {"token": facts["player"]})
        assert (ok(old.get())["id"], old.name) == (player_id, "Ada")

        new = old.device()
        assert new.send("DELETE", f"/tokens/{old.token_id()}").status_code == 204
        problem(old.get(), 401, "unauthenticated")
        eventually(lambda: playing.get(seat=0).status_code == 404, 5)
        assert new.games(sort="updated") == new.games() == [playing.id, finished.id]
        assert Person(api, "Bo").challenge(new).id in new.games()
        ok(api.post(f"{playing.path}/resign", None, new.token))
        assert [seat["player_id"] for seat in new.history(1)[0]["seats"]] == [player_id, None]

        assert new.send("DELETE").status_code == 204
        eventually(lambda: not redis.client.keys(f"*{player_id}*"))
        eventually(lambda: not traces(redis, player_id, "\x04name\xa3Ada"))
        assert finished.view()["seats"][0]["name"] is None
