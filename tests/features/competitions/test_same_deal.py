"""One secret deal, and one attempt each."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from harmonies_service.features.games.model.game import GAME_FORMAT
from harmonies_service.features.games.storage.store import LOG, STATE
from tests.support import moderator, processes
from tests.support.api import Api, ok, problem
from tests.support.competitions import Contest, soon
from tests.support.every_route import OF_A_GAME, send
from tests.support.moderator import Moderator
from tests.support.players import Person
from tests.support.processes import eventually
from tests.support.racing import race


def row_of(contest, person):
    return eventually(lambda: (you := contest.get(person)["you"])["games"] and you)


def test_all_get_the_same_deal_and_one_attempt_however_many_devices_race(api, replica):
    contest, ada = Contest.new(Person(api), "same_deal", side="B", spirits=True), Person(api)
    devices = [ada.device().token for _ in range(4)]
    answers = race(
        12, lambda n: (api, replica)[n % 2].post(f"{contest.path}/play", None, devices[n % 4])
    )
    (game_id,) = {ok(answer, 201)["game"]["id"] for answer in answers}
    own, other = contest.play(ada).view(0), contest.play(Person(api)).view(0)
    assert (own["id"], own["competition_id"], own["options"]["side"]) == (game_id, contest.id, "B")
    for field in ("spaces", "row", "bag"):
        assert own[field] == other[field]
    assert own["seats"][0]["spirit_offer"] == other["seats"][0]["spirit_offer"]
    assert contest.play(Person(api)).id != game_id and contest.get()["players"] == 3
    elsewhere = Contest.new(ada, "same_deal", side="B", spirits=True).play(ada).view(0)
    assert (elsewhere["spaces"], elsewhere["row"]) != (own["spaces"], own["row"])


@pytest.mark.parametrize("ending", ["resigned", "played out"])
def test_nothing_shows_the_deal_before_the_close(api, shared_redis, ending):
    organizer, ada, rival = Person(api), Person(api), Person(api)
    contest = Contest.new(organizer, "same_deal")
    table = contest.play(ada)
    contest.play(rival)
    ok(table.post("/resign", seat=0)) if ending == "resigned" else table.play_out()
    row_of(contest, ada)
    assert contest.play(ada).id == table.id
    for route in ("/record", "/review"):
        problem(table.get(route, 0), 409, "game_not_over")
    problem(table.post("/review", seat=0), 409, "game_not_over")
    for route, code in (("/rematch", "forbidden"), ("/hints", "hints_disabled")):
        problem(table.post(route, seat=0), 403, code)
    problem(api.delete(table.path, ada.token), 403, "forbidden")
    for operation in OF_A_GAME:
        for token in (None, rival.token, organizer.token):
            assert send(api, operation, {"id": table.id, "hint": "1-easy"}, token)[0] == 404
    for path in ("/v1/games", "/v1/records", f"/v1/players/{ada.id}/history"):
        assert table.id not in api.get(path, limit=100).text

    # A card that was never turned up appears in no answer.
    game = GAME_FORMAT.unpack(shared_redis.client.get(STATE(table.id)))
    answers = [send(api, op, {"id": table.id, "hint": "1-easy"}, ada.token)[2] for op in OF_A_GAME]
    answers += [
        ada.get(route).text for route in ("/export", "/events", "/history", "/competitions")
    ]
    answers += [json.dumps([contest.get(organizer), contest.games(), contest.events()])]
    problem(Moderator(api).get(f"/games/{table.id}"), 403, "forbidden")
    assert f'"{game.state.deal.animals[0]}"' in "".join(answers)
    assert f'"{game.state.deal.animals[-1]}"' not in "".join(answers)
    shared_redis.client.delete(STATE(table.id), LOG(table.id))
    assert table.get("/record", 0).status_code in (404, 409)
    problem(contest.post("/play", ada), 404, "not_found")


def test_the_close_ends_every_attempt_as_it_stands_and_opens_the_games(api):
    people = done, slow, quitter, absent = [Person(api, name) for name in "ABCD"]
    contest = Contest.new(Person(api), "same_deal", closes_at=soon(6), visibility="unlisted")
    tables = [contest.play(person) for person in people[:3]]
    contest.join(absent)
    for table in tables[1:]:
        table.play_turn(0)
    ok(tables[2].post("/resign", seat=0))
    assert contest.send("PUT", "/players/bot-easy").status_code == 204
    tables[0].play_turn(0), tables[0].play_turn(0)
    contest.await_status("finished")

    scores = [table.view()["seats"][0]["score"]["total"] for table in tables]
    rows = {row["player_id"]: row for row in contest.standings()}
    assert [(rows[p.id]["points"], rows[p.id]["games"]) for p in people] == [
        *((score, 1) for score in scores),
        (0, 0),
    ]
    assert rows[slow.id]["rank"] == rows[quitter.id]["rank"] and rows["bot-easy"]["rank"] == 1
    deals = [ok(api.get(f"/v1/games/{game['game_id']}/record"))["deal"] for game in contest.games()]
    assert deals == [deals[0]] * 4
    assert contest.play(done).id == tables[0].id
    for latecomer in (absent, Person(api)):
        problem(
            contest.post("/play", latecomer, {"invite": contest.invite}), 409, "competition_closed"
        )
    events = contest.events()
    assert [event["type"] for event in events] == ["started", *["game_finished"] * 4, "finished"]
    assert events[-1]["player_id"] == "bot-easy"


def test_nobody_moves_after_the_close_even_with_no_worker(quiet_api):
    contest = Contest.new(ada := Person(quiet_api), "same_deal", closes_at=soon(1.5))
    table = contest.play(ada)
    eventually(lambda: table.get("/record").status_code == 409)
    refused = table.move(0, {"type": "take_tokens", "space": 0})
    assert "has closed" in problem(refused, 409, "not_your_turn")["detail"]


def test_it_can_start_later(api):
    contest, ada = Contest.new(Person(api), "same_deal", starts_at=soon(3)), Person(api)
    assert contest.send("PUT", "/players/bot-easy").status_code == 204
    problem(contest.post("/play", ada), 409, "too_early")
    assert (contest.get()["status"], contest.get(ada)["you"], contest.games()) == ("open", None, [])
    contest.await_status("running")
    assert contest.play(ada)
    eventually(lambda: contest.standings()[0]["points"])


def test_leaving_gives_no_second_attempt_and_a_removed_scout_stays_out(api):
    contest = Contest.new(Person(api), "same_deal")
    ada, scout, idle, honest = people = [Person(api) for _ in range(4)]
    tables = [contest.play(person) for person in (ada, scout, honest)]
    contest.join(idle)
    tables[1].play_out()
    ok(tables[2].post("/resign", seat=0))
    assert row_of(contest, scout)["rank"] == 1
    for person in (scout, idle):
        assert contest.send("DELETE", f"/players/{person.id}").status_code == 204
        problem(contest.post("/play", person), 403, "forbidden")
    assert contest.post("/leave", ada).status_code == 204
    tables[0].await_status("abandoned", 0)
    assert contest.play(ada).id == tables[0].id
    rows = [(row["player_id"], row["withdrawn"]) for row in contest.standings()]
    assert rows == [(people[3].id, False), (scout.id, True), (ada.id, True)]
    assert ok(idle.get("/competitions"))["competitions"] == []


@pytest.mark.parametrize("limit", [1, 4])
def test_standings_are_paged_with_shared_ranks(api, limit):
    contest, people = Contest.new(Person(api), "same_deal"), [Person(api) for _ in range(9)]
    for number, person in enumerate(people):
        table = contest.play(person)
        for _ in range(number % 3 * 2):
            table.play_turn(0)
        ok(table.post("/resign", seat=0))
    own = {person.id: row_of(contest, person) for person in people}
    rows = contest.standings(limit=limit)
    merits = [(row["points"], row["tiebreak"]) for row in rows]
    assert merits == sorted(merits, reverse=True)
    assert [row["rank"] for row in rows] == [merits.index(merit) + 1 for merit in merits]
    for place, row in enumerate(rows):
        page = ok(api.get(f"{contest.path}/standings", around=row["player_id"], limit=limit))
        assert page["standings"] == rows[place // limit * limit :][:limit]
    assert contest.get(people[-1])["you"] in rows and own.keys() == {r["player_id"] for r in rows}
    problem(api.get(f"{contest.path}/standings", around="0" * 24), 404, "not_found")


def test_the_daily_deal_is_one_for_all_and_varies_by_weekday(quiet_api):
    today = datetime.now(UTC).date()
    answers = race(8, lambda _: quiet_api.get("/v1/daily"))
    daily = ok(answers[0])
    assert all(ok(answer) == daily for answer in answers)
    assert daily == ok(quiet_api.get(f"/v1/daily/{today}"))
    assert (daily["status"], daily["organizer_id"], daily["players"]) == ("running", None, 0)
    assert daily["closes_at"] == f"{today + timedelta(1)}T00:00:00Z"
    week = [ok(quiet_api.get(f"/v1/daily/{today - timedelta(back)}")) for back in range(1, 8)]
    assert len({(day["side"], day["spirits"]) for day in week}) == 4
    assert {day["status"] for day in week} == {"finished"}
    for day in (today + timedelta(1), today - timedelta(8), "2026-02-30", "today"):
        problem(quiet_api.get(f"/v1/daily/{day}"), 404, "not_found")
    ada = Person(quiet_api)
    problem(quiet_api.delete(f"/v1/competitions/{daily['id']}", ada.token), 403, "forbidden")
    past = Contest(quiet_api, week[0]["id"])
    problem(past.post("/play", ada), 409, "competition_closed")


@pytest.mark.long
def test_par_is_experts_score_and_its_game_opens_at_the_close(redis, provider):
    settings = {"oidc_issuers": provider.setting, "admin_keys": moderator.ADMIN_KEYS}
    with processes.server(redis_url=redis.url, ranked_sign_in="on", **settings) as server:
        api = Api(server.url)
        today = Contest(api, ok(api.get("/v1/daily"))["id"])
        past = Contest(
            api, ok(api.get(f"/v1/daily/{datetime.now(UTC).date() - timedelta(2)}"))["id"]
        )
        guest, known = Person(api), Person.signed_in(api)
        for person in (guest, known):
            ok(today.play(person).post("/resign", seat=0))
        assert [row_of(today, person)["rank"] for person in (guest, known)] == [None, 1]
        guest.bind()
        Moderator(api).change(known, unranked=True)
        eventually(lambda: [row["player_id"] for row in today.standings()] == [guest.id])

        eventually(lambda: today.get()["par"] and past.get()["par"], 120)
        problem(api.get(f"/v1/games/{today.get()['par_game_id']}"), 404, "not_found")
        assert "bot-expert" not in json.dumps([today.games(), today.standings()])
        (game,) = past.games()
        assert (game["player_ids"], game["totals"]) == (["bot-expert"], [past.get()["par"]])
        eventually(lambda: not redis.client.keys("*:outbox:*"))
        redis.client.delete(STATE(game["game_id"]), LOG(game["game_id"]))
        record = ok(api.get(f"/v1/games/{game['game_id']}/record"))
        assert record["result"]["scores"][0]["total"] == past.get()["par"]
