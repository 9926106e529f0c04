"""Finished games outlast themselves: in histories, statistics, records and backups."""

import pytest

from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, Table, ok, problem
from tests.support.cases import cases
from tests.support.players import Person
from tests.support.processes import eventually


@pytest.fixture(scope="module")
def brief():
    """A server whose finished games expire in two seconds."""
    with (
        processes.redis_server() as redis,
        processes.server(redis_url=redis.url, finished_ttl=2) as server,
    ):
        yield Api(server.url), redis


def expired(table):
    return eventually(lambda: table.get(seat=0).status_code == 404)


def test_history_is_paged_newest_first_and_others_see_the_public_games(api):
    ada, bo = Person(api), Person(api, "Bo", bot=True)
    tables = [
        ada.beat(bo, visibility=v) for v in ("public", "private", "public", "unlisted", "public")
    ]
    games = ada.history(5)
    assert [game["id"] for game in games] == [table.id for table in tables[::-1]]
    last = tables[-1].view()
    assert games[0] == {
        "annulled": False,
        "competition_id": None,
        "id": last["id"],
        "finished_at": last["updated_at"],
        "options": last["options"],
        "reason": "resignation",
        "suns": None,
        "seats": [
            {
                "name": who.name,
                "player_id": who.id,
                "bot": who is bo,
                "total": seat["score"]["total"],
                "rank": rank,
                "rating_change": None,
                "bot_rating": None,
                "counted": True,
                "level": None,
            }
            for rank, who, seat in zip((1, 2), (ada, bo), last["seats"], strict=True)
        ],
    }
    for token, shown in ((ada.token, games), (bo.token, games[::2]), (None, games[::2])):
        seen, query = [], {"limit": 2}
        while query:
            page = ok(api.get(f"/v1/players/{ada.id}/history", token, **query))
            seen, query = (
                seen + page["games"],
                page["next_cursor"] and query | {"cursor": page["next_cursor"]},
            )
        assert seen == shown


def test_statistics(api):
    ada = Person(api)
    won, solo = ada.beat(Person(api)), api.create(PLAYER, token=ada.token)
    solo.play_out()
    lost, given_up = api.create(PLAYER, EASY, token=ada.token), api.create(PLAYER, token=ada.token)
    for table in (given_up, lost):
        ok(table.move(0, {"type": "take_tokens", "space": 0}))
        ok(table.post("/resign", seat=0))
    results = [table.await_status("finished")["result"] for table in (won, solo, lost)]
    totals = [result["scores"][0]["total"] for result in results]
    assert len(ada.history(3)) == 3
    assert ok(ada.get())["stats"] == {
        "games": 3,
        "wins": 1,
        "best_score": max(totals),
        "mean_score": pytest.approx(sum(totals) / 3, abs=0.01),
        "best_suns": results[1]["suns"],
    }


def test_a_record_outlasts_its_game_for_those_who_could_see_it(brief):
    api = brief[0]
    ada, bo, stranger = Person(api), Person(api, "Bo"), Person(api)
    private, unlisted = ada.beat(bo, visibility="private", spirits=True), ada.beat(bo)
    anonymous = api.create(PLAYER, PLAYER, resignations=[{"seat": 0, "after_moves": 0}])
    assert expired(private) and expired(unlisted) and expired(anonymous)
    for token in (*private.tokens, private.host, ada.token, bo.device().token):
        assert ok(api.get(f"{private.path}/record", token))["result"]["winners"] == [0]
    nothing = problem(anonymous.get("/record", 0), 404, "not_found")
    for token in (None, stranger.token, private.invite, unlisted.host):
        assert problem(api.get(f"{private.path}/record", token), 404, "not_found") == nothing
    ok(unlisted.get("/record"))
    assert bo.send("DELETE", f"/tokens/{bo.token_id()}").status_code == 204
    eventually(lambda: private.get("/record", 1).status_code == 404, 5)


