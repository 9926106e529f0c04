"""What a hurried hand, a small screen or a covered card must not cause."""

import pytest
from playwright.sync_api import expect

from tests.support.api import EASY, PLAYER, ok
from tests.web.visitor import PHONE


def test_a_double_click_is_one_action(visit, api):
    table = api.create(PLAYER, seed=1)
    ada = visit().sit_at(table, 0)
    page = ada.page
    ada.press(page.locator(".space.available").first)
    version = ada.version
    ada.double_click(ada.cell("a1"))
    ada.press(ada.cell("a2"))
    ada.press(ada.cell("a3"))
    ada.button("Swap a card").click()
    ada.double_click(page.locator(".row .card").first)
    assert table.view()["version"] == version + 4 and not table.view()["seats"][0]["cards"]

    ada.sit_at(api.create(PLAYER, PLAYER, spirits=True, hints=True), 0, 1)
    page.keyboard.press("h")
    expect(ada.button("Hint")).to_be_disabled()
    box = ada.button("Show my spirits").bounding_box()
    for _ in range(2):  # Off its centre, where a card will be.
        page.mouse.click(box["x"] + 20, box["y"] + 5, delay=40)
    page.wait_for_timeout(300)
    expect(page.locator(".spirit-choice .card")).to_have_count(2)
    expect(page.locator(".headline")).to_contain_text("Choose your spirit")

    ada.open("#/score")
    ada.double_click(ada.cell("a1"))
    expect(page.locator(".entry .token.blue:not(.palette *)")).to_have_count(1)
    ada.double_click(ada.button("Add a card"))
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".stepper")).to_have_count(0)
    ada.double_click(ada.button("Clear the board"))
    expect(page.locator(".entry .board .token")).to_have_count(1)
    ada.button("Yes, clear").click()
    expect(page.locator(".entry .board .token")).to_have_count(0)


def test_a_question_to_resign_does_not_pass_to_the_next_seat(visit, api):
    table = api.create(PLAYER, PLAYER, turn_seconds=5)
    friends = visit().sit_at(table, 0, 1)
    friends.button("Resign").click()
    name = friends.page.locator("dialog p").text_content().partition(" gives up")[0]
    expect(friends.page.locator(".own h2")).not_to_have_text(name)
    assert friends.page.get_by_role("dialog").count() == 0
    table.post("/resign", seat=0)


def test_on_a_phone_a_card_is_seen_large_before_it_is_taken(visit, api):
    table = api.create(PLAYER, EASY, EASY, seed=1)
    ada = visit(**PHONE).sit_at(table, 0)
    card, page = ada.page.locator(".row .card").first, ada.page
    assert card.bounding_box()["width"] >= 90
    names = page.locator(".standings .name")
    expect(names).to_have_text(["Player 1", "Easy bot 2", "Easy bot 3"])
    assert names.evaluate_all("names => names.every(n => n.scrollWidth <= n.clientWidth)")

    card.tap()
    site = ok(table.get("/seats/0/habitats"))["cards"][0]["sites"][0]
    expect(page.locator("dialog .site")).to_have_count(len(site["cells"]))
    expect(page.locator("dialog .ghost .token")).to_have_count(len(site["missing"]))
    assert not table.view()["seats"][0]["cards"]
    ada.press(ada.button("Take"))
    expect(page.locator(".own .lacks i")).to_have_count(len(site["missing"]))


@pytest.mark.parametrize("size", [(1366, 650), (740, 360), (360, 640)])
def test_the_dock_does_not_cover_the_board(visit, api, size):
    ada = visit(viewport={"width": size[0], "height": size[1]}, locale="ru")
    ada.sit_at(api.create(PLAYER, EASY, hints=True, turn_seconds=600), 0)
    ada.press(ada.page.locator(".space.available").first)
    dock, board = (ada.page.locator(part).bounding_box() for part in (".dock", ".own > .board"))
    assert board["y"] >= 0 and board["y"] + board["height"] <= size[1]
    assert board["y"] + board["height"] <= dock["y"] or board["x"] + board["width"] <= dock["x"]
    expect(ada.page.locator(".end-turn")).to_be_in_viewport()


def test_pointing_and_explaining_keep_the_legal_cells_and_the_focus_stays(visit, api):
    table = api.create(PLAYER, seed=1, spirits=True)
    ada = visit().sit_at(table, 0)
    page = ada.page
    for card in (".spirit-choice .card", ".row .card"):
        page.locator(card).first.focus()
        ada.press("Enter")
        expect(page.locator(".space").first).to_be_focused()
    ada.press("1")
    lit = page.locator(".cell.legal").count()
    ada.page.get_by_title("Water", exact=True).click()
    page.locator(".own .card").first.hover()
    expect(page.locator(".own .site").first).to_be_visible()
    assert page.locator(".cell.legal").count() == lit > 0
    ada.press(page.locator(".cell.legal").first)
