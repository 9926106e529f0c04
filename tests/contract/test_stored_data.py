"""Every release must open what the earlier ones stored, and play on."""

import json

import pytest

from tests.contract.commands import run
from tests.contract.stored_samples import STORED, answers_to, restore
from tests.support import processes
from tests.support.api import Api, Table, ok
from tests.support.moderator import ADMIN_KEYS


def cut_to(known, value):
    """`value` without the fields that a later release has added."""
    if isinstance(known, dict) and isinstance(value, dict):
        return {name: cut_to(known[name], value[name]) for name in known if name in value}
    if isinstance(known, list) and isinstance(value, list) and len(known) == len(value):
        return [cut_to(*pair) for pair in zip(known, value, strict=True)]
    return value


def test_the_first_release_has_its_sample():
    facts = json.loads((STORED / "1.0.0/facts.json").read_text())
    statuses = {game["view"]["status"] for game in facts["games"].values()}
    assert statuses == {"waiting", "playing", "scoring", "finished", "abandoned"}


@pytest.mark.parametrize("form", ["redis.jsonl", "export.jsonl"])
@pytest.mark.parametrize("release", sorted(path.name for path in STORED.iterdir()))
def test_it_opens_as_it_was_and_plays_on(redis, release, form):
    facts = json.loads((STORED / release / "facts.json").read_text())
    if form == "redis.jsonl":
        restore(redis.client, STORED / release / form)
    else:
        run(processes.HARMONIES, "import", STORED / release / form, "--redis-url", redis.url)
    settings = {"redis_url": redis.url, "rate_limit": "off", "admin_keys": ADMIN_KEYS}
    with processes.server(workers=0, **settings) as server:
        api = Api(server.url)
        games = {name: Table(api, game["created"]) for name, game in facts["games"].items()}
        check_it_reads_the_same(api, games, facts)
        with processes.worker(redis_url=redis.url):
            check_due_work_is_done(games)
            if form == "redis.jsonl":  # An export leaves hints out.
                check_hints(games["playing"], facts)
            check_play_goes_on(api, games, facts)
            if "people" in facts:  # Release 1.0 had none of this.
                check_people(api, facts["people"], facts["undelivered"])
            if then := facts.get("community"):  # Since release 1.2.
                assert cut_to(then, answers_to(api, then)) == then


def check_people(api, then, undelivered):
    for path, answer in then["answers"].items():
        assert cut_to(answer, ok(api.get(path, then["token"]))) == answer
    recovered = ok(api.post("/v1/tokens", {"code": then["recovery"]}), 201)
    assert recovered["id"] == then["answers"]["/v1/me"]["id"]
    (told,) = ok(api.get("/v1/me/events", undelivered["token"], wait=60))["events"]
    assert (told["type"], told["game_id"]) == ("challenged", undelivered["game"])


def check_it_reads_the_same(api, games, facts):
    for name, table in games.items():
        then = facts["games"][name]
        assert cut_to(then["view"], table.view(0)) == then["view"]
        assert cut_to(then["events"], table.events(0)) == then["events"]
        moved = [event for event in table.events(0) if event["type"] == "moved"]
        last = ok(table.get("/frames", 0))["frames"][-1]
        assert last["game"] == table.view(0)
        for event in moved:
            assert event["by_bot"] == (then["view"]["seats"][event["seat"]]["kind"] == "bot")
    assert cut_to(facts["record"], ok(games["finished"].get("/record"))) == facts["record"]
    assert listed(api, "/v1/games") == {games["waiting"].id}
    assert listed(api, "/v1/me/games", facts["player"]) == {
        games["playing"].id,
        games["finished"].id,
    }
    again = games["playing"].move(0, *facts["request"]["moves"], key=facts["request"]["key"])
    assert again.headers["Idempotency-Replayed"] == "true"
    assert ok(again)["version"] == facts["games"]["playing"]["view"]["version"]


def listed(api, path, token=None):
    return {game["id"] for game in ok(api.get(path, token))["games"]}


def check_due_work_is_done(games):
    assert games["scoring"].await_status("finished")["result"]["suns"] is not None
    assert games["clock_due"].await_status("finished")["result"]["reason"] == "timeout"
    for name in ("bot_due", "bot_queued"):
        assert games[name].view(1, until="my_turn", wait=60)["turn"]["seat"] == 1


def check_hints(table, facts):
    kept = ok(table.get(f"/hints/{facts['hint']['id']}", 0))
    assert cut_to(facts["hint"], kept) == facts["hint"]
    answered = ok(table.get(f"/hints/{facts['pending_hint']}", 0, wait=60))
    assert answered["moves"][-1]["type"] == "end_turn"


def check_play_goes_on(api, games, facts):
    assert ok(games["waiting"].post("/join"))["game"]["status"] == "playing"
    assert (
        ok(api.post(f"{games['playing'].path}/undo", token=facts["player"]))["turn"]["hand"] == []
    )
    games["playing"].play_out()
    assert games["playing"].await_status("finished", 0)["result"]["winners"]
    assert ok(games["finished"].post("/rematch", seat=0))["seat"] == 1
    assert api.delete(games["abandoned"].path, games["abandoned"].host).status_code == 204
    replayed = Table(api, ok(api.post("/v1/games", facts["record"]), 201)).await_status("finished")
    assert cut_to(facts["record"]["result"], replayed["result"]) == facts["record"]["result"]
