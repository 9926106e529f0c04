from playwright.sync_api import sync_playwright

from tests.support.every_route import OPERATIONS
from tests.web import chromium


def test_it_renders_and_creates_a_game_with_nothing_from_another_host(api):
    faults = []

    def only_this_server(route):
        if route.request.url.startswith(f"{api.url}/"):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.set_default_timeout(60_000)
        page.route("**/*", only_this_server)
        # What the content security policy blocks shows as an error on the console.
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.goto(f"{api.url}/docs")
        page.locator("#operations-tables-create_game .opblock-summary-control").click()
        assert page.locator(".opblock").count() == len(OPERATIONS) + 1  # and the webhook
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        answer = page.locator(".live-responses-table .response").inner_text()
        assert answer.startswith("201") and "host_token" in answer
        assert page.locator(".errors-wrapper").count() == 0
    assert faults == []
