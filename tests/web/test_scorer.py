"""The scorer loses nothing, and takes every table that a real game can leave."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE

pytestmark = pytest.mark.long

_BROKEN_WORDS = """() => {
    const [broken, texts] = [[], document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)];
    for (let text; (text = texts.nextNode()); ) {
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
            if (lines.size > 1) broken.push(word);
        }
    }
    return broken;
}"""


def with_players(visitor, *names, **entry):
    players = [{"name": name, "board": {}, "cards": []} | entry for name in names]
    return visitor.remember(
        "sheet", {"side": "A", "mountain_scoring": "standard", "players": players}
    )


def tokens(visitor):
    return visitor.page.locator(".entry .board .token")


def test_clearing_asks_and_names_its_target(visit):
    ada = with_players(visit(), "Ada", "Bo", board={"a1": ["blue"]})
    for button, question in (
        ("Start over", "Ada and Bo"),
        ("Clear the board", "Clear the board of Ada?"),
        ("Remove this player", "Remove Ada?"),
    ):
        ada.button(button).click()
        expect(ada.page.get_by_role("dialog")).to_contain_text(question)
        ada.button("Cancel").click()
    expect(ada.page.locator(".sitters .token")).to_have_count(2)
    ada.confirm("Start over", "Yes, clear")
    expect(ada.page.locator(".sitters .token")).to_have_count(0)
    ada.page.reload()
    ada.button("Undo").click()
    expect(ada.page.locator(".sitters .token")).to_have_count(2)


def test_two_tabs_share_one_sheet(visit):
    one = visit().open("#/score")
    other = one.tab("#/score")
    for tab, cell in ((one, "a1"), (other, "c3"), (one, "e5")):
        tab.cell(cell).click()
        for each in (one, other):
            expect(each.cell(cell).locator(".token")).to_have_count(1)
    expect(tokens(other)).to_have_count(3)


def test_undo_acts_on_the_player_in_view(visit):
    ada = with_players(visit(), "Ada", "Bo")
    players = ada.page.locator(".sitters button")
    for seat, cells in enumerate((["a1", "a2"], ["c3"])):
        players.nth(seat).click()
        for cell in cells:
            ada.cell(cell).click()
    players.first.click()
    ada.button("Undo").click(click_count=3)
    expect(tokens(ada)).to_have_count(0)
    expect(ada.button("Undo")).to_be_disabled()
    expect(players.nth(1).locator(".token")).to_have_count(1)


def test_a_removal_and_its_undo_keep_the_others_names_and_who_is_in_view(visit):
    one = with_players(visit(), "Ann", "Bob", "Cy")
    other, name = one.tab("#/score"), "Player’s name"
    other.page.locator(".sitters button").nth(1).click()
    one.confirm("Remove this player", "Yes, remove")
    expect(other.page.locator(".sitters .name")).to_have_text(["Bob", "Cy"])
    expect(other.field(name)).to_have_value("Bob")
    other.field(name).fill("Robert")
    other.button("Undo").click()
    expect(one.page.locator(".sitters .name")).to_have_text(["Ann", "Robert", "Cy"])


def test_a_spirit_that_never_settled_costs_the_suns_for_playing_without(visit):
    ada = visit().open("#/score")
    suns = ada.page.locator(".suns .icon")
    expect(suns).to_have_count(3)
    ada.button("Add a card").click()
    ada.page.locator("dialog [data-card=turtle]").click()
    ada.button("One Turtle fewer").click()
    expect(ada.page.locator(".stepper b")).to_have_text("0")
    expect(suns).to_have_count(1)


def test_a_card_that_two_hold_is_pointed_out(visit):
    ada = with_players(visit(), "Ada", "Bo", cards=[{"id": "otter", "placed": 1}])
    expect(ada.text("Ada and Bo hold the same card, the Otter").first).to_be_visible()
    ada.button("Remove the Otter").click()
    expect(ada.text("hold the same card")).to_have_count(0)


def test_search_finds_kinds_landscapes_and_printed_points(visit, api):
    cards = api.get("/v1/catalog").json()["cards"]
    spirits, every = [card["id"] for card in cards["spirits"]], cards["animals"] + cards["spirits"]
    mountains = [c["id"] for c in every if any("mountain" in h["terrain"] for h in c["habitat"])]
    points = [card["id"] for card in cards["animals"] if card["points"] == [5, 10, 17]]
    for locale, button in (("en", "Add a card"), ("ru", "Добавить карту")):
        ada = visit(locale=locale).open("#/score")
        ada.button(button).click()
        for word, found in {
            "spirit": spirits,
            "дух": spirits,
            "горы": mountains,
            "5/10/17": points,
        }.items():
            ada.page.locator("dialog input").fill(word)
            shown = ada.page.locator("dialog .card").evaluate_all("c => c.map(e => e.dataset.card)")
            assert shown == found != [], word


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_on_a_phone_a_row_shows_its_cells_and_no_word_breaks(visit, locale):
    names = ("Alexandria", "Константин", "Bartholomew Smith", "Bo")
    board, cards = {"a1": ["yellow"], "a2": ["yellow"]}, [{"id": "shrew", "placed": 1}]
    for count in (3, 4):
        ada = with_players(visit(locale=locale, **PHONE), *names[:count], board=board, cards=cards)
        expect(ada.page.locator(".sheet tfoot td").first).to_have_text("10")
        ada.page.locator(".sheet tbody button").nth(2).tap()
        expect(ada.page.locator(".beside-sheet .cell.earning").first).to_be_in_viewport()
        expect(ada.page.locator(".sheet .lit")).to_be_in_viewport()
        assert ada.page.evaluate(_BROKEN_WORDS) == []
