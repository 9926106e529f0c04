"""A person at the page, with a browser of their own."""

import json
import re
import time
from copy import copy

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 60_000  # A guard against hangs, not a target.

_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`CSP: ${event.violatedDirective} ${event.blockedURI}`)))"""
_AT_REST = """(version) => {
    const game = document.querySelector(".game:not([aria-busy=true])");
    return game && Number(game.dataset.version) > version;
}"""

_SAVE = """([key, value]) => {
    localStorage.setItem(key, value);
    dispatchEvent(new StorageEvent("storage", { key }));
}"""

_NOTE_CLICKS = 'addEventListener("pointerup", (event) => (window.lastClick = event), true)'
_LET_A_DOUBLE_CLICK_PASS = """(element) => {
    const [box, last] = [element.getBoundingClientRect(), window.lastClick];
    const off = last && Math.hypot(
        box.x + box.width / 2 - last.clientX, box.y + box.height / 2 - last.clientY);
    const left = off < 40 ? last.timeStamp + 600 - performance.now() : 0;
    return left > 0 && new Promise((done) => setTimeout(done, left));
}"""


def deliberate(press):
    """Playwright is quicker than a person, so two presses on one spot would be a double click."""

    def after_a_pause(locator, **options):
        locator.scroll_into_view_if_needed()
        locator.evaluate(_LET_A_DOUBLE_CLICK_PASS)
        press(locator, **options)

    return after_a_pause


expect.set_options(timeout=PATIENCE_MS)


class Visitor:
    """`faults` collects script errors, CSP violations and requests to any other host."""

    def __init__(self, browser, url, **device):
        self.url, self.faults, self.touch = url, [], device.get("has_touch")
        self.context = browser.new_context(**{"reduced_motion": "reduce", **DESKTOP, **device})
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        self.context.add_init_script(_NOTE_CLICKS)
        self.context.on("weberror", lambda failure: self.faults.append(str(failure.error)))
        self.context.on("request", self._check_request)
        self.page = self.context.new_page()

    def _check_request(self, request):
        own = request.url.removeprefix("blob:").startswith(f"{self.url}/")
        if not own or re.search(r"(seat|host|invite|player)_[\w-]{20}", request.url):
            self.faults.append(f"requested {request.url}")

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/{fragment}")
        return self

    def sit_at(self, table, *seats):
        """Open a game that was made through the API, holding these seats."""
        tokens = [token if seat in seats else None for seat, token in enumerate(table.tokens)]
        self.remember(f"game.{table.id}", {"tokens": tokens})
        self.open(f"#/game/{table.id}").await_version(1)
        return self

    def remember(self, name, value):
        self.open("#/score").page.evaluate(
            _SAVE,
            [f"harmonies.1.{name}", json.dumps(value)],
        )
        return self

    def become(self, person):
        return self.remember(
            "player", {"id": person.id, "name": person.name, "token": person.token}
        )

    @property
    def player(self):
        return json.loads(
            self.page.evaluate('localStorage.getItem("harmonies.1.player")') or "null"
        )

    def double_click(self, target, seconds=0.15):
        target.scroll_into_view_if_needed()
        self.page.wait_for_timeout(600)
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.click(*spot)
        time.sleep(seconds)
        self.page.mouse.click(*spot)
        self.page.wait_for_timeout(300)

    def tab(self, fragment=""):
        """The same person, in another tab."""
        other = copy(self)
        other.page = self.context.new_page()
        return other.open(fragment)

    def confirm(self, button, answer):
        self.button(button).click()
        self.button(answer).click()

    def text(self, text):
        return self.page.get_by_text(text)

    def field(self, label):
        return self.page.get_by_label(label)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def heading(self, name):
        return self.page.get_by_role("heading", name=name)

    def cell(self, name):
        return self.page.locator(f'[data-cell="{name}"][role=button]')

    def start(self, mode, button="Start the game"):
        self.page.get_by_role("radio", name=mode).check()
        self.button(button).click()
        self.await_version(1)

    @property
    def game_id(self):
        return self.page.url.rpartition("/")[2]

    @property
    def version(self):
        return int(self.page.locator(".game").get_attribute("data-version"))

    @property
    def page_width(self):
        return self.page.evaluate("document.documentElement.scrollWidth")

    def await_version(self, version):
        self.page.wait_for_function(_AT_REST, arg=version - 1)

    def press(self, target):
        """Press a key or an element, and wait until the move that it makes shows."""
        version = self.version
        if isinstance(target, str):
            self.page.keyboard.press(target)
        elif self.touch:
            target.tap()
        else:
            target.click()
        self.await_version(version + 1)

    def await_turn(self):
        """Returns False if the game ended instead."""
        self.page.wait_for_selector(".dock.mine, .finish")
        return self.page.locator(".dock.mine").count() > 0

    def play_turn(self):
        """Take a card if one is on offer, and build wherever the page lights a cell."""
        if (cards := self.page.locator(".row .card.available")).count():
            if self.touch:
                cards.first.tap()
            self.press(self.button("Take") if self.touch else cards.first)
        self.press(self.page.locator(".space.available").first)
        while (lit := self.page.locator(".own .cell.legal")).count():
            self.press(lit.first)
        self.press(self.button("End turn"))
