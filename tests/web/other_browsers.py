"""`make test-browsers`: a short game in Firefox and in WebKit, through WebDriver."""

import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.support import processes
from tests.support.api import ok
from tests.support.processes import eventually
from tests.support.tools import apt, tool

_CENTRE = """arguments[0].scrollIntoView({ block: "nearest", behavior: "instant" });
const box = arguments[0].getBoundingClientRect();
return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);"""
pytestmark = pytest.mark.timeout(900)


def from_debian(program, package):
    if not shutil.which(program):
        apt("update")
        apt("install", "--yes", "--no-install-recommends", package)
    return shutil.which(program) or pytest.fail(f"This needs {program}: apt-get install {package}")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = from_debian("firefox-esr", "firefox-esr")
    options.add_argument("--headless")
    # Everything but loopback goes to a closed port, so that Firefox calls no service of its own.
    proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}
    for name, value in (
        proxy | dict.fromkeys(["http_port", "ssl_port"], processes.free_port())
    ).items():
        options.set_preference(f"network.proxy.{name}", value)
    driver = str(tool("geckodriver", "geckodriver"))
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    driver = from_debian("WebKitWebDriver", "webkit2gtk-driver")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver))


@pytest.fixture
def display(monkeypatch):
    """WebKitGTK has no headless mode."""
    command = [from_debian("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with processes.Process([*command, "-nolisten", "tcp"]) as server:
        monkeypatch.setenv("DISPLAY", ":" + server.await_output(r"(?m)^(\d+)$")[1])
        yield


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_short_game_with_its_review(api, display, launch):
    with launch() as browser:
        browser.set_window_size(1300, 950)

        def find(selector):
            return eventually(lambda: browser.find_elements(By.CSS_SELECTOR, selector))[0]

        def press(selector):
            """By its place, since neither driver can aim at a group in an SVG."""
            time.sleep(0.5)  # Past a double click, and the scrolling that the last press began.
            mouse = ActionBuilder(browser, duration=0)
            spot = browser.execute_script(_CENTRE, find(selector))
            mouse.pointer_action.move_to_location(*spot).click()
            mouse.perform()

        browser.get(api.url)
        press(".new-game .primary")
        for _ in range(2):
            press(".space.available")
            for left in (3, 2, 1):
                find(f".hand button:nth-child({left}):last-child")
                press(".own .cell.legal")
            press(".end-turn[aria-disabled=false]")
            find(".space.available")
        press(".game-bar .icon-flag")
        press("dialog .danger")
        assert find(".verdict h1").get_property("innerText") == "Easy bot wins"
        game = ok(api.get(f"/v1/games/{browser.current_url.rpartition('/')[2]}"))
        assert sum(map(len, game["seats"][0]["board"].values())) == 6
        press("a[href^='#/review']")
        assert find(".chart").size["width"] > 200
