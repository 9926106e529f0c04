"""Builds the Dockerfile and plays in the result.

`make check-image` runs it. It needs root, buildah and debootstrap, and takes minutes, so its name
keeps it out of `make test`.
"""

import json
import time

import pytest

from tests.deploy.clean_root import built_image
from tests.deploy.programs import CHART, run
from tests.support.debian import debian_root

pytestmark = pytest.mark.timeout(1800)

URL = "http://127.0.0.1:8000"
FETCH = """
import sys, urllib.request as r
body = sys.argv[2].encode() if sys.argv[2:] else None
print(r.urlopen(r.Request(sys.argv[1], body, {"Content-Type": "application/json"})).read().decode())
"""


def megabytes(folder):
    return int(run("du", "--summarize", "--bytes", folder).stdout.split()[0]) / 1e6


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    with built_image(tmp_path_factory.mktemp("store")) as image:
        print(f"\nIt adds {megabytes(image.root) - megabytes(debian_root()):.0f} MB to its base.")
        yield image


def fetch(container, path, *body):
    return container.exec("python", "-c", FETCH, URL + path, *body).stdout


def assert_plays(container):
    script = (CHART / "files/play_a_game.py").read_text()
    assert "Played a game" in container.exec("python", "-c", script, URL).stdout


def compiled(folder):
    return {path.relative_to(folder): path.stat().st_mtime for path in folder.rglob("*.nbc")}


def test_it_plays_with_no_arguments_as_its_own_user_on_a_read_only_root(image):
    with image.start() as container:
        container.await_health()
        assert_plays(container)
        assert "Uid:\t10001\t10001" in container.exec("cat", "/proc/1/status").stdout
        assert "Read-only file system" in container.exec("touch", "/tmp/file", check=False).stderr
        assert container.stop() == 0


def test_the_bot_is_compiled_at_build_time(image):
    built = compiled(image.root / "cache")
    assert built
    with image.start() as container:
        container.process.await_output("worker ready")
        assert_plays(container)
        assert compiled(container.volumes["/cache"]) == built


def test_it_serves_the_table_and_the_reference(image):
    with image.start() as container:
        container.await_health()
        for path in ("/docs", "/openapi.json", "/"):
            assert "Harmonies" in fetch(container, path)


def test_games_outlive_a_killed_container(image):
    volumes = {"/data": image.volume("/data")}
    with image.start(volumes=volumes) as container:
        container.await_health()
        created = fetch(container, "/v1/games", '{"seats": [{"kind": "player"}]}')
    game = json.loads(created)["game"]
    with image.start(volumes=volumes) as container:
        container.await_health()
        assert json.loads(fetch(container, f"/v1/games/{game['id']}"))["spaces"] == game["spaces"]


def test_the_two_roles_play_together_on_the_charts_empty_volumes(image):
    def role(*arguments, **env):
        # A kubelet need not honour VOLUME, so /data is the image's own, which nobody may write.
        volumes = {"/tmp": image.volume(), "/cache": image.volume(), "/data": None}
        env["HARMONIES_REDIS_URL"] = "redis://127.0.0.1:6379"
        return image.start(*arguments, volumes=volumes, env=env, beside=redis)

    with image.start("--save", "", entrypoint=["redis-server"]) as redis:
        redis.process.await_output("Ready to accept connections")
        started = time.monotonic()
        # They share one loopback here, so the worker needs another port.
        with role("worker", HARMONIES_PORT="8001", HARMONIES_METRICS_PORT="8001") as worker:
            worker.process.await_output("worker ready", 480)
            print(f"\nA worker with an empty cache took {time.monotonic() - started:.0f} s.")
            assert worker.healthy()
            with role("serve", "--workers", "0") as api:
                api.await_health()
                assert_plays(api)
                assert worker.stop() == 0
                redis.exec("redis-cli", "config", "set", "maxmemory", "1")
                assert api.healthy()  # Games can still be read.
                redis.stop()
                assert not api.healthy()
                assert api.stop() == 0
