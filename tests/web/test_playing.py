"""One person at the table."""

import json
import re

from playwright.sync_api import expect

from tests.support.api import OPEN, PLAYER, ok
from tests.web.playthroughs import first, game_at, playthrough
from tests.web.visitor import PHONE

CATEGORIES = ["trees", "mountains", "fields", "buildings", "water", "animals"]


def test_a_whole_game_against_a_bot(visit, api):
    ada = visit().open()
    page = ada.page
    page.get_by_label("Name in seat 1").fill("Ada")
    ada.start("Against bots")
    path = f"/v1/games/{ada.game_id}"

    ada.play_turn()
    expect(page.locator(".others .seat-note")).to_contain_text("Last turn: placed")
    expect(page.locator(".others .board .token")).to_have_count(3)
    while ada.await_turn():
        ada.play_turn()

    result = ok(api.get(path))["result"]
    verdicts = {(0,): "You win", (1,): "Easy bot wins", (0, 1): "Ada and Easy bot share the win"}
    expect(page.locator("h1")).to_have_text(verdicts[tuple(result["winners"])])
    ranked = [result["scores"][seat] for seat in sorted((0, 1), key=result["ranks"].__getitem__)]
    expect(page.locator(".sheet td")).to_have_text(
        [str(score[row]) for row in [*CATEGORIES, "total"] for score in ranked]
    )

    with page.expect_download() as download:
        ada.button("Download record").click()
    assert json.loads(download.value.path().read_text()) == ok(api.get(f"{path}/record"))

    ada.button("Rematch").click()
    expect(page.locator(".dock.mine")).to_be_visible()
    assert ada.game_id == ok(api.get(path))["rematch"]
    assert ok(api.get(f"/v1/games/{ada.game_id}"))["turn"]["seat"] == 1
    expect(page.locator(".own h2")).to_have_text("Ada")
    assert ok(api.get(path))["seats"][0]["player_id"] == ada.player["id"]


def test_lit_cells_and_their_points_are_the_servers(visit, api):
    table = game_at(api, playthrough(players=1, side="A", spirits=False), 28)
    ada = visit().sit_at(table, 0)
    if not table.view(0)["turn"]["took_tokens"]:
        ada.press(ada.page.locator(".space.available").first)
    game = table.view(0, legal_moves=True)
    seen = set()

    for index, color in enumerate(game["turn"]["hand"]):
        ada.page.locator(".hand button").nth(index).click()
        legal = [move for move in game["legal_moves"] if move.get("color") == color]
        expect(ada.page.locator(".cell.legal")).to_have_count(len(legal))
        for move in legal:
            after = ok(table.post("/moves/preview", {"moves": [move]}, 0))
            gain = after["seats"][0]["score"]["total"] - game["seats"][0]["score"]["total"]
            seen.add(gain)
            label = re.compile(f"place here for {gain} point")
            expect(ada.cell(move["cell"])).to_have_attribute("aria-label", label)
            if gain > 0:
                expect(ada.page.locator(f"[data-badge={move['cell']}]")).to_have_text(f"+{gain}")
    assert len(seen) > 1


def test_settling_an_animal_undoing_and_reloading(visit, api):
    case = playthrough(players=1, side="A", spirits=False)
    before = first(case, "place_cube")
    card, cell = case["moves"][before]["card"], case["moves"][before]["cell"]
    table = game_at(api, case, before)
    ada = visit().sit_at(table, 0)

    ada.page.locator(f".own [data-card={card}]").click()
    ada.press(ada.cell(cell))
    assert table.view()["seats"][0]["cubes"] == {cell: card}

    ada.page.reload()
    expect(ada.page.locator(f"[data-cube={cell}]")).to_be_visible()
    ada.press(ada.button("Undo"))
    expect(ada.page.locator(".cube")).to_have_count(0)
    assert table.view()["seats"][0]["cubes"] == {}


def test_a_hint_leads_through_a_turn(visit, api):
    table = api.create(PLAYER, seed=1, hints=True, spirits=True)
    ada = visit().sit_at(table, 0)
    version = ada.version
    ada.button("Hint").click()
    expect(ada.page.locator(".hinted")).to_have_count(1)

    advised = ok(table.get(f"/hints/{version}-hard", 0))["moves"]
    expect(ada.page.locator(".sentence")).to_contain_text("Why this turn: It ")
    ada.button("Follow hint").click(click_count=len(advised) + 1)  # All but the end may be quick.
    ada.await_version(version + len(advised) - 1)
    assert table.view()["turn"]["number"] == 1
    ada.press(ada.button("Follow hint"))
    assert [event["move"] for event in table.events(after=version)] == advised
    expect(ada.button("Hint")).to_be_visible()


