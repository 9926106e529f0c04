"""The daily deal, a club's challenge and a tournament, on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import ok
from tests.support.competitions import Contest, soon
from tests.support.players import Person
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long
PLAY_TODAY = "Play today’s deal"


def play_a_turn_and_resign(visitor):
    assert visitor.await_turn()
    if (spirits := visitor.page.locator(".spirit-choice .card")).count():
        visitor.press(spirits.first)
    visitor.play_turn()
    visitor.confirm("Resign", "Yes, resign")


def test_todays_deal_is_one_press_and_one_attempt_on_any_device(visit, api):
    ada = visit(**PHONE).open()
    expect(ada.page.locator(".par")).to_contain_text(re.compile(r"\d+ points"))
    today = ok(api.get("/v1/daily"))
    assert f" {today['par']} points" in ada.page.locator(".par").text_content()
    ada.button(PLAY_TODAY).tap()
    assert ada.await_turn()
    desk = visit().become(Person(api, made=ada.player).device()).open("#/")
    desk.link("Go to your game").click()
    assert desk.await_turn() and desk.game_id == ada.game_id

    play_a_turn_and_resign(ada)
    expect(ada.heading("This attempt scores")).to_be_visible()
    expect(ada.text("Replay and review open when the deal closes")).to_be_visible()
    assert not ada.link("Review").count() + ada.button("Rematch").count()
    ada.link("Standings").tap()
    expect(ada.text(re.compile(r"Your result: \d+ points?\. Place: \d+"))).to_be_visible()
    expect(desk.open("#/").button("See your game")).to_be_visible()
    assert not desk.button(PLAY_TODAY).count()

    ada.button("The day before").tap()
    ada.link("Replay the bot").tap()
    expect(ada.page.locator(".replaying")).to_be_visible()


def test_a_club_plays_one_deal_by_its_invite_link(visit, api):
    host = visit(**PHONE).open("#/competitions")
    host.button("New competition").tap()
    host.field("Name").fill("Owls")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    host.page.route("**/v1/competitions", lose_the_answer, times=1)
    host.button("Create the competition").tap()
    link = host.field("Invite link").text_content().removeprefix(f"{api.url}/")
    assert len(ok(Person(api, made=host.player).get("/competitions"))["competitions"]) == 1

    guest = visit().open(link.rpartition("/")[0])
    guest.field("Your name").fill("Bo")
    guest.button("Play the deal").click()
    expect(guest.page.get_by_role("alert")).to_contain_text("whole invite link")
    guest.open(link).button("Play the deal").click()
    assert guest.player["name"] == "Bo"
    play_a_turn_and_resign(guest)
    expect(host.page.locator(".ranking li")).to_contain_text(
        re.compile(rf"1{guest.player['name']}cubes")
    )
    host.confirm("Remove", "Yes, remove")
    expect(host.page.locator(".ranking li")).to_contain_text("withdrawn")
    host.confirm("Cancel the competition", "Yes, cancel it")
    expect(host.text("Cancelled")).to_be_visible()


def test_after_the_close_anyone_replays_the_winner(visit, api):
    contest = Contest.new(me := Person(api), "same_deal", closes_at=soon(10))
    table = contest.play(me)
    table.tokens = [me.token]
    table.play_turn(0)
    watcher = visit().open(f"#/competition/{contest.id}")
    watcher.link("Replay the winner").click()
    expect(watcher.page.locator(".replaying")).to_be_visible()
    assert table.id in watcher.page.url


def test_a_tournament_is_made_joined_played_and_followed(visit, api):
    host = visit().become(Person(api, "Ada")).open("#/competitions")
    host.button("New competition").click()
    host.field("Name").fill("Spring cup")
    host.field("Format").select_option("round_robin")
    host.field("Who can enter").select_option("public")
    host.button("Create the competition").click()
    host.confirm("Start now", "Yes, start")
    expect(host.page.get_by_role("alert")).to_contain_text("needs two entrants")

    guest = visit(**PHONE).become(Person(api, "Bo")).open("#/competitions")
    guest.link("Spring cup").tap()
    expect(guest.text("You may meet a player whom you have blocked")).to_be_visible()
    guest.button("Enter").tap()
    expect(guest.text("You are in")).to_be_visible()
    standings = guest.page.url.removeprefix(f"{api.url}/")
    guest.open("#/score")
    host.confirm("Start now", "Yes, start")
    guest.link("Your game with Ada has begun").tap()
    guest.confirm("Resign", "Yes, resign")
    guest.link("Standings").tap()

    expect(host.text("Round 2 of 2")).to_be_visible()
    expect(host.link("Go to your game")).to_be_visible()
    host.confirm("Decide", "A draw")
    expect(guest.open(standings).text("Finished")).to_be_visible()
    expect(guest.page.locator(".ranking li")).to_have_text(
        [re.compile(r"^1Ada.*1\.5$"), re.compile(r"^2Bo.*0\.5$")]
    )
    guest.field("Show").select_option("1")
    expect(guest.page.locator(".pairings li")).to_contain_text("Ada wins")
    assert guest.page_width == 360


def test_long_standings_have_pages_and_find_ones_row(visit, api):
    contest = Contest.new(Person(api), "swiss")
    people = contest.join(*(Person(api, f"P{n}") for n in range(45)))
    last = contest.people[contest.standings()[-1]["player_id"]]
    ada = visit().become(last).open(f"#/competition/{contest.id}")
    ada.button("Find my row").click()
    expect(ada.page.locator(".ranking [aria-current=true]")).to_contain_text(last.name)
    ada.confirm("Leave", "Yes, leave")
    expect(ada.button("Enter")).to_be_visible()
    expect(ada.text(f"{len(people) - 1} entrants")).to_be_visible()
    assert not ada.page.get_by_role("alert").count()
    ada.button("Next page").click()
    expect(ada.button("To the top")).to_be_visible()
