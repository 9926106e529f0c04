"""The page says what has happened and what is coming, and shows nothing old as new."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.web.playthroughs import game_at, playthrough

pytestmark = pytest.mark.long

SMALL = {"viewport": {"width": 360, "height": 640}}


def named(*names):
    return [PLAYER | {"name": name} for name in names]


def test_a_seat_that_never_moved_is_not_told_that_it_won(visit, api):
    table = api.create(*named("Ada", "Bo"), turn_seconds=1)
    table.view(1, until="my_turn", wait=60)
    ada = visit().sit_at(table, 0)
    expect(ada.page.locator(".table-top .note")).to_contain_text("Ada: the clock ran out")
    ok(table.post("/resign", seat=1))
    expect(ada.heading("A bot wins for Ada")).to_be_visible()
    expect(ada.page.locator(".verdict .note")).to_contain_text("Ada: the clock ran out")
    ada.link("Replay").click()
    ada.button("Next move").click()
    expect(ada.page.locator(".headline")).to_contain_text("A bot, for Ada:")
    expect(ada.page.locator(".note")).to_contain_text("Ada: the clock ran out")


def test_everyone_learns_that_the_clock_put_a_seat_out(visit, api):
    table = api.create(*named("Ada", "Bo", "Cy"), turn_seconds=2, on_timeout="resign")
    for seat in (0, 2):
        page = visit().sit_at(table, seat).page
        expect(page.locator(".note").first).to_contain_text("Ada ran out of time, is out")
        expect(page.get_by_text("out of time", exact=True).first).to_be_visible()
        assert page.get_by_text("a bot finished").count() == 0


def test_a_tie_says_how_it_was_settled(visit, api):
    table = game_at(api, playthrough(name="a shared win"))
    expect(visit().sit_at(table, 0).page.locator(".note")).to_contain_text("Level on points, and")


def test_the_dock_announces_the_end(visit, api):
    case = playthrough(players=1, side="A", spirits=False)
    ada = visit(**SMALL).sit_at(game_at(api, case, -1), 0)
    expect(ada.page.locator(".dock .ending")).to_contain_text("Ending this turn ends the game")
    expect(ada.page.locator(".dock .ending")).to_be_in_viewport()

    case = playthrough(players=4, side="B", spirits=True)
    frames = ok(game_at(api, case).get("/frames"))["frames"]
    begun = next(frame for frame in frames if frame["game"]["last_round"])
    if begun["game"]["turn"]:
        ada.sit_at(game_at(api, case, begun["number"] - 1), begun["seat"])
        expect(ada.page.locator(".ending")).to_contain_text("begins the last round")
        ada.press(ada.button("End turn"))
        expect(ada.page.locator(".dock").get_by_text("Last round")).to_be_in_viewport()


def test_your_games_follow_a_rematch_and_outlast_an_outage(visit, api, shared_redis):
    waiting, over = api.create(PLAYER, PLAYER), api.create(*named("Bo", "Ada"))
    ok(over.post("/resign", seat=0))
    over.await_status("finished")
    replica = {"redis_url": shared_redis.url, "workers": 0, "port": processes.free_port()}
    with processes.server(**replica) as server:
        ada = visit(server.url).sit_at(waiting, 1).sit_at(over, 1).open("#/")
        verbs = ada.page.locator(".your-games .verb")
        expect(verbs).to_have_text(["Resume", "Result"])
        scorer = ada.context.new_page()
        scorer.goto(f"{server.url}/#/score")
        scorer.get_by_role("radio", name="tree of height 3").check()
        expect(scorer.locator(".sheet tfoot td")).to_have_text("0")

    scorer.locator("[data-cell=a1][role=button]").click()
    expect(scorer.locator(".sheet tfoot td")).to_have_text("…")
    expect(ada.page.get_by_text("This list may be out of date")).to_be_visible()
    expect(verbs).to_have_count(2)
    ok(over.post("/rematch", seat=0))

    with processes.server(**replica):
        expect(scorer.locator(".sheet tfoot td")).to_have_text("7")
        expect(ada.page.locator(".your-games li").first).to_contain_text("Your turn")
        for page in (ada.page, scorer):
            expect(page.get_by_role("alert")).to_have_count(0)
        ada.page.locator(".your-games a").first.click()
        assert ada.await_turn()


def test_seven_tabs_all_play_and_follow(visit, api):
    tables, ada = [api.create(PLAYER, PLAYER) for _ in range(7)], visit()
    tabs = []
    for table in tables:
        ada.page = ada.context.new_page()
        tabs.append(ada.sit_at(table, 0).page)
    ada.press(ada.page.locator(".space.available").first)
    ok(tables[0].move(0, {"type": "take_tokens", "space": 0}))
    expect(tabs[0].locator(".hand button")).to_have_count(3)
    ada.page = tabs[1]
    ada.press(ada.page.locator(".space.available").first)


def test_the_help_has_the_catalogs_numbers_for_the_game_in_play(visit, api):
    ada = visit().sit_at(api.create(PLAYER, EASY, mountain_scoring="linear"), 0)
    ada.button("How to play").click()
    scales, text = ok(api.get("/v1/catalog"))["scales"], ada.page.locator(".help").inner_text()
    assert "1, 2 or 3 points by height, but only beside" in text
    for numbers in (scales["river"]["points"], scales["suns"]["thresholds"]):
        assert ", ".join(map(str, numbers)) in text
    assert all(word in text for word in ("shortest path", "swap one card", "A tie goes"))


def test_the_reference_leads_to_the_page_and_explains_a_seat_token(visit, api):
    ada = visit().open("docs")
    ada.link("Play in the browser").click()
    expect(ada.heading("New game")).to_be_visible()
    answer = Api(api.url).post("/v1/games", {"seats": [PLAYER]}, api.create(PLAYER).tokens[0])
    assert "A seat token serves only its own game" in ok(answer, 401)["detail"]


def test_a_game_made_in_the_reference_links_to_its_seat(visit):
    ada = visit().open("docs")
    operation = ada.page.locator(
        ".opblock-post", has=ada.page.locator('[data-path="/v1/games"]')
    ).first
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.locator("textarea").fill('{"seats": [{"kind": "player"}], "visibility": "private"}')
    operation.get_by_role("button", name="Execute").click()
    ada.link("Open this game in the browser").click()
    assert ada.await_turn() and "seat_" not in ada.page.url
    ada.press(ada.page.locator(".space.available").first)


def test_the_clock_shows_the_servers_time_on_a_device_that_is_fast(visit, api):
    table, ada = api.create(PLAYER, PLAYER, turn_seconds=120), visit()
    ada.page.clock.install(time=datetime.now() + timedelta(minutes=2))
    expect(ada.sit_at(table, 0).page.get_by_role("timer")).to_have_text(re.compile(r"2:00|1:\d\d"))
    table.post("/resign", seat=0)


def test_solo_says_what_each_sun_was_for(visit, api):
    case = playthrough(players=1, side="A", spirits=False)
    said = visit().sit_at(game_at(api, case), 0).page.locator(".suns p")
    expect(said).to_contain_text("1 for side A and 2 for playing without a spirit")
    shares = re.findall(r"(\d+) for", said.text_content())
    assert sum(map(int, shares)) == case["expect"]["suns"]
