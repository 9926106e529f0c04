"""What a browser's own EventSource, fetch and img do with the API."""

import pytest
from playwright.sync_api import expect

from tests.contract.commands import OPENAPI, ROOT, run
from tests.http.test_signals import metric
from tests.support import processes
from tests.support.api import PLAYER, Api, ok, problem
from tests.support.histories import Fork, take

LISTEN = """(url) => {
    const source = new EventSource(url);
    window.heard = [];
    for (const type of ["game", "problem"])
        source.addEventListener(type, ({ data }) => heard.push(JSON.parse(data).code ?? type));
}"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.parametrize(
    ("limit", "status", "code"),
    [("max_waits", 503, "unavailable"), ("max_waits_per_address", 429, "rate_limited")],
)
def test_an_event_source_comes_back_after_a_refusal(page, redis, limit, status, code):
    with processes.server(redis_url=redis.url, workers=0, **{limit: 1}) as server:
        api = Api(server.url)
        table = api.create(PLAYER)
        page.goto(f"{api.url}/healthz")
        with table.stream():
            page.evaluate(LISTEN, f"{table.path}/stream")
            page.wait_for_function("(code) => heard.includes(code)", arg=code)
            as_python = {"Accept": "text/event-stream", "Cache-Control": "no-store"}
            for headers in (None, as_python):
                problem(table.get("/stream", headers=headers), status, code)
        page.wait_for_function("heard.includes('game')")
        api.delete(table.path, table.host)
        page.wait_for_function("heard.includes('not_found')")


def test_an_event_source_comes_back_after_an_outage(page, redis):
    with processes.server(redis_url=redis.url, workers=0) as server:
        table = Api(server.url).create(PLAYER)
        page.goto(f"{server.url}/healthz")
        redis.client.config_set("requirepass", "for-a-moment")
        redis.client.client_kill_filter(_type="normal")
        page.evaluate(LISTEN, f"{table.path}/stream")
        page.wait_for_function("heard.includes('unavailable')")
        redis.client.config_set("requirepass", "")
        page.wait_for_function("heard.includes('game')")


def test_two_seats_in_one_page_wait_side_by_side(page, quiet_api):
    esbuild = ROOT / "service/web/node_modules/.bin/esbuild"
    client = run(esbuild, OPENAPI / "typescript/src/index.ts", "--bundle", "--global-name=client")
    api = quiet_api
    table = api.create(PLAYER, PLAYER)
    page.goto(f"{api.url}/healthz")
    page.add_script_tag(content=client)
    # Behind the cache lock, the second would leave only once the first was answered.
    page.evaluate(
        """([id, tokens]) => { window.answers = Promise.all(tokens.map((token) =>
            new client.Harmonies("").table(id, token).get({ wait: 15, after: 2 }))) }""",
        [table.id, table.tokens],
    )
    processes.eventually(lambda: metric(api, "harmonies_open_waits") == 2)
    ok(table.move(0, take(0)))
    assert [(g["you"], g["version"]) for g in page.evaluate("answers")] == [(0, 3), (1, 3)]
    assert table.get(wait=1, after=0).headers["cache-control"] == "no-store"


def test_an_img_shows_a_private_board(page, api):
    table = api.create(PLAYER, visibility="private")
    url = f"{api.url}{table.path}/seats/0/board.svg?access_token="
    page.goto(f"{api.url}/healthz")
    loads = "(src) => Object.assign(new Image(), { src }).decode().then(() => true, () => false)"
    tokens = (table.tokens[0], table.host, "", api.player())
    assert [page.evaluate(loads, url + token) for token in tokens] == [True, True, False, False]


@pytest.mark.parametrize("history", ["start", "level"])
def test_the_page_shows_the_real_game_after_lost_moves(visit, api, shared_redis, history):
    fork = Fork(api, shared_redis)
    ada = visit().sit_at(fork.table, 0)
    lost = ada.page.locator(".game").inner_html()
    fork.lose(history)
    processes.eventually(lambda: ada.page.locator(".game").inner_html() != lost)
    game = fork.table.view()
    expect(ada.page.locator(".game")).to_have_attribute("data-version", str(game["version"]))
    ada.press(ada.page.locator(".row .card.available").first)
    assert fork.table.view()["turn"]["hand"] == game["turn"]["hand"]
