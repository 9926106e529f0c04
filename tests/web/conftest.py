import pytest
from playwright.sync_api import Locator, sync_playwright

from tests.web import chromium
from tests.web.visitor import Visitor, deliberate


# Not for the session: Playwright keeps an event loop running, which other tests would trip over.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def visit(browser, api, monkeypatch):
    """Makes visitors, and fails the test if the page misbehaved for any of them."""
    visitors = []
    for press in ("click", "tap", "check"):
        monkeypatch.setattr(Locator, press, deliberate(getattr(Locator, press)))

    def new(url=api.url, **device):
        visitors.append(Visitor(browser, url, **device))
        return visitors[-1]

    yield new
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
