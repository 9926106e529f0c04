"""Builds the Dockerfile and plays in the image, with no Docker engine and no registry.

`make check-image` runs it. It needs root, buildah, podman, crun and debootstrap, so its name keeps
it out of `make test`. The containers have no network but their own loopback.
"""

import json
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.deploy.programs import CHART, ROOT, run
from tests.support.processes import eventually

pytestmark = pytest.mark.timeout(1800)

IMAGE = "localhost/harmonies"
PLAY = (CHART / "files/play_a_game.py").read_text()
AUTHORITIES = "usr/local/share/ca-certificates"
CONFINED = ("--read-only", "--read-only-tmpfs=false", "--cap-drop=all")


@pytest.fixture(scope="module")
def base():
    """What debian:trixie-slim is made from, kept between runs."""
    root = ROOT / ".tools/debian-trixie"
    complete = root.with_suffix(".complete")
    if not complete.exists():
        shutil.rmtree(root, ignore_errors=True)
        root.parent.mkdir(exist_ok=True)
        run("debootstrap", "--variant=minbase", "trixie", root)
        run("chroot", root, "apt-get", "clean")
        if Path("/", AUTHORITIES).is_dir():  # pip may be behind a proxy that this machine trusts.
            shutil.copytree(Path("/", AUTHORITIES), root / AUTHORITIES, dirs_exist_ok=True)
        complete.touch()
    return root


class Engine:
    """buildah and podman, on a store of their own."""

    def __init__(self, folder):
        self._store = ("--root", folder / "root", "--runroot", folder / "run")
        self._podman = ("podman", *self._store, "--tmpdir", folder / "tmp", "--runtime=crun")

    def buildah(self, *arguments):
        return run("buildah", *self._store, *arguments).stdout.strip()

    def podman(self, *arguments, check=True):
        return run(*self._podman, *arguments, check=check)

    @contextmanager
    def container(self, *options, command=(), network="none"):
        options = (*CONFINED, "--pull=never", f"--network={network}", *options)
        name = self.podman("run", "--detach", *options, IMAGE, *command).stdout.strip()
        try:
            yield name
        finally:
            self.podman("rm", "--force", "--volumes", "--time=0", name)

    def inspect(self, name):
        return json.loads(self.podman("inspect", name).stdout)[0]

    def logs(self, name):
        logs = self.podman("logs", name)
        return logs.stdout + logs.stderr

    def healthy(self, name):
        assert self.inspect(name)["State"]["Running"], self.logs(name)
        return self.podman("healthcheck", "run", name, check=False).returncode == 0

    def await_health(self, name):
        eventually(lambda: self.healthy(name), 480)

    def python(self, name, code, *arguments):
        return self.podman("exec", name, "python", "-c", code, *arguments).stdout.strip()

    def stop(self, name):
        self.podman("stop", "--time=30", name)
        return self.inspect(name)["State"]["ExitCode"]


@pytest.fixture(scope="module")
def engine(base, tmp_path_factory):
    engine = Engine(tmp_path_factory.mktemp("store"))
    try:
        empty = engine.buildah("from", "scratch")
        engine.buildah("add", empty, base, "/")
        engine.buildah("config", "--env", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", empty)
        engine.buildah("commit", "--rm", empty, "localhost/base")
        # Only Docker's format keeps a HEALTHCHECK.
        options = ("--format=docker", "--layers", "--pull-never", "--network=host")
        engine.buildah("build", *options, "--build-arg=BASE=localhost/base", "--tag", IMAGE, ROOT)
        added = engine.inspect(IMAGE)["Size"] - engine.inspect("localhost/base")["Size"]
        print(f"\nThe image adds {added / 1e6:.0f} MB to its base.")
        yield engine
    finally:
        engine.buildah("rm", "--all")
        engine.buildah("rmi", "--all", "--force")


def compiled_files(engine, name):
    return engine.podman("exec", name, "find", "/cache", "-type", "f", "-printf", "%p %T@\n").stdout


def test_it_plays_with_no_arguments_as_its_own_user_on_a_read_only_root(engine):
    with engine.container() as name:
        built = compiled_files(engine, name)
        engine.await_health(name)
        assert "Played a game" in engine.python(name, PLAY, "http://127.0.0.1:8000")
        assert ".nbc" in built
        assert compiled_files(engine, name) == built, "the bot was compiled again"
        status = engine.podman("exec", name, "cat", "/proc/1/status").stdout
        assert "Uid:\t10001\t10001" in status
        refused = engine.podman("exec", name, "touch", "/var/tmp/file", check=False)
        assert "Read-only file system" in refused.stderr
        assert engine.stop(name) == 0


def test_it_serves_the_table_and_the_reference(engine):
    fetch = "import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).status)"
    with engine.container("--tmpfs=/tmp") as name:
        engine.await_health(name)
        for path in ("/", "/docs", "/docs/swagger-ui.css", "/openapi.json"):
            assert engine.python(name, fetch, f"http://127.0.0.1:8000{path}") == "200"


def test_games_outlive_a_killed_container(engine):
    create = """
import json, urllib.request as r
request = r.Request("http://127.0.0.1:8000/v1/games", b'{"seats": [{"kind": "player"}]}',
                    {"Content-Type": "application/json"})
print(json.load(r.urlopen(request))["game"]["id"])"""
    read = "import json, sys, urllib.request as r; print(json.load(r.urlopen(sys.argv[1]))['id'])"
    with engine.container("--tmpfs=/tmp", "--volume=games:/data") as name:
        engine.await_health(name)
        game = engine.python(name, create)
        engine.podman("kill", name)
    with engine.container("--tmpfs=/tmp", "--volume=games:/data") as name:
        engine.await_health(name)
        assert engine.python(name, read, f"http://127.0.0.1:8000/v1/games/{game}") == game


def test_the_two_roles_play_together_with_an_empty_cache_as_in_kubernetes(engine):
    role = ("--tmpfs=/tmp", "--tmpfs=/cache:notmpcopyup,mode=1777", "--memory=1g")
    role += ("--env=HARMONIES_REDIS_URL=redis://127.0.0.1:6379",)
    # They share one loopback here, so the worker needs another port.
    moved = ("--env=HARMONIES_PORT=8001", "--env=HARMONIES_METRICS_PORT=8001")
    with engine.container("--entrypoint=redis-server", command=["--save", ""]) as redis:
        eventually(lambda: "Ready to accept" in engine.logs(redis))
        network, started = f"container:{redis}", time.monotonic()
        with (
            engine.container(*role, *moved, command=["worker"], network=network) as worker,
            engine.container(*role, command=["serve", "--workers", "0"], network=network) as api,
        ):
            engine.await_health(worker)
            print(f"\nA worker with an empty cache took {time.monotonic() - started:.0f} s.")
            assert ".nbc" in compiled_files(engine, worker)
            engine.await_health(api)
            assert "Played a game" in engine.python(api, PLAY, "http://127.0.0.1:8000")
            assert engine.stop(worker) == 0
            engine.python(redis, "import redis; redis.Redis().config_set('maxmemory', 1)")
            assert not engine.healthy(api)
            assert engine.stop(api) == 0
