"""What holds for every screen: it is accessible in both themes, and fits its viewport."""

from pathlib import Path
from pprint import pformat

import pytest
from playwright.sync_api import expect

from tests.support.api import OPEN, PLAYER
from tests.web.playthroughs import game_at, playthrough
from tests.web.visitor import DESKTOP, PHONE

AXE = Path(__file__).parents[2] / "service/web/node_modules/axe-core/axe.min.js"
_VIOLATIONS = """async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""


def screens(ada, api):
    """Opens each screen in turn, and yields its name with something that shows it is ready."""
    page, case = ada.page, playthrough(players=2, side="A", spirits=True)
    waiting = api.create(PLAYER, OPEN, visibility="public")

    ada.sit_at(waiting, 0)
    yield "waiting", ada.button("Copy")
    ada.open("#/")
    page.get_by_text("More options").click()
    yield "start", ada.heading("Your games")
    ada.button("How to play").click()
    yield "help", ada.button("Got it")
    ada.button("Got it").click()
    invited = api.create(PLAYER, OPEN)
    ada.open(f"#/join/{invited.id}/{invited.invite}")
    yield "join", page.locator(".seat-list")
    api.delete(waiting.path, waiting.host)
    ada.open(f"#/game/{waiting.id}")
    yield "error", page.get_by_role("alert")

    ada.sit_at(game_at(api, case, 0), 0)
    yield "spirits", page.locator(".spirit-choice")
    turn = [n for n, move in enumerate(case["moves"]) if move["type"] == "take_tokens"][10]
    ada.sit_at(game_at(api, case, turn + 1, hints=True, turn_seconds=3600), 0)
    yield "playing", page.locator('.cell[aria-label*="place here for"]').first
    ada.button("Resign").click()
    yield "resigning", ada.button("Keep playing")
    four = game_at(api, playthrough(players=4, side="B", spirits=True), 120)
    ada.open(f"#/game/{four.id}")
    yield "watching", page.get_by_text("Watching")

    ada.sit_at(game_at(api, case), 0)
    page.locator(".sheet").get_by_text("Water").click()
    yield "finish", page.locator(".sheet .lit")
    ada.link("Replay").click()
    page.get_by_role("slider").fill("60")
    yield "replay", page.locator(".cell.recent, .token").first

    ada.open("#/score")
    ada.button("Add a card").click()
    yield "cards", page.get_by_role("dialog")
    page.locator("[data-card=otter]").click()
    yield "scorer", page.locator(".stepper")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_screen_passes_axe_and_fits(visit, api, device):
    ada = visit(**device)
    ada.page.add_init_script(path=AXE)
    faults = {}
    for name, sign in screens(ada, api):
        expect(sign).to_be_visible()
        assert ada.page_width == device["viewport"]["width"], name
        # A theme changes nothing but colors.
        for theme, rules in [("light", {}), ("dark", {"runOnly": ["color-contrast"]})]:
            ada.page.emulate_media(color_scheme=theme)
            if violations := ada.page.evaluate(_VIOLATIONS, {"preload": False, **rules}):
                faults[name, theme] = violations
    assert not faults, pformat(faults)


def test_the_chosen_theme_is_kept(visit):
    ada = visit(color_scheme="light").open()
    body = ada.page.locator("body")
    light = body.evaluate("body => getComputedStyle(body).backgroundColor")
    ada.button("Switch between light and dark").click()
    ada.page.reload()
    expect(ada.heading("New game")).to_be_visible()
    expect(body).not_to_have_css("background-color", light)


def test_each_color_has_a_shape_of_its_own(visit, api):
    ada = visit().sit_at(api.create(PLAYER), 0)
    ada.page.get_by_role("button", name="Bag").click()
    emblems = ada.page.locator(".bag .emblem")
    expect(emblems).to_have_count(6)
    assert len({emblem.get_attribute("d") for emblem in emblems.all()}) == 6
