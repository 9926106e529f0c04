"""One player on several tabs and devices, and the presses that could lose them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import OPEN, PLAYER, ok
from tests.support.players import Person
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long


def works(api, code):
    return api.post("/v1/tokens", {"code": code}).status_code == 201


def test_the_recovery_code_shows_whole_and_is_replaced_only_after_a_question(visit, api):
    ada = visit(**PHONE).become(me := Person(api)).open("#/me")
    shown = ada.page.locator(".code output")
    ada.button("Make a recovery code").tap()
    expect(shown).to_have_text(re.compile(r"^(\w{5}-){5}\w{5}$"))
    assert shown.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight")
    code = shown.text_content()

    ada.confirm("Make a recovery code", "Keep the old one")
    assert works(api, code)
    ada.confirm("Make a recovery code", "Yes, replace it")
    expect(shown).not_to_have_text(code)
    assert works(api, shown.text_content()) and not works(api, code)
    with ada.page.expect_response("**/me/tokens"), ada.page.expect_response("**/me/tokens"):
        pass
    me.code("recovery")
    expect(shown).to_have_count(0)


def test_a_lost_answer_takes_the_dead_code_off_the_screen(visit, api):
    ada = visit().become(Person(api)).open("#/me")
    ada.button("Make a recovery code").click()
    code = ada.page.locator(".code output").text_content()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ada.page.route("**/me/codes", lose_the_answer)
    ada.confirm("Make a recovery code", "Yes, replace it")
    expect(ada.page.get_by_role("alert")).to_contain_text("your old code may have stopped working")
    assert not works(api, code) and not ada.text(code).count()


def test_a_finished_game_brings_the_offer_of_a_code_until_there_is_one(visit, api):
    ada = visit().become(me := Person(api)).open("#/")
    expect(ada.heading("Today’s deal")).to_be_visible()
    assert not ada.page.locator(".recovery-offer").count()
    table = me.beat(Person(api, "Bo"))
    me.history(1)
    for screen in ("", f"game/{table.id}"):
        ada.open("#/score").open(f"#/{screen}")
        expect(ada.text("some browsers forget a site after a week")).to_be_visible()
    ada.button("Make a recovery code").click()
    assert works(api, ada.page.locator(".code output").text_content())
    with ada.page.expect_response("**/me/tokens"):
        ada.page.reload()
    expect(ada.heading("You win")).to_be_visible()
    assert not ada.page.locator(".recovery-offer").count()


def test_tabs_follow_a_sign_in_and_deleting_names_its_target(visit, api):
    ada, bo = Person(api), Person(api, "Bo")
    one = visit().become(ada).open("#/me")
    one.button("Delete my player").click()
    expect(one.heading("Delete Ada?")).to_be_visible()
    other = one.tab("#/me")
    other.text("Already a player?").click()
    other.field("Link code or recovery code").fill(bo.code())
    other.button("Use the code").click()

    expect(one.page.locator("h1")).to_have_text("Bo")
    expect(one.page.get_by_role("dialog")).to_have_count(0)
    one.button("Delete my player").click()
    expect(one.heading("Delete Bo?")).to_be_visible()
    one.button("Yes, delete").click()
    expect(other.text("Your first game makes you")).to_be_visible()
    assert [person.get().status_code for person in (ada, bo)] == [200, 401]


def test_the_former_players_seats_and_search_go_with_them(visit, api):
    one = visit().open()
    one.start("On one screen")
    game, other = one.game_id, one.tab("#/me")
    other.text("Already a player?").click()
    other.field("Link code or recovery code").fill(Person(api, "Bo").code())
    other.button("Use the code").click()
    expect(one.text("Watching")).to_be_visible()
    assert one.game_id == game

    one.open("#/").button("Quick match").click()
    expect(one.heading("Looking for an opponent")).to_be_visible()
    other.confirm("Delete my player", "Yes, delete")
    expect(one.heading("New game")).to_be_visible()
    assert one.player is None


def test_pressing_again_after_every_answer_was_lost_makes_nothing_twice(visit, api):
    ada, bo = visit().become(Person(api)), Person(api, "Bo")

    def answer_as_a_proxy(route):
        route.fetch()
        route.fulfill(status=500)

    ada.open(f"#/player/{bo.id}").page.route("**/v1/games?*", answer_as_a_proxy, times=1)
    ada.confirm("Challenge", "Send the challenge")
    expect(ada.page.get_by_role("alert")).to_be_visible()
    ada.button("Send the challenge").click()
    expect(ada.heading("Waiting for Bo")).to_be_visible()
    assert bo.games() == [ada.game_id]


def test_no_form_but_the_profiles_renames_the_player(visit, api):
    ada = visit().open()
    ada.field("Name in seat 1").fill("Ada")
    ada.start("Solo")
    me = Person(api, made=ada.player)
    ada.open("#/")
    ok(me.send("PATCH", body={"name": "Adele"}))
    for typed, seated in (("", "Adele"), ("Grandma", "Grandma"), (None, "Adele")):
        if typed:
            ada.field("Name in seat 1").fill(typed)
        ada.start("Solo")
        expect(ada.page.locator(".own h2")).to_have_text(seated)
        ada.open("#/")
    table = api.create(PLAYER, OPEN)
    ada.open(f"#/join/{table.id}/{table.invite}").field("Your name in this game").fill("Guest")
    ada.button("Join the game").click()
    expect(ada.page.locator(".own h2")).to_have_text("Guest")
    assert ok(me.get())["name"] == "Adele"


def test_a_device_that_was_signed_out_says_so_and_makes_no_namesake(visit, api):
    ada = visit().open()
    ada.field("Name in seat 1").fill("Ada")
    ada.start("Solo")
    expect(ada.open("#/").heading("Your games")).to_be_visible()
    lost = Person(api, made=ada.player)
    lost.device().send("DELETE", f"/tokens/{lost.token_id()}")
    for _ in range(2):
        ada.button("Start the game").dispatch_event("click")
        expect(ada.page.get_by_role("dialog")).to_contain_text("no longer plays as Ada")
        assert ada.player is None
        ada.button("Close").click()
    ada.confirm("Start the game", "Go on as a new player")
    ada.start("Solo")
    assert ada.player["name"] != "Ada"


def test_devices_can_be_told_apart_and_each_signed_out(visit, api):
    agent = "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"
    phone = visit(user_agent=agent, **PHONE).open()
    phone.start("Solo")
    me = Person(api, made=phone.player)
    code, desk = me.code("recovery"), visit().open("#/me")
    desk.field("Link code or recovery code").fill(me.code())
    desk.button("Use the code").click()
    devices = desk.page.locator(".devices li")
    expect(devices).to_contain_text([re.compile("Firefox, Android.*last used"), "this one"])

    desk.button("Sign out").first.click()
    expect(desk.heading("Sign out Firefox, Android?")).to_be_visible()
    desk.field("It was lost or stolen").check()
    desk.button("Yes, sign out").click()
    expect(devices).to_have_count(1)
    assert me.get().status_code == 401 and not works(api, code)

    last = Person(api, made=desk.player)
    desk.button("Sign out").click()
    expect(desk.page.get_by_role("dialog")).to_contain_text("lose this player for good")
    desk.button("Yes, sign out").click()
    expect(desk.text("Your first game makes you")).to_be_visible()
    assert last.get().status_code == 401 and not desk.page.get_by_role("dialog").count()


def test_a_player_downloads_their_data(visit, api):
    ada = visit().become(me := Person(api)).open("#/me")
    with ada.page.expect_download() as download:
        ada.button("Download my data").click()
    text = download.value.path().read_text()
    assert json.loads(text)["profile"]["id"] == me.id and me.token not in text
