"""`make test-browsers`: the page in Firefox and in WebKit, through WebDriver."""

import shutil
import time

import msgspec
import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from harmonies_engine import Deal
from tests.support import processes
from tests.support.api import PLAYER, ok
from tests.support.players import Person
from tests.support.processes import eventually
from tests.support.tools import apt, tool

_CENTRE = """arguments[0].scrollIntoView({ block: "nearest", behavior: "instant" });
const box = arguments[0].getBoundingClientRect();
return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);"""
# Changes wait until `window.slow` is cleared.
_SLOW_LINE = """const send = fetch;
window.slow = true;
window.fetch = async (url, options) => {
    while (window.slow && /\\/(moves|undo)\\?/.test(url))
        await new Promise((wake) => setTimeout(wake, 50));
    return send(url, options);
};"""
pytestmark = pytest.mark.timeout(900)


def from_debian(program, package):
    if not shutil.which(program):
        apt("update")
        apt("install", "--yes", "--no-install-recommends", package)
    return shutil.which(program) or pytest.fail(f"This needs {program}: apt-get install {package}")


def firefox(**preferences):
    options = webdriver.FirefoxOptions()
    options.binary_location = from_debian("firefox-esr", "firefox-esr")
    options.add_argument("--headless")
    # Everything but loopback goes to a closed port, so that Firefox calls no service of its own.
    proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}
    for name, value in (
        proxy | dict.fromkeys(["http_port", "ssl_port"], processes.free_port())
    ).items():
        options.set_preference(f"network.proxy.{name}", value)
    for name, value in preferences.items():
        options.set_preference(name, value)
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


class Driver:
    def __init__(self, browser, api):
        self.browser, self.url = browser, api.url
        browser.set_window_size(1300, 950)

    def open(self, fragment=""):
        self.browser.get(f"{self.url}/{fragment}")

    def count(self, selector):
        return len(self.browser.find_elements(By.CSS_SELECTOR, selector))

    def find(self, selector):
        how = By.XPATH if selector.startswith("/") else By.CSS_SELECTOR
        return eventually(lambda: self.browser.find_elements(how, selector))[0]

    def await_text(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        eventually(lambda: text in self.browser.execute_script(script, selector))

    def press(self, selector, *pauses):
        """By its place, since neither driver can aim at a group in an SVG. Pauses repeat it."""
        time.sleep(0.7)  # Past a double click, and the scrolling that the last press began.
        mouse = ActionBuilder(self.browser, duration=0)
        spot = self.browser.execute_script(_CENTRE, self.find(selector))
        mouse.pointer_action.move_to_location(*spot).click()
        for seconds in pauses:
            mouse.pointer_action.pause(seconds).click()
        mouse.perform()

    def button(self, *labels):
        for label in labels:
            self.press(f"//button[normalize-space()='{label}']")

    def sign_in(self, code, within="main"):
        self.find(f"{within} .field-row input:not([maxlength])").send_keys(code)
        self.press(f"{within} .field-row:has(input:not([maxlength])) button")


@pytest.fixture(params=[firefox, webkit])
def ada(request, api, display):
    with request.param() as browser:
        yield Driver(browser, api)


def test_a_short_game_with_its_review(api, ada):
    ada.open()
    ada.press(".new-game .primary")
    for _ in range(2):
        ada.press(".space.available")
        for left in (3, 2, 1):
            ada.find(f".hand button:nth-child({left}):last-child")
            ada.press(".own .cell.legal")
        ada.press(".end-turn[aria-disabled=false]")
        ada.find(".space.available")
    ada.press(".game-bar .icon-flag")
    ada.press("dialog .danger")
    assert ada.find(".verdict h1").get_property("innerText") == "Easy bot wins"
    game = ok(api.get(f"/v1/games/{ada.browser.current_url.rpartition('/')[2]}"))
    assert sum(map(len, game["seats"][0]["board"].values())) == 6
    ada.press("a[href^='#/review']")
    assert ada.find(".chart").size["width"] > 200


def test_double_clicks_and_quick_undos_on_a_slow_line(api, ada):
    deal = msgspec.to_builtins(Deal.from_seed(1))
    deal["bag"] = sorted(deal["bag"], key=lambda color: color != "gray")  # so that tokens stack
    table = api.create(PLAYER, deal=deal)
    ada.open(f"#/seat/{table.id}/{table.tokens[0]}")
    ada.find(".space.available")
    ada.browser.execute_script(_SLOW_LINE)
    ada.press(".space.available")
    for count, (cell, pause) in enumerate((("a1", 0.1), ("c3", 0.45), ("e1", 0.3)), 1):
        ada.press(f".own [data-cell={cell}]", pause)
        assert ada.count(".own > .board .token") == count
    ada.press(".dock .icon-undo", 0.05)
    assert ada.count(".own > .board .token") == 1
    for cell in ("a5", "e5"):
        ada.press(f".own [data-cell={cell}]")
    ada.press(".end-turn")
    assert not table.view()["turn"]["took_tokens"]
    ada.browser.execute_script("window.slow = false")
    eventually(lambda: table.view()["turn"]["number"] == 2)
    assert table.view()["seats"][0]["board"] == {cell: ["gray"] for cell in ("a1", "a5", "e5")}


def test_a_player_signs_in_is_signed_out_recovers_and_is_followed_by_a_second_tab(api, ada):
    me, bo, browser = Person(api), Person(api, "Bo"), ada.browser
    ada.open("#/me")
    ada.sign_in(me.code())
    ada.button("Make a recovery code")
    shown = ada.find(".code output")
    assert shown.get_property("scrollWidth") <= shown.get_property("clientWidth")
    code, (_, device) = shown.get_property("textContent"), ok(me.get("/tokens"))["tokens"]
    assert "Linux" in device["label"]

    me.send("DELETE", f"/tokens/{device['id']}")
    ada.open("#/")
    ada.await_text("dialog", "no longer plays as Ada")
    ada.sign_in(code, "dialog")
    eventually(lambda: not ada.count("dialog"))
    ada.open("#/me")
    ada.await_text("h1", "Ada")

    first = browser.current_window_handle
    # In a second tab of one window, the pointer of WebKit's driver hangs.
    browser.switch_to.new_window("window")
    browser.set_window_size(1300, 950)
    ada.open("#/me")
    ada.find(".devices li")  # Until it has come, what is below it moves.
    ada.press("summary")
    ada.find("details[open]")
    ada.sign_in(bo.code(), "details")
    ada.await_text("h1", "Bo")
    browser.switch_to.window(first)
    ada.await_text("h1", "Bo")
    ada.button("Delete my player", "Yes, delete")
    eventually(lambda: bo.get().status_code == 401)
    assert me.get().status_code == 200


def test_leaving_a_quick_match_frees_the_seat(api, ada):
    def waiting():
        return ok(api.get("/v1/games", status="waiting"))["games"]

    ada.open()
    ada.button("Quick match")
    eventually(waiting)
    time.sleep(1)  # for the answer, which tells the page its table
    ada.browser.get("about:blank")
    eventually(lambda: not waiting(), 20)


def test_firefox_plays_with_cookies_blocked(api, display):
    with firefox(**{"network.cookie.cookieBehavior": 2}) as browser:
        ada = Driver(browser, api)
        ada.open()
        assert browser.execute_script("try { localStorage } catch { return true }")
        ada.press(".new-game .primary")
        ada.press(".space.available")
        ada.find(".hand button:nth-child(3)")
