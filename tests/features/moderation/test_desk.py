"""Keys, reports, the search, new names, codes and the log."""

import json

import pytest

from harmonies_service.settings import BadSetting, Settings
from tests.contract.stored_samples import STORED, restore
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, new_key, ok, problem
from tests.support.moderator import ADMIN_KEYS, KEY, Moderator
from tests.support.players import Person
from tests.support.processes import eventually
from tests.support.traces import traces


def found(kim, q, **query):
    return [p["name"] for p in kim.api.every("/v1/admin/players", "players", KEY, q=q, **query)]


def test_without_keys_nobody_is_a_moderator(quiet_api):
    for token in (None, KEY, "None", ":"):
        problem(quiet_api.get("/v1/admin/log", token), 401, "unauthenticated")


@pytest.mark.parametrize(
    "keys", ["hunter2", ":hunter2", "kim:", "kim:hunter2,lee:hunter2", "k:a hunter2"]
)
def test_bad_keys_stop_the_start_and_are_not_shown(keys):
    with pytest.raises(BadSetting, match="HARMONIES_ADMIN_KEYS") as caught:
        Settings.from_environment({"HARMONIES_ADMIN_KEYS": keys})
    assert "hunter2" not in str(caught.value)


def test_wrong_keys_and_reports_are_limited(redis):
    with processes.server(redis_url=redis.url, workers=0, admin_keys=ADMIN_KEYS) as server:
        ada, bo = Person(api := Api(server.url)), Person(api, "Bo")
        assert all(Moderator(api).get("/log").is_success for _ in range(30))
        # Enough to fill one minute, should another begin meanwhile.
        statuses = [api.get("/v1/admin/log", f"guess-{n}").status_code for n in range(21)]
        assert set(statuses) == {401, 429}
        eventually(
            lambda: (
                api.get("/v1/admin/log", "guess") and Moderator(api).get("/log").status_code == 429
            )
        )
        wish = {"player_id": bo.id, "kind": "name"}
        assert {api.post("/v1/reports", wish, ada.token).status_code for _ in range(21)} == {
            201,
            429,
        }
        assert bo.report(ada)
    assert KEY not in server.output


def test_a_report_waits_until_it_is_closed(api):
    ada, bo, kim = Person(api), Person(api, "Bo"), Moderator(api)
    older = ada.report(bo, "stalling", game_id="0" * 24, text="<b>\n")
    newer = ada.report(bo, "name")
    assert (older["reporter_id"], older["player_name"], older["text"]) == (ada.id, "Bo", "<b>\n")
    page = ok(kim.get("/reports", status="open", limit=1))
    assert page["reports"] == [newer]
    assert ok(kim.get("/reports", limit=1, cursor=page["next_cursor"]))["reports"] == [older]
    for _ in range(2):
        closed = ok(kim.send("PATCH", f"/reports/{newer['id']}", status="closed"))
    assert ok(kim.get("/reports", status="closed"))["reports"][0] == closed
    assert ok(kim.get("/reports"))["reports"][0] == older
    assert kim.log(newer["id"]) == ["close_report"]
    assert ada.id not in bo.get("/export").text
    for accused, status in ((ada.id, 422), ("0" * 24, 404)):
        wish = {"player_id": accused, "kind": "name"}
        assert api.post("/v1/reports", wish, ada.token).status_code == status


def test_players_are_found_by_id_or_by_the_start_of_their_name(api):
    kim, start = Moderator(api), new_key()[:8]
    names = [f"{start} Émile", f"{start} ÉMILIE", f"{start} émilie", f"{start} Straße"]
    people = [Person(api, name) for name in names]
    assert sorted(found(kim, start.upper(), limit=1)) == sorted(names)
    assert len(found(kim, f"{start} E\u0301mil")) == 3
    assert found(kim, f"{start} STRASSE") == found(kim, people[3].id) == names[3:]
    ok(people[0].send("PATCH", body={"name": f"x{start}"}))
    assert people[1].send("DELETE").status_code == 204
    assert (found(kim, start), found(kim, f"x{start}")) == (names[:1:-1], [f"x{start}"])


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_so_are_those_of_earlier_releases(redis, release):
    restore(redis.client, STORED / release / "redis.jsonl")
    token = json.loads((STORED / release / "facts.json").read_text())["player"]
    with processes.server(redis_url=redis.url, workers=0, admin_keys=ADMIN_KEYS) as server:
        api = Api(server.url)
        own = ok(api.get("/v1/me", token))
        assert own["id"] in Moderator(api).get("/players", q=own["name"][:2].lower()).text
        Moderator(api).change(Person(api, made=own | {"token": token}), banned=True)
        problem(api.get("/v1/me", token), 403, "banned")


@pytest.mark.long
def test_a_new_name_replaces_the_old_one_everywhere(redis):
    with processes.server(redis_url=redis.url, admin_keys=ADMIN_KEYS) as server:
        troll, bo = Person(api := Api(server.url), "Obscenity"), Person(api, "Bo")
        won, playing = troll.beat(bo, visibility="public"), troll.play(bo)
        for _ in range(120):
            table = api.create(PLAYER | {"name": "Obscenity II"}, EASY, token=troll.token)
            ok(table.post("/resign", seat=0))
        assert Moderator(api).change(troll, name="Player")["name"] == "Player"
        eventually(
            lambda: not redis.client.keys("*:outbox:*") and not traces(redis, "f" * 24, "Obscenity")
        )
        assert playing.view()["seats"][0]["name"] == "Player"
        assert ok(won.get("/record"))["seats"][0]["name"] == "Player"
        assert [seat["name"] for seat in bo.history(1)[0]["seats"]] == ["Player", "Bo"]


def test_a_moderators_code_works_whatever_the_lost_devices_do(api):
    ada = Person(api)
    for _ in range(19):
        ada.device()
    code = ok(Moderator(api).send("POST", f"/players/{ada.id}/codes"), 201)["code"]
    for _ in range(6):
        ada.code()
    assert ok(api.post("/v1/tokens", {"code": code}), 201)["id"] == ada.id
    problem(api.post("/v1/tokens", {"code": code}), 401, "unauthenticated")
    assert code not in Moderator(api).get("/log").text


def test_no_change_without_a_reason_and_none_without_its_entry(api):
    ada, kim = Person(api), Moderator(api)
    for reason in ("", " \n", "\u200b", None):
        refused = kim.send("PATCH", f"/players/{ada.id}", banned=True, reason=reason)
        assert problem(refused, 422, "invalid_request")["errors"][0]["pointer"] == "/reason"
    problem(kim.send("DELETE", f"/players/{ada.id}"), 422, "invalid_request")
    assert ok(ada.get()) and kim.log(ada.id) == []
    wish = {"banned": True, "unranked": False, "reason": "Line one\nline two"}
    ok(api.request("PATCH", f"/v1/admin/players/{ada.id}", "another-key-for-tests", wish))
    page = ok(kim.get("/log", limit=1))
    expected = {"moderator": "lee", "action": "ban", "target": ada.id, "reason": wish["reason"]}
    assert page["entries"] == [expected | {"at": page["entries"][0]["at"]}]
    kim.change(ada, banned=False)
    assert ok(kim.get("/log", limit=1, cursor=ok(kim.get("/log", limit=1))["next_cursor"])) == page
