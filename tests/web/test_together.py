"""Several people: by invite, on one screen, and through the lobby."""

from playwright.sync_api import expect

from tests.support import processes
from tests.support.api import OPEN, PLAYER, ok
from tests.support.competitions import Contest
from tests.support.players import Person
from tests.web.playthroughs import game_at, playthrough
from tests.web.visitor import PHONE

HOSTILE = "<img src=x onerror=alert(1)>"


def test_two_browsers_by_invite_through_an_outage(visit, api, shared_redis):
    ada = visit().open()
    ada.page.get_by_label("Name in seat 1").fill("Ada")
    ada.page.get_by_text("More options").click()
    ada.page.get_by_label("Who can watch").select_option("private")
    ada.start("Invite friends", "Create the invite")
    invite = ada.page.get_by_label("Invite link").text_content().removeprefix(f"{api.url}/")

    # Bruno comes through a replica of his own, which goes down and comes back.
    replica = {"redis_url": shared_redis.url, "workers": 0, "port": processes.free_port()}
    with processes.server(**replica) as server:
        bruno = visit(server.url, **PHONE).open(invite)
        bruno.page.get_by_label("Your name").fill("Bruno")
        bruno.button("Join the game").tap()
        expect(bruno.page.locator(".headline")).to_have_text("Ada is playing")
        assert "invite" not in bruno.page.url
        assert ada.await_turn()
        ada.press(ada.page.locator(".space.available").first)
        ada.press(ada.cell("a1"))
        expect(bruno.page.locator(".others .board .token")).to_have_count(1)

    expect(bruno.page.get_by_role("alert")).to_contain_text("Connection lost")
    for target in (ada.cell("a2"), ada.cell("a3"), ada.button("End turn")):
        ada.press(target)

    with processes.server(**replica):
        assert bruno.await_turn()
        expect(bruno.page.get_by_role("alert")).to_have_count(0)
        expect(bruno.page.locator(".others .cell.recent")).to_have_count(3)
        bruno.play_turn()
        assert ada.await_turn()
        expect(ada.page.locator(".others .board .token")).to_have_count(3)

        bruno.button("Resign").tap()
        bruno.button("Yes, resign").tap()
        expect(ada.heading("You win")).to_be_visible()
        expect(bruno.heading("Ada wins")).to_be_visible()
        ada.button("Rematch").click()
        bruno.button("Join the rematch").tap()
        expect(bruno.page.locator(".dock.mine")).to_be_visible()
        expect(ada.page.locator(".headline")).to_have_text("Bruno is playing")


def test_friends_on_one_screen_keep_their_spirits_hidden(visit, api):
    friends = visit().open()
    page = friends.page
    page.get_by_role("radio", name="On one screen").check()
    page.get_by_label("Name in seat 1").fill("Ada")
    page.get_by_label("Name in seat 2").fill("Bruno")
    page.get_by_label("Spirits").check()
    page.get_by_label("Clock").select_option("300")
    friends.start("On one screen")
    expect(page.get_by_role("timer")).to_contain_text(":")

    for name in ("Ada", "Bruno"):
        expect(page.locator(".own h2")).to_have_text(name)
        expect(page.locator(".own .card.spirit")).to_have_count(0)
        friends.button("Show my spirits").click()
        friends.press(page.locator(".spirit-choice .card").first)
        friends.play_turn()
    game = ok(api.get(f"/v1/games/{friends.game_id}"))
    assert (game["turn"]["number"], game["options"]["turn_seconds"]) == (3, 300)

    friends.button("Resign").click()
    friends.button("Yes, resign").click()
    friends.button("Rematch").click()
    expect(page.get_by_text("Two spirits wait for Bruno")).to_be_visible()


