"""A lasting player on the page: devices, challenges, ratings, history and deletion."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import processes
from tests.support.api import OPEN, PLAYER, Api, ok
from tests.support.players import Person
from tests.support.processes import eventually

pytestmark = pytest.mark.long


def use_code(visitor, code):
    visitor.open("#/me").page.get_by_label("Link code or recovery code").fill(code)
    visitor.button("Use the code").click()


def test_a_player_is_made_moved_recovered_and_deleted(visit, api):
    older = api.create(PLAYER, PLAYER)
    ada = visit().sit_at(older, 0).open("#/")
    assert ada.player is None
    ada.start("Solo")
    game, player = ada.game_id, ada.player
    ada.open("#/")
    expect(ada.page.locator(".your-games li")).to_have_count(2)

    ada.link("Your profile").click()
    ada.page.get_by_label("Your name").fill("Ada")
    ada.button("Save the name").click()
    expect(ada.heading("Ada")).to_be_visible()
    ada.button("Link another device").click()
    phone = visit()
    use_code(phone, "wrong")
    expect(phone.page.get_by_role("alert")).to_contain_text("That code is wrong")
    use_code(phone, ada.page.get_by_label("Enter this on the other").text_content().lower())
    expect(phone.heading("Ada")).to_be_visible()
    phone.open(f"#/game/{game}").await_version(2)
    phone.play_turn()

    ada.button("Make a recovery code").click()
    recovery = ada.page.get_by_label("Keep this somewhere safe").text_content()
    expect(ada.page.locator(".devices li")).to_have_count(2)
    ada.button("Sign out").last.click()
    ada.button("Yes, sign out").click()
    expect(ada.page.locator(".devices li")).to_have_count(1)
    dialog = phone.open("#/me").page.get_by_role("dialog")
    dialog.get_by_label("Link code or recovery code").fill(recovery)
    dialog.get_by_role("button", name="Use the code").click()
    phone.button("Delete my player").click()
    phone.button("Yes, delete").click()
    expect(phone.page.get_by_text("Your first game makes you")).to_be_visible()
    assert api.get(f"/v1/players/{player['id']}").status_code == 404

    ada.open("#/").button("Go on as a new player").click()
    ada.start("Solo")
    assert ada.player["id"] != player["id"]
    assert ada.open(f"#/game/{older.id}").await_turn()


def test_a_rated_challenge_reaches_home_through_the_feed_and_ends_in_the_history(visit, api):
    bo = Person(api, "Bo")
    guest, waits = visit().become(bo), []
    guest.page.on("request", lambda r: "wait=" in r.url and waits.append(r.url))
    expect(guest.open("#/").heading("New game")).to_be_visible()
    ada = visit().open(f"#/player/{bo.id}")
    ada.button("Challenge").click()
    ada.button("Send the challenge").click()

    guest.link("You are challenged").click()
    assert waits and all("/me/events" in url for url in waits)
    expect(guest.page.get_by_text("runs out 2 times, you lose")).to_be_visible()
    guest.button("Accept").click()
    for person in (ada, guest):
        assert person.await_turn()
        person.play_turn()
    guest.button("Resign").click()
    guest.button("Yes, resign").click()
    expect(ada.page.get_by_text(re.compile(r"Your rating: \+\d+"))).to_be_visible()

    ada.link("Your profile").click()
    expect(ada.page.locator(".history li")).to_contain_text("1st place")
    rating = ok(api.get(f"/v1/players/{ada.player['id']}"))["rating"]["value"]
    expect(ada.page.locator(".figures dd").first).to_contain_text(str(int(rating + 0.5)))


def test_the_leaderboard_lists_programs_to_challenge(visit, api):
    ada = visit().open("#/leaderboard")
    expect(ada.page.locator(".leaderboard").get_by_text("Expert bot")).to_be_visible()
    ada.page.get_by_title("Challenge Easy bot").click()
    ada.button("Send the challenge").click()
    assert ada.await_turn()
    game = ok(api.get(f"/v1/games/{ada.game_id}"))
    assert game["options"]["rated"] and game["seats"][1]["level"] == "easy"
    ada.button("Resign").click()
    ada.button("Yes, resign").click()
    expect(ada.page.get_by_text("No rating changed, since a player never moved")).to_be_visible()


def test_a_game_that_has_expired_opens_from_the_history(visit, redis):
    with processes.server(redis_url=redis.url, finished_ttl=1) as server:
        api = Api(server.url)
        table = (me := Person(api)).beat(Person(api, "Bo"), visibility="private")
        eventually(lambda: table.get(seat=0).status_code == 404)
        ada = visit(server.url).become(me).open("#/me")
        ada.link("1st place").click()
        expect(ada.heading("You win")).to_be_visible()
        expect(ada.page.locator(".note")).to_contain_text("Bo resigned")
        ada.link("Review").click()
        expect(ada.page.locator(".chart")).to_be_visible()
        ada.link("Back to the result").click()
        ada.confirm("Challenge Bo", "Send the challenge")
        expect(ada.heading("Waiting for Bo to answer")).to_be_visible()


def test_guests_come_and_go_and_dead_invites_say_so(visit, api):
    table = api.create(PLAYER, OPEN, OPEN, turn_seconds=60, on_timeout="resign")
    guest = visit().open(f"#/game/{table.id}")
    guest.page.get_by_label("paste the host").fill(f"{api.url}/#/join/{table.id}/{table.invite} ")
    guest.button("Take a seat").click()
    expect(guest.page.get_by_text("If your clock runs out, you lose")).to_be_visible()
    guest.button("Join the game").click()
    guest.button("Leave the table").click()
    expect(guest.heading("New game")).to_be_visible()
    assert [seat["kind"] for seat in table.view()["seats"]] == ["player", "open", "open"]

    full, cancelled = (api.create(PLAYER, OPEN, visibility="private") for _ in range(2))
    ok(full.post("/join", {"invite": full.invite}))
    expect(guest.open(f"#/join/{full.id}/{full.invite}").heading("is full")).to_be_visible()
    guest.open(f"#/join/{cancelled.id}/{cancelled.invite}")
    expect(guest.heading("There is a seat for you")).to_be_visible()
    api.delete(cancelled.path, cancelled.host)
    expect(guest.heading("cancelled or has expired")).to_be_visible()


def test_a_public_game_does_not_make_the_next_one_public(visit, api):
    ada = visit().open()
    ada.page.get_by_text("More options").click()
    ada.page.get_by_label("Who can watch").select_option("public")
    ada.start("Solo")
    ada.open("#/").start("Invite friends", "Create the invite")
    assert ok(api.get(f"/v1/games/{ada.game_id}"))["options"]["visibility"] == "unlisted"
    ada.button("Seat a bot").click()
    assert ada.await_turn()
