"""What holds for every screen: it is accessible in both themes, and fits its viewport."""

from pathlib import Path
from pprint import pformat

import pytest
from playwright.sync_api import expect

from tests.support.api import PLAYER
from tests.web.screens import screens
from tests.web.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.long

AXE = Path(__file__).parents[2] / "service/web/node_modules/axe-core/axe.min.js"
_VIOLATIONS = """async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""


@pytest.mark.parametrize(
    ("device", "language"), [(DESKTOP, "en"), (PHONE, "ru")], ids=["desktop", "phone"]
)
def test_every_screen_passes_axe_and_fits(visit, api, device, language):
    ada = visit(locale=language, **device)
    ada.page.add_init_script(path=AXE)
    faults = {}
    for name, sign in screens(ada, api, language):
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
