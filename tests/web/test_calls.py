"""Challenges, turns and endings reach the player, wherever on the page they are."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.support.players import RATED, Person, set_rating
from tests.support.processes import eventually
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long


def test_a_challenge_and_its_acceptance_show_on_any_screen_and_in_the_title(visit, api):
    ada, bo = Person(api), Person(api, "Bo")
    solo = api.create(PLAYER, token=bo.token)
    busy = visit(**PHONE).become(bo).open(f"#/game/{solo.id}")
    board = busy.page.locator(".own > .board").bounding_box()
    host = visit().become(ada).open(f"#/player/{bo.id}")
    host.confirm("Challenge", "Send the challenge")
    expect(host.heading("Waiting for Bo to answer")).to_be_visible()
    expect(host.open("#/").page.locator(".your-games li")).to_contain_text("Ada, Bo")
    elsewhere = host.tab("#/leaderboard")
    host.open("#/score")

    expect(busy.page).to_have_title(re.compile(r"^\(1\) You are challenged · "))
    expect(busy.link("Ada challenges you")).to_be_in_viewport()
    assert busy.page.locator(".own > .board").bounding_box() == board
    busy.link("Ada challenges you").tap()
    busy.button("Accept").tap()
    for tab in (host, elsewhere):
        expect(tab.link("Your game with Bo has begun: your turn")).to_be_visible()
        expect(tab.page).to_have_title(re.compile(r"^\(1\) Your turn · "))
    elsewhere.button("Later").click()
    expect(elsewhere.page.locator(".calls a")).to_have_count(0)
    host.link("has begun").click()
    assert host.await_turn()
    expect(host.page).to_have_title("Your turn · Harmonies")

    expect(busy.open("#/me").link("Your game with Ada has begun")).to_be_visible()
    host.play_turn()
    expect(busy.link("has begun: your turn")).to_be_visible()
    assert busy.page_width == 360


def test_what_was_declined_withdrawn_or_cancelled_says_so(visit, api):
    ada, bo = Person(api), Person(api, "Bo")
    host, guest = visit().become(ada), visit().become(bo)
    table = ada.challenge(bo)
    expect(host.open(f"#/game/{table.id}").heading("Waiting for Bo")).to_be_visible()
    host.open("#/score")
    guest.open(f"#/game/{table.id}").button("Decline").click()
    host.link("A challenge was declined").click()
    expect(host.heading("Bo declined the challenge")).to_be_visible()
    assert not host.page.locator(".sheet").count() + host.text("not accepted").count()

    host.confirm("Challenge Bo", "Send the challenge")
    guest.link("You are challenged").click()
    host.confirm("Cancel the game", "Yes, cancel it")
    expect(guest.heading("Ada withdrew the challenge")).to_be_visible()

    rematch = ok(ada.beat(bo).post("/rematch", seat=0))["game"]["id"]
    host.open(f"#/game/{rematch}")
    guest.open(f"#/game/{rematch}").confirm("Call it off", "Yes, call it off")
    expect(host.heading("Bo declined the rematch")).to_be_visible()

    table = ada.challenge(bo)
    expect(guest.open(f"#/game/{table.id}").button("Accept")).to_be_visible()
    api.delete(table.path, table.host)
    expect(guest.heading("This game was cancelled")).to_be_visible()


def test_an_invite_says_when_it_expires_and_that_it_has(visit, redis):
    with processes.server(redis_url=redis.url, waiting_ttl=8) as server:
        ada = visit(server.url).open()
        ada.start("Invite friends", "Create the invite")
        expect(ada.text(re.compile(r"If that has not happened by .*\d:\d\d"))).to_be_visible()
        ada.open("#/").link("The invite has expired").click()
        expect(ada.heading("This invite has expired")).to_be_visible()
        ada.link("New game").click()
        expect(ada.heading("Your games")).to_have_count(0)


def test_an_absent_rival_can_be_called_off_or_claimed(visit, api):
    me, bo = Person(api), Person(api, "Bo")
    table = bo.play(me)
    ada = visit(**PHONE).become(me).open(f"#/game/{table.id}")
    ada.confirm("Call off", "Yes, call it off")
    expect(ada.heading("Ada called off the game")).to_be_visible()
    assert table.view()["status"] == "abandoned"

    table = bo.play(me)
    ok(table.move(0, {"type": "take_tokens", "space": 0}))
    ada.open(f"#/game/{table.id}").confirm("Claim", "Yes, claim it")
    expect(ada.heading("You win")).to_be_visible()


def test_rows_have_round_score_deadline_and_winner(visit, api):
    me, bo = Person(api), Person(api, "Bo")
    over = me.beat(bo)
    table = me.play(bo, turn_seconds=600)
    for seat in (0, 1):
        table.play_turn(seat)
    ada = visit(**PHONE).become(me).open("#/")
    playing, ended = (
        " : ".join(str(s["score"]["total"]) for s in t.view()["seats"]) for t in (table, over)
    )
    rows = ada.page.locator(".your-games .facts")
    expect(rows).to_have_text(
        [re.compile(rf"Round 2 · {playing}\d+:\d\d"), f"Over · Ada wins · {ended}"]
    )
    table.post("/resign", seat=0)


def test_a_history_names_the_bots_and_says_what_it_leaves_out(visit, api):
    me = Person(api)
    for bot in (EASY, {"kind": "bot", "rating": 1234}):
        table = api.create(PLAYER, bot, token=me.token)
        table.play_turn(0)
        ok(table.post("/resign", seat=0))
        table.await_status("finished", 0)
    me.history(2)
    history = visit().become(me).open("#/me").page.locator(".history .name")
    expect(history).to_have_text(["Ada, Bot (1234)", "Ada, Easy bot"])
    stranger = visit().open(f"#/player/{me.id}")
    expect(stranger.text("Only public games are listed here")).to_be_visible()
    assert not stranger.text("No finished games yet").count()


def waiting(api):
    return [game["id"] for game in ok(api.get("/v1/games", status="waiting"))["games"]]


def test_a_quick_match_leaves_no_ghost_and_seats_two_strangers(visit, quiet_api):
    one, other = visit(quiet_api.url).open(), visit(quiet_api.url).open()
    tab = one.tab()
    for visitor, walk_away in ((one, one.page.go_back), (tab, tab.page.close)):
        visitor.button("Quick match").click()
        expect(visitor.heading("Looking for an opponent")).to_be_visible()
        with visitor.page.expect_request(re.compile(r"/games/.*wait=")):
            visitor.page.reload()
        walk_away()
        eventually(lambda: one.page.wait_for_timeout(50) or not waiting(quiet_api))

    one.button("Quick match").click()
    eventually(lambda: one.page.wait_for_timeout(50) or waiting(quiet_api))
    other.button("Quick match").click()
    expect(other.page.locator(".headline")).to_have_text(f"{one.player['name']} is playing")
    assert one.await_turn()


def test_a_rated_match_asks_again_until_distant_ratings_meet(visit, quiet_api, quiet_server):
    visitors = []
    for rating in (1500, 1720):
        set_rating(quiet_server.redis, person := Person(quiet_api), rating)
        visitors.append(visit(quiet_api.url).become(person).open("#/"))
    for visitor in visitors:
        visitor.button("Rated match").click()
    for visitor in visitors:
        visitor.await_version(3)
    assert visitors[0].game_id == visitors[1].game_id and not waiting(quiet_api)


def test_the_leaderboard_says_why_one_is_missing_and_finds_ones_row(visit, redis):
    with processes.server(redis_url=redis.url, workers=0) as server:
        api = Api(server.url)
        for rating in range(1501, 1561):
            set_rating(redis, Person(api, f"P{rating}"), rating)
        ada = visit(server.url, **PHONE).become(me := Person(api)).open("#/leaderboard")
        expect(ada.text("at least 10 more rated games")).to_be_visible()
        set_rating(redis, me, 1400)
        ada.page.reload()
        ada.button("Find my row").tap()
        row = ada.page.locator(".leaderboard [aria-current=true]")
        expect(row).to_contain_text("61Ada")
        expect(row).to_be_in_viewport()

        ada.open("#/")
        expect(ada.field("Rating, 800 to")).to_have_value("1400")
        ada.field("Rating, 800 to").fill("1234")
        ada.button("Start the game").tap()
        expect(ada.heading("Bot (1234)")).to_be_visible()
        assert ok(api.get(f"/v1/games/{ada.game_id}"))["seats"][1]["bot_rating"] == 1234


def test_following_blocking_reporting_and_who_may_challenge(visit, api):
    me, bo = Person(api), Person(api, "Bo")
    table = me.beat(bo, **RATED)
    me.history(1)
    ada = visit(**PHONE).become(me).open("#/me")
    expect(ada.page.locator(".opponents li")).to_contain_text("BoGames 1, won 1, lost 0")
    with ada.page.expect_response(lambda answer: answer.request.method == "PATCH"):
        ada.field("Who may challenge you").select_option("following")
    wish = {"seats": [PLAYER, me.seat]}
    assert api.post("/v1/games", wish, bo.token).status_code == 403

    ada.page.locator(".opponents a").tap()
    ada.button("Follow").tap()
    expect(ada.button("Unfollow")).to_be_visible()
    ok(api.post("/v1/games", wish, bo.token), 201)
    ada.button("Report").tap()
    ada.field("What is wrong").select_option("stalling")
    ada.field("What happened").fill("Slow")
    expect(ada.field("It is about our latest game")).to_be_checked()
    ada.confirm("Send the report", "OK")
    (report,) = ok(me.get("/export"))["reports"]
    assert (report["kind"], report["text"], report["game_id"]) == ("stalling", "Slow", table.id)

    expect(ada.open("#/me").page.locator(".following li")).to_contain_text("Bo")
    ada.open(f"#/player/{bo.id}").confirm("Block", "Yes, block")
    expect(ada.text("You have blocked this player")).to_be_visible()
    assert [each["id"] for each in ok(me.get("/blocks"))["blocks"]] == [bo.id]
    ada.open("#/me").button("Unblock").tap()
    expect(ada.heading("Blocked")).to_have_count(0)
    assert ok(me.get("/blocks"))["blocks"] == []
