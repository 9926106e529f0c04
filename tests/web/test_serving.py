"""How the page reaches a browser, and what an operator can set."""

import gzip
import re

from playwright.sync_api import expect

from tests.support import processes
from tests.support.api import Api, problem

SCRIPT_BUDGET_BYTES = 100_000


def test_the_script_is_within_its_budget(api):
    (script,) = re.findall(r'<script [^>]*src="([^"]+)"', api.get("/").text)
    answer = api.get(f"/{script}")
    assert answer.status_code == 200
    assert len(gzip.compress(answer.content)) < SCRIPT_BUDGET_BYTES


def test_the_policy_stops_inline_script_and_tests_would_notice(visit):
    ada = visit().open()
    with ada.page.expect_event("pageerror"):
        ada.page.evaluate(
            """document.body.append(
                Object.assign(document.createElement("script"), { text: "window.ran = true" }))"""
        )
    assert ada.page.evaluate("window.ran") is None
    assert ada.faults.pop().startswith("CSP: script-src")


def test_the_page_plays_without_storage(visit):
    ada = visit()
    ada.page.add_init_script(
        """Object.defineProperty(window, "localStorage", { get() { throw new Error("off"); } });
        window.BroadcastChannel = class { constructor() { throw new Error("off"); } };"""
    )
    ada.open().start("Solo")
    ada.press(ada.page.locator(".space.available").first)
    expect(ada.page.locator(".hand button")).to_have_count(3)


def test_a_server_with_an_api_key_asks_for_it(visit, shared_redis):
    key = "a-key-for-this-test-only"
    with processes.server(redis_url=shared_redis.url, workers=0, api_key=key) as server:
        ada = visit(server.url).open()
        ada.button("Start the game").click()
        ada.page.get_by_label("Server key").fill(key)
        ada.start("Solo")
        assert ada.await_turn()


def test_an_operator_can_turn_the_page_off(shared_redis):
    with processes.server(redis_url=shared_redis.url, workers=0, web="off") as server:
        api = Api(server.url)
        for path in ("/", "/web/table.js"):
            problem(api.get(path), 404, "not_found")
        assert api.get("/v1/catalog").status_code == 200
