"""Score sheets: at a game's end, in its replay, and for a physical board."""

from playwright.sync_api import expect

from tests.support.api import ok
from tests.support.cases import cases
from tests.web.playthroughs import game_at, playthrough

_BOARDS = """boards => boards.map(board => Object.fromEntries(
    [...board.querySelectorAll(".cell:has(.token)")].map(cell =>
        [cell.dataset.cell, [...cell.querySelectorAll(".token")].map(t => t.classList[1])])))"""
_LIT = "cells => cells.map(cell => cell.dataset.cell)"


def lit_cells(page):
    return set(page.locator(".cell.earning").evaluate_all(_LIT))


def test_a_row_lights_the_cells_that_earned_it(visit, api):
    case = playthrough(players=1, side="B", spirits=True)
    table = game_at(api, case)
    score = table.await_status("finished")["result"]["scores"][0]
    ada = visit().sit_at(table, 0)
    expect(ada.page.locator(".suns .icon")).to_have_count(case["expect"]["suns"])

    categories = {detail["category"] for detail in score["details"]}
    assert len(categories) > 2
    for category in categories:
        details = [detail for detail in score["details"] if detail["category"] == category]
        ada.button(category.capitalize()).press("Enter")
        expect(ada.page.locator(".sheet .lit td")).to_have_text(str(score[category]))
        assert lit_cells(ada.page) == {cell for detail in details for cell in detail["cells"]}
        assert sum(map(int, ada.page.locator(".badge").all_text_contents())) == score[category]


def test_a_shared_win(visit, api):
    table = game_at(api, playthrough(name="a shared win"))
    page = visit().sit_at(table, 0).page
    expect(page.locator("h1")).to_have_text("Player 1 and Player 2 share the win")
    expect(page.locator(".place")).to_have_text(["1st place", "1st place"])


def test_the_replay_shows_the_game_as_it_stood(visit, api):
    case = playthrough(players=3, side="B", spirits=True)
    table = game_at(api, case, 2)
    ok(table.post("/undo", seat=0))
    for move in case["moves"][1:]:
        ok(table.move(table.view()["turn"]["seat"], move))
    watcher = visit().open(f"#/game/{table.id}")
    page, posts = watcher.page, set()
    page.on("request", lambda request: request.method == "POST" and posts.add(request.url))
    watcher.link("Replay").click()

    for step in (0, 47, 100, len(case["moves"]) - 1):
        page.get_by_role("slider").fill(str(step))
        watcher.button("Next move").click()
        expect(page.locator(".sentence")).to_contain_text(
            f"Move {step + 1} of {len(case['moves'])}"
        )
        game = game_at(api, case, step + 1).view()
        seats, turn = game["seats"], game["turn"]
        if turn:
            expect(page.locator(".sentence")).to_contain_text(f"Round {(turn['number'] + 2) // 3} ")
            assert page.locator(".hand .token").count() == len(turn["hand"])
        assert page.locator(".board").evaluate_all(_BOARDS) == [seat["board"] for seat in seats]
        assert page.locator(".cube").count() == sum(len(seat["cubes"]) for seat in seats)
        assert page.locator(".space .token").count() == sum(map(len, game["spaces"]))
        row = page.locator(".row .card").evaluate_all("row => row.map(card => card.dataset.card)")
        assert row == game["row"]
        totals = [f"{seat['score']['total']} points" for seat in seats]
        expect(page.locator(".total")).to_have_text(totals)
    assert not posts


def test_scoring_a_physical_game(visit, api):
    case = cases("scores")[0]
    stacks = [stack["tokens"] for stack in ok(api.get("/v1/catalog"))["stacks"]]
    ada = visit().open("#/score")
    page = ada.page

    for stack in stacks:
        if cells := [cell for cell, tokens in case["board"].items() if tokens == stack]:
            page.locator(f'.palette [value="{",".join(stack)}"]').check()
            for cell in cells:
                ada.cell(cell).click()
    for card in case["cards"]:
        ada.button("Add a card").click()
        page.locator(f"dialog [data-card={card['id']}]").click()
        for _ in range(card["placed"] - 1):
            ada.button(f"One {card['id'].capitalize()} more").click()

    points = [str(points) for points in case["expect"].values()]
    expect(page.locator(".sheet td")).to_have_text(points)
    ada.button("Buildings").click()
    expect(page.locator(".cell.earning:visible")).to_have_count(2)

    ada.confirm("Clear the board", "Yes, clear")
    expect(page.locator(".sheet tfoot td")).to_have_text("0")
    page.reload()
    ada.button("Undo").click()
    expect(page.locator(".sheet td")).to_have_text(points)
    suns = ok(api.post("/v1/score/sheet", {"boards": [{k: case[k] for k in ("board", "cards")}]}))
    expect(page.locator(".suns .icon")).to_have_count(suns["suns"])


def test_the_scorer_ranks_a_table_and_keeps_the_board_of_the_first_release(visit):
    old = {"side": "A", "mountain_scoring": "standard", "board": {"a1": ["brown", "green"]}}
    ada = visit().remember("scorer", old | {"cards": []}).open("#/")
    page = ada.page
    ada.link("Score the game here").click()
    page.get_by_label("Player’s name").fill("Ada")
    ada.button("Add a player").click()
    page.get_by_label("Player’s name").fill("Bo")
    expect(ada.heading("Ada wins")).to_be_visible()

    ada.button("Add a card").click()
    page.get_by_label("Search").fill("SALM")
    page.locator("dialog .card").click()
    expect(ada.heading("Bo wins")).to_be_visible()
    expect(page.locator(".sheet tfoot td")).to_have_text(["3", "3"])
    expect(page.locator(".result .note")).to_contain_text("most animals settled wins: 1 : 0")

    ada.button("Add a card").click()
    page.locator("dialog .card.spirit").first.click()
    ada.button("Add a card").click()
    expect(page.get_by_text("only one spirit")).to_be_visible()
    expect(page.locator("dialog .card.spirit")).to_have_count(0)
    page.keyboard.press("Escape")

    page.locator(".sitters button").first.click()
    ada.confirm("Remove this player", "Yes, remove")
    expect(page.locator(".sheet thead th")).to_have_text(["Category", "Bo"])
    ada.button("Undo").click()
    expect(page.locator(".sheet thead th")).to_have_text(["Category", "Ada", "Bo"])
