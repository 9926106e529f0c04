"""Redis on more than one process: a master with a replica and sentinels, and a cluster."""

import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import redis

from harmonies_service.cli import redis_program
from tests.support.processes import Process, eventually, free_port, redis_server

SERVICE = "games"


@contextmanager
def sentinels(password=None):
    """Yields `master`, `replica`, three `sentinels` and their `hosts`."""
    with ExitStack() as stack:
        options = ["--repl-diskless-sync-delay", 0]
        if password:
            options += ["--requirepass", password, "--masterauth", password]
        master = stack.enter_context(redis_server(*options))
        replica = stack.enter_context(
            redis_server(*options, "--replicaof", "127.0.0.1", master.port)
        )
        for server in (master, replica):
            server.client = redis.Redis("127.0.0.1", server.port, password=password)
        eventually(lambda: replica.client.info()["master_link_status"] == "up")
        watchers = [stack.enter_context(_sentinel(master.port, password)) for _ in range(3)]
        for watcher in watchers:
            eventually(lambda watcher=watcher: _knows_all(watcher.client.sentinel_master(SERVICE)))
        hosts = ",".join(f"127.0.0.1:{watcher.port}" for watcher in watchers)
        yield SimpleNamespace(master=master, replica=replica, sentinels=watchers, hosts=hosts)


def _knows_all(state):
    return (state["num-slaves"], state["num-other-sentinels"]) == (1, 2)


@contextmanager
def _sentinel(master_port, password):
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        lines = [
            f"bind 127.0.0.1\nport {port}\ndir {folder}",
            f"sentinel monitor {SERVICE} 127.0.0.1 {master_port} 2",
            f"sentinel down-after-milliseconds {SERVICE} 2000",
            f"sentinel failover-timeout {SERVICE} 5000",
        ]
        if password:
            lines += [f"requirepass {password}", f"sentinel auth-pass {SERVICE} {password}"]
        config = Path(folder, "sentinel.conf")
        config.write_text("\n".join(lines) + "\n")
        with Process([redis_program.find(), config, "--sentinel"]) as process:
            process.await_output(r"\+monitor")
            process.port = port
            process.client = redis.Redis("127.0.0.1", port, password=password)
            yield process


@contextmanager
def cluster(replicas=0):
    """Yields the `nodes`, masters first, and the `url` of three masters."""
    with ExitStack() as stack:
        nodes = [
            stack.enter_context(
                redis_server(
                    *("--cluster-enabled", "yes", "--cluster-port", free_port()),
                    *("--cluster-node-timeout", 3000, "--repl-diskless-sync-delay", 0),
                )
            )
            for _ in range(3 + 3 * replicas)
        ]
        hosts = [f"127.0.0.1:{node.port}" for node in nodes]
        manage("create", *hosts, "--cluster-replicas", replicas)
        for node in nodes:
            eventually(lambda node=node: node.client.cluster("info")["cluster_state"] == "ok")
        yield SimpleNamespace(nodes=nodes, url=f"redis+cluster://{','.join(hosts[:3])}")


def manage(*arguments):
    """`redis-cli --cluster`, as an operator would run it."""
    server = redis_program.find()
    command = [server.with_name(server.name.replace("server", "cli")), "--cluster", *arguments]
    done = subprocess.run([*map(str, command), "--cluster-yes"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr


def hold_writes_until_replicated(master, replica):
    """Replication is asynchronous, and the docs say that a failover loses what is on its way."""
    master.client.execute_command("CLIENT", "PAUSE", 120_000, "WRITE")
    offset = master.client.info()["master_repl_offset"]
    eventually(lambda: replica.client.info()["slave_repl_offset"] >= offset)