def test_joining_and_watching_from_the_lobby(visit, api):
    table = api.create({"kind": "player", "name": "Lobby host"}, OPEN, visibility="public")
    guest = visit().open()
    guest.link("Lobby host").click()
    guest.button("Join the game").click()
    expect(guest.page.locator(".own h2")).to_be_visible()
    assert guest.page.locator(".own h2").text_content() == guest.player["name"]

    watcher = visit().open()
    watcher.link("Lobby host").click()
    expect(watcher.page.get_by_text("Watching")).to_be_visible()
    table.play_turn(0)
    expect(watcher.page.locator(".board .token")).to_have_count(3)
    expect(watcher.button("End turn")).to_have_count(0)

    guest.link("Harmonies").click()
    guest.page.get_by_role("link").filter(has_text="Your turn").click()
    assert guest.await_turn()


def test_links_that_lead_nowhere_say_what_to_do(visit, api):
    table = api.create(PLAYER, OPEN)
    guest = visit().open(f"#/join/{table.id}/cut_short")
    expect(guest.page.get_by_role("alert")).to_contain_text("Ask the host for the whole invite")

    ok(table.post("/join", {"invite": table.invite}))
    guest.open(f"#/join/{table.id}/{table.invite}.")
    expect(guest.heading("This table is full")).to_be_visible()

    guest.open("#/").start("Invite friends", "Create the invite")
    cancelled = guest.game_id
    guest.confirm("Cancel the game", "Yes, cancel it")
    expect(guest.heading("New game")).to_be_visible()
    guest.open(f"#/game/{cancelled}")
    expect(guest.heading("This game was cancelled")).to_be_visible()
    guest.open(f"#/game/{'0' * len(cancelled)}")
    expect(guest.page.get_by_role("alert")).to_contain_text("Check the link, or start a new one")


def test_names_stay_text(visit, api):
    named = {"kind": "player", "name": HOSTILE}
    case = playthrough(players=2, side="A", spirits=False)
    waiting = api.create(named, OPEN, visibility="public")
    playing = game_at(api, case, 20, [named, named])
    over = game_at(api, case, seats=[named, named])
    over.await_status("finished")
    contest = Contest.new(hostile := Person(api, HOSTILE), "swiss", name=HOSTILE)
    contest.join(hostile)
    guest = visit(**PHONE)

    games = [f"game/{table.id}" for table in (waiting, playing, over)]
    for screen in [
        "",
        f"join/{waiting.id}",
        *games,
        f"replay/{over.id}",
        f"player/{hostile.id}",
        "competitions",
        f"competition/{contest.id}",
        f"game/{Person(api).challenge(hostile).id}",
    ]:
        guest.page.goto("about:blank")
        guest.open(f"#/{screen}")
        expect(guest.page.get_by_text(HOSTILE).first).to_be_visible()
        assert guest.page.locator("main img").count() == 0
        assert guest.page_width == 360
    api.delete(waiting.path, waiting.host)


def test_a_watcher_sees_players_leave_decline_accept_and_be_deleted(visit, api):
    ada, bo, cy = Person(api), Person(api, "Bo"), Person(api, "Cy")
    table = api.create(PLAYER, OPEN, cy.seat, token=ada.token, visibility="public")
    ok(api.post(f"{table.path}/join", None, bo.token))
    watcher = visit().open(f"#/game/{table.id}")
    expect(watcher.page.locator(".seat-list .player")).to_have_count(2)
    api.post(f"{table.path}/leave", None, bo.token)
    expect(watcher.page.locator(".seat-list .player")).to_have_count(1)
    api.post(f"{table.path}/leave", None, cy.token)
    expect(watcher.heading("Cy declined the challenge")).to_be_visible()
    expect(watcher.page.locator(".notice")).to_have_count(0)

    table = ada.beat(bo, visibility="public")
    rematch = ok(table.post("/rematch", seat=0))["game"]["id"]
    ok(table.post("/rematch", seat=1))
    watcher = visit().open(f"#/game/{rematch}")
    expect(watcher.page.locator(".headline")).to_have_text("Bo is playing")
    bo.send("DELETE")
    expect(watcher.heading("Ada wins")).to_be_visible()
    expect(watcher.page.get_by_text("Bo", exact=True)).to_have_count(0)
