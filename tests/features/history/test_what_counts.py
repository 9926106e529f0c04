"""Only a result that a person earned against someone who played is in their statistics."""

import pytest

from tests.support.api import EASY, OPEN, PLAYER, Table, ok, problem
from tests.support.cases import cases
from tests.support.histories import take
from tests.support.players import RATED, Person
from tests.support.processes import eventually

NOTHING = {"games": 0, "wins": 0, "best_score": None, "mean_score": None, "best_suns": None}
EXPERT = {"kind": "bot", "level": "expert"}


def stats(person):
    return ok(person.get())["stats"]


def counted(person):
    return [seat["counted"] for seat in person.history(1)[0]["seats"]]


def records(api, **query):
    found = {}
    while (page := ok(api.get("/v1/records", limit=100, **query)))["records"]:
        found |= {record["id"]: record["origin"] for record in page["records"]}
        query["cursor"] = page["next_cursor"]
    return found


def test_a_posted_record_is_no_win_no_public_record_and_no_bots_work(api):
    case = next(case for case in cases("playthroughs") if case["players"] == 2)
    rules = {name: case[name] for name in ("side", "spirits", "deal", "moves") if name in case}
    ada = Person(api)
    table = api.create(PLAYER, EXPERT, token=ada.token, visibility="public", **rules)
    (game,) = ada.history(1)
    assert (game["options"]["origin"], game["options"]["practice"]) == ("imported", True)
    assert [(s["counted"], s["level"]) for s in game["seats"]] == [(False, None), (False, "expert")]
    assert stats(ada) == NOTHING
    eventually(lambda: records(api, origin="imported").get(table.id) == "imported")
    assert table.id not in records(api)
    assert not any(e["by_bot"] for e in table.events() + ok(table.get("/frames"))["frames"])
    again = ok(table.post("/rematch", seat=0))["game"]
    assert again["options"]["origin"] == "fixed_deal"
    replied = Table(api, table.created | {"game": again})
    replied.view(0, wait=60, until="my_turn")
    assert all(event["by_bot"] for event in replied.events() if event["move"])


@pytest.mark.parametrize(
    ("options", "origin"), [({"practice": True}, "played"), ({"seed": 1}, "fixed_deal")]
)
def test_practice_is_in_history_and_in_no_statistics(api, options, origin):
    ada, bo = Person(api), Person(api)
    table = ada.beat(bo, visibility="public", **options)
    assert counted(ada) == [False, False] and stats(ada) == NOTHING
    assert table.view()["options"]["practice"]
    eventually(lambda: records(api).get(table.id) == origin)
    for asked in ("played", "fixed_deal"):
        found = records(api, origin=asked)
        assert (table.id in found) == (asked == origin) and set(found.values()) <= {asked}


def test_practice_is_neither_rated_nor_matched(api):
    wish = {"seats": [PLAYER, OPEN], "practice": True}
    refused = problem(api.post("/v1/games", wish | RATED, api.player()), 422, "invalid_request")
    assert refused["errors"][0]["pointer"] == "/practice"
    table = ok(api.post("/v1/games", wish | {"visibility": "public", "turn_seconds": 611}), 201)
    assert ok(api.post("/v1/match", {"turn_seconds": 611}))["game"]["id"] != table["game"]["id"]


def test_a_rival_who_resigns_before_any_move_gives_no_win(api):
    ada, bo = Person(api), Person(api)
    table = ada.play(bo)
    table.play_turn(0)
    ok(table.post("/resign", seat=1))
    assert counted(ada) == counted(bo) == [False, False]
    assert stats(ada) == stats(bo) == NOTHING


@pytest.mark.parametrize("moves", [False, True])
def test_what_the_stand_in_makes_is_no_win_and_no_best_score(api, moves):
    ada, bo, cy = Person(api), Person(api), Person(api)
    table = ada.play(bo, cy)
    table.play_turn(0)
    table.play_turn(1)
    if moves:
        ok(table.move(2, take(0)))
    ok(table.post("/resign", seat=2))
    table.play_out()
    assert counted(cy) == [moves] * 3
    total = table.view()["seats"][2]["score"]["total"]
    assert stats(cy) == (NOTHING | {"games": 1, "mean_score": total} if moves else NOTHING)


def test_a_turn_that_the_bot_finished_costs_the_best_score_but_no_win_by_resignation(api):
    ada, bo = Person(api), Person(api)
    table = ada.play(bo, turn_seconds=3)
    ok(table.move(0, take(0)))
    table.view(1, wait=60, until="my_turn")
    ok(table.move(1, take(1)))
    ok(table.post("/resign", seat=1))
    assert counted(ada) == [True, True]
    assert (stats(ada)["wins"], stats(ada)["best_score"]) == (1, None)


def test_a_hint_takes_only_that_seat_out_of_statistics(api):
    ada, bo = Person(api), Person(api)
    table = ada.play(bo, hints=True)
    before = table.view(1)
    ok(table.post("/hints", {"level": "easy"}, 0), 202)
    assert table.view(1) == before
    table.play_turn(0)
    ok(table.move(1, take(0)))
    ok(table.post("/resign", seat=1))
    assert counted(ada) == counted(bo) == [False, True]
    assert (stats(ada), stats(bo)["games"]) == (NOTHING, 1)


def test_only_the_servers_own_bots_are_built_in(api):
    program = Person(api, "Expert bot", bot=True)
    assert not ok(program.get())["built_in"] and ok(api.get("/v1/players/bot-expert"))["built_in"]


def test_whoever_made_a_private_game_for_others_reads_its_archive(api):
    host, ada = Person(api), Person(api)
    table = api.create(ada.seat, EASY, token=host.token, visibility="private")
    ok(api.post(f"{table.path}/join", None, ada.token))
    ok(api.post(f"{table.path}/resign", None, ada.token))
    ada.history(1)
    assert api.delete(table.path, table.host).status_code == 204
    for token in (host.token, host.device().token):
        assert ok(api.get(f"{table.path}/record", token))["result"]["winners"] == [1]
    problem(api.get(f"{table.path}/record", api.player()), 404, "not_found")