def test_a_turn_by_keyboard_alone(visit, api):
    table = api.create(PLAYER, seed=1)
    ada = visit().sit_at(table, 0)
    keyboard, dealt = ada.page.keyboard, table.view()
    card = ada.page.locator(".row .card").first
    for _ in range(16):
        keyboard.press("Tab")
        if card.evaluate("card => card === document.activeElement"):
            break
    ada.press("Enter")

    ada.press("1")
    ada.press("u")
    ada.press("2")
    expect(ada.cell("c3")).to_be_focused()
    keyboard.press("2")
    for arrow, key in [("ArrowUp", "Enter"), ("ArrowLeft", "Space"), ("ArrowDown", "Enter")]:
        keyboard.press(arrow)
        ada.press(key)
    ada.press("e")

    game, (one, two, three) = table.view(), dealt["spaces"][1]
    assert game["seats"][0]["board"] == {"c2": [two], "b2": [one], "b3": [three]}
    assert game["seats"][0]["cards"] == [{"id": dealt["row"][0], "placed": 0}]
    assert game["turn"]["number"] == 2


def test_a_newcomer_on_a_phone_is_playing_after_one_press_on_the_first_screen(visit):
    ada = visit(**PHONE).open()
    expect(ada.button("Play now")).to_be_in_viewport()
    ada.button("Play now").tap()
    assert ada.await_turn()


def test_solo_on_a_phone(visit, api):
    ada = visit(**PHONE).open()
    page = ada.page
    page.get_by_role("radio", name="B: islands").check()
    ada.start("Solo")
    path = f"/v1/games/{ada.game_id}"
    row = ok(api.get(path))["row"]

    ada.press(page.locator(".space.available").first)
    dock, board = (page.locator(part).bounding_box() for part in (".dock", ".own .board"))
    assert board["y"] >= 0 and board["y"] + board["height"] <= dock["y"]
    assert min(ada.cell("g4").bounding_box()[side] for side in ("width", "height")) >= 40
    for cell in ("a1", "d2", "g4"):
        ada.press(ada.cell(cell))
    ada.button("Swap a card").tap()
    ada.press(page.locator(f".row [data-card={row[1]}]"))
    assert row[1] not in ok(api.get(path))["row"]

    ada.button("Resign").tap()
    ada.button("Keep playing").tap()
    assert ok(api.get(path))["status"] == "playing"
    ada.button("Resign").tap()
    ada.button("Yes, resign").tap()
    expect(ada.heading("Game abandoned")).to_be_in_viewport()


def test_a_move_whose_answer_is_lost_counts_once(visit, api):
    table = api.create(PLAYER, seed=1)
    ada = visit().sit_at(table, 0)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ada.page.route(re.compile(r"/moves\?"), lose_the_answer, times=1)
    ada.press(ada.page.locator(".space.available").first)
    expect(ada.page.locator(".hand button")).to_have_count(3)
    expect(ada.page.get_by_role("alert")).to_have_count(0)
    assert [event["type"] for event in table.events()].count("moved") == 1


def test_a_move_on_an_outdated_table_says_what_to_do(visit, api):
    table = api.create(PLAYER, seed=1)
    ada = visit().sit_at(table, 0)

    def let_another_tab_move_first(route):
        ok(table.move(0, {"type": "take_tokens", "space": 2}))
        route.continue_()

    ada.page.route(re.compile(r"/moves\?"), let_another_tab_move_first, times=1)
    ada.press(ada.page.locator(".space.available").first)
    expect(ada.page.get_by_role("alert")).to_contain_text("Look again, and choose anew")
    ada.press(ada.cell("a1"))
    expect(ada.page.get_by_role("alert")).to_have_count(0)


def test_a_player_learns_that_the_clock_ran_out(visit, api):
    table = api.create(PLAYER, OPEN, turn_seconds=1)
    ada = visit().sit_at(table, 0)
    ok(table.post("/join", {"invite": table.invite}))
    expect(ada.page.get_by_text("Your clock ran out, so a bot finished")).to_be_visible()
    # Otherwise the clocks would keep the shared worker busy.
    table.post("/resign", seat=0)