@pytest.mark.parametrize("case", cases("playthroughs")[::3], ids=range(7))
def test_the_archive_gives_the_record_that_the_game_gave(api, case):
    ada, other = Person(api), Person(api)
    rules = {name: case[name] for name in ("side", "spirits", "deal", "moves") if name in case}
    table = api.create(
        PLAYER,
        *[other.seat, PLAYER, EASY][: case["players"] - 1],
        token=ada.token,
        visibility="public",
        **rules,
    )
    if case["players"] > 1:
        ok(api.post(f"{table.path}/join", None, other.token))
    table.await_status("finished")
    record, cursor, listed = ok(table.get("/record")), "0", {}
    while table.id not in listed:
        page = ok(api.get("/v1/records", cursor=cursor, origin="imported"))
        listed, cursor = {each["id"]: each for each in page["records"]}, page["next_cursor"]
    assert listed[table.id] == record | {"id": table.id, "origin": "imported"}
    again = Table(api, ok(api.post("/v1/games", listed[table.id]), 201))
    assert again.await_status("finished")["result"] == record["result"]


def test_a_reader_of_records_comes_back_for_the_new_ones(brief):
    api = brief[0]
    ada, bo, cursor = Person(api), Person(api), ok(api.get("/v1/records"))["next_cursor"]
    for count in (1, 3):
        table = ada.beat(bo, visibility="public")
        page = eventually(
            lambda cursor=cursor: (p := ok(api.get("/v1/records", cursor=cursor)))["records"] and p
        )
        assert [record["id"] for record in page["records"]] == [table.id]
        ada.beat(bo)
        bo.history(count + 1)
        cursor = page["next_cursor"]
        assert ok(api.get("/v1/records", cursor=cursor)) == {"records": [], "next_cursor": cursor}


def test_deleting_a_game_takes_it_out_of_no_other_players_history(api):
    ada, bo = Person(api), Person(api)
    shared, own = ada.beat(bo), api.create(PLAYER, EASY, token=ada.token)
    assert api.delete(shared.path, ada.token).status_code == 204
    ok(own.post("/resign", seat=0))
    own.await_status("finished")
    assert api.delete(own.path, own.host).status_code == 204
    assert [game["id"] for game in bo.history(1)] == [shared.id]
    ok(api.get(f"{shared.path}/record", bo.token))
    ada.told(6)
    eventually(lambda: [game["id"] for game in ada.history(1)] == [shared.id])
    eventually(lambda: own.get("/record", 0).status_code == 404)


def test_history_moves_with_a_backup(brief, redis):
    api, old = brief
    ada = Person(api)
    table = ada.beat(Person(api), visibility="public")
    ada.told(3)
    assert expired(table)
    paths = [
        "/v1/me",
        "/v1/me/history",
        "/v1/me/events",
        "/v1/me/tokens",
        f"{table.path}/record",
        "/v1/records",
    ]
    exported = harmonies("export", "-", redis_url=old.url)
    assert harmonies("import", "-", stdin=exported.stdout, redis_url=redis.url).returncode == 0
    with processes.server(redis_url=redis.url, workers=0) as server:
        for path in paths:
            answers = [ok(each.get(path, ada.token)) for each in (Api(server.url), api)]
            for token in [token for answer in answers for token in answer.get("tokens", ())]:
                del token["last_used_at"]  # This very request has set it.
            assert answers[0] == answers[1]


def test_the_operator_can_bound_the_archive(redis):
    with processes.server(redis_url=redis.url, finished_ttl=1, history_ttl=3) as server:
        ada = Person(Api(server.url))
        table = ada.beat(Person(ada.api), visibility="public")
        assert ada.history(1)
        eventually(
            lambda: (
                not any(
                    redis.client.keys(f"*:{kind}*") for kind in ("archive", "history", "records")
                )
            )
        )
        problem(table.get("/record"), 404, "not_found")
        assert ok(ada.get())["stats"]["games"] == 1
