"""Starting with no set-up, and the one line when that fails."""

import os
import re
import socket
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
import redis as redis_py

from harmonies_service.cli import conda_forge, redis_program
from tests.faults.commands import refusal
from tests.support import processes
from tests.support.api import PLAYER, Api, ok
from tests.support.tools import tool

pytestmark = pytest.mark.long


def private_redis(server):
    client = redis_py.Redis.from_url(re.search(r"unix://\S+", server.output)[0])
    return client, psutil.Process(client.info()["process_id"])


@pytest.mark.parametrize("folder", ["data", "a name with spaces, ? and @ " + "long " * 20 + "too"])
def test_nobody_else_can_reach_it_and_it_keeps_the_promise(tmp_path, folder):
    with processes.server(data_dir=tmp_path / folder, workers=0) as server:
        client, process = private_redis(server)
        assert process.net_connections("inet") == []
        path = Path(client.config_get("unixsocket")["unixsocket"])
        for private in (path, path.parent, tmp_path / folder / "redis"):
            assert stat.S_IMODE(private.stat().st_mode) == 0o700
        wanted = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
        assert client.config_get(*wanted) == wanted
        assert list((tmp_path / folder).rglob("*.aof")) and "Warning" not in server.output


@pytest.fixture
def path(tmp_path, monkeypatch):
    """The only folder on PATH, with an empty cache."""
    real = {"redis-server": redis_program.find(), "valkey-server": tool(*["valkey-server"] * 2)}
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return folder, real


@pytest.mark.parametrize("name", ["redis-server", "valkey-server"])
def test_uses_the_one_on_path(tmp_path, path, name):
    folder, real = path
    (folder / name).symlink_to(real[name])
    with processes.server(data_dir=tmp_path / "data", workers=0) as server:
        assert private_redis(server)[0].info()["executable"] == str(folder / name)
        Api(server.url).create(PLAYER)
    assert "Fetching" not in server.output and not (tmp_path / "cache" / "harmonies").exists()


def test_fetches_one_once_if_path_has_only_an_old_one(tmp_path, path):
    old = path[0] / "redis-server"
    old.write_text(f"#!{sys.executable}\nprint('Redis server v=6.2.14 sha=00000000:0')\n")
    old.chmod(0o755)
    for fetches in (True, False):
        with processes.server(data_dir=tmp_path / "data", workers=0) as server:
            assert Path(private_redis(server)[1].exe()).is_relative_to(tmp_path / "cache")
            assert f"Not using {old}: Redis 7.0 or later" in server.output
            assert ("Fetching conda-forge's" in server.output) == fetches


def test_a_fetch_that_fails(tmp_path, path):
    (tmp_path / "cache").write_text("a file where the cache should be")
    assert "Install redis-server, or pass --redis-url" in refusal("serve", data_dir=tmp_path / "d")


@contextmanager
def held_port(listening):
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        if listening:
            holder.listen()
        yield holder.getsockname()[1]


def test_a_taken_port(tmp_path):
    with held_port(listening=True) as port:
        line = refusal("serve", port=port, data_dir=tmp_path)
    assert f"Port {port} on 127.0.0.1 is already in use" in line


@pytest.mark.parametrize("command", ["serve", "worker"])
@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_redis(command, listening):
    with held_port(listening) as port:
        line = refusal(command, redis_url=f"redis://127.0.0.1:{port}")
    assert f"Cannot use Redis at 127.0.0.1:{port}" in line


def test_a_data_directory_in_use(tmp_path):
    with processes.server(data_dir=tmp_path, workers=0) as first:
        assert f"{tmp_path} is in use" in refusal("serve", data_dir=tmp_path)
        ok(Api(first.url).get("/readyz"))


def test_replicas_cannot_be_demanded_of_it(tmp_path):
    assert "has no replica" in refusal("serve", data_dir=tmp_path, min_replicas=1)


