"""The API and its pages under a prefix, behind a real nginx."""

import grp
import os
import pwd
import socket

import pytest
from playwright.sync_api import expect

from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, Table, ok
from tests.support.tools import tool

pytestmark = pytest.mark.long

CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {
        listen 127.0.0.1:%d;
        location /harmonies { proxy_pass %s; }
        location /harmonies/ { proxy_pass %s; }
        location / { return 404; }
    }
}
"""


@pytest.fixture(scope="module", params=["/", ""], ids=["prefix stripped", "prefix kept"])
def site(request, shared_redis, shared_server, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), processes.free_port()
    settings = {"redis_url": shared_redis.url, "workers": 0, "root_path": "/harmonies/"}
    with processes.server(**settings) as server:
        (folder / "nginx.conf").write_text(CONFIG % (port, server.url, server.url + request.param))
        command = [tool("nginx", "nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
        # As root, conda-forge's build would look for a group `nobody`, which Debian lacks.
        user = f"user {pwd.getpwuid(os.getuid()).pw_name} {grp.getgrgid(os.getgid()).gr_name};"
        with processes.Process([*command, "-g", user]) as nginx:
            processes.eventually(lambda: listens(port) or nginx.popen.poll() is not None)
            assert listens(port), nginx.output
            yield Api(f"http://127.0.0.1:{port}/harmonies")


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_game_is_played_and_each_location_leads_somewhere(site):
    created = site.post("/v1/games", {"seats": [PLAYER, EASY], "hints": True})
    table = Table(site, ok(created, 201))
    for answer in (created, table.post("/hints", {"level": "easy"}, 0)):
        ok(site.get(answer.url.join(answer.headers["location"]), table.tokens[0]))
    with table.stream() as messages:
        table.play_out()
        assert any(message.get("event") == "finished" for message in messages)
    assert ok(site.get("/openapi.json"))["servers"] == [{"url": "/harmonies"}]


def test_the_page_plays_and_the_reference_loads(site, visit):
    assert site.get(site.url).headers["location"] == "/harmonies/"
    ada = visit(site.url).open()
    ada.start("Solo")
    ada.play_turn()
    for path in ("docs", "docs/"):
        expect(ada.open(path).page.get_by_text("Create a game", exact=True)).to_be_visible()