def test_a_data_directory_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data directory" in refusal("serve", data_dir=tmp_path / "file")


def test_a_last_write_that_a_crash_cut_short_loses_no_other(tmp_path):
    with processes.server(data_dir=tmp_path, workers=0) as server:
        table = Api(server.url).create(PLAYER)
    (file,) = tmp_path.rglob("*.incr.aof")
    with file.open("ab") as log:
        log.write(b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$4\r\nha")
    with processes.server(data_dir=tmp_path, workers=0) as server:
        assert table.via(Api(server.url)).view()["version"] == 2
        assert server.output.count("was cut short") == 1
    with file.open("r+b") as log:
        log.write(os.urandom(8).hex().encode())
    assert "Redis did not start" in refusal("serve", data_dir=tmp_path)


@pytest.mark.parametrize("cut", ["inside a commit", "between commits"])
def test_an_append_only_file_that_was_cut_short_is_warned_of_once_and_no_half_returns(
    tmp_path, cut
):
    with processes.server(data_dir=tmp_path, workers=0) as server:
        table = Api(server.url).create(PLAYER, PLAYER)
        (file,) = tmp_path.rglob("*.incr.aof")
        length = file.stat().st_size
        ok(table.move(0, {"type": "take_tokens", "space": 0}))
    content = file.read_bytes()
    end_of_the_move = content.index(b"\r\nEXEC\r\n", content.index(table.id.encode(), length))
    os.truncate(file, end_of_the_move - 10 if cut == "inside a commit" else length)
    for warnings in (1, 0):
        with processes.server(data_dir=tmp_path, workers=0) as server:
            table = table.via(Api(server.url))
            assert table.view()["version"] == len(table.events()) == 2
            assert server.output.count(f"file in {tmp_path}/redis was cut short") == warnings
            table.api.create(PLAYER)


def test_a_file_that_is_cut_while_it_runs_is_warned_of_as_redis_comes_back(tmp_path):
    with processes.server(data_dir=tmp_path, workers=0) as server:
        Api(server.url).create(PLAYER)
        (file,) = tmp_path.rglob("*.incr.aof")
        _, process = private_redis(server)
        process.suspend()  # Or it could append to the stump.
        processes.eventually(lambda: process.status() == psutil.STATUS_STOPPED)
        os.truncate(file, file.stat().st_size - 20)
        process.kill()
        server.await_output("was cut short")
        processes.eventually(lambda: Api(server.url).get("/readyz").is_success)


def test_data_of_a_later_redis_is_opened_by_one_that_can_read_it(tmp_path, monkeypatch):
    later = conda_forge.cached("redis-server", "redis-server >=8,<9", print)
    valkey = conda_forge.cached("valkey-server", "valkey-server", print)
    monkeypatch.setenv("PATH", str(later.parent))
    with processes.server(data_dir=tmp_path, workers=0) as server:
        table = Api(server.url).create(PLAYER)
        version = private_redis(server)[0].info()["redis_version"]
    # Like Redis 7, Valkey lacks the format of Redis 8. Unlike it, every machine can fetch it.
    monkeypatch.setenv("PATH", str(valkey.parent))
    with processes.server(data_dir=tmp_path, workers=0) as server:
        assert table.via(Api(server.url)).view()["version"] == 2
        assert f"not using {valkey}, which cannot read what Redis {version} wrote" in server.output


def test_data_that_no_redis_here_can_read_is_left_alone_and_its_writer_named(tmp_path):
    with processes.server(data_dir=tmp_path, workers=0):
        pass
    (snapshot,) = tmp_path.rglob("*.base.rdb")
    snapshot.write_bytes(future := b"REDIS0079\xfa\x09redis-ver\x0699.0.0\xff" + bytes(8))
    assert "not damaged, but need Redis 99.0.0 or later" in refusal("serve", data_dir=tmp_path)
    assert snapshot.read_bytes() == future
