"""A Redis that keeps its files, and the five ways in which it stops serving."""

import random
import signal
import socket
import tempfile
import threading
from contextlib import ExitStack, contextmanager

import redis

from tests.faults.layouts import hold_writes_until_replicated
from tests.support import processes
from tests.support.processes import eventually


class DurableRedis:
    """Set up as docs/operations.md asks. It comes back on its port with its data."""

    shard = "0"  # One that it holds, for the hash tag of ballast.

    def __init__(self, *options):
        self._running, self._options = ExitStack(), options
        self._start_another()

    def _start_another(self):
        self.port = processes.free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, socket_timeout=120)
        self._folder = self._running.enter_context(tempfile.TemporaryDirectory())
        self.start()

    @contextmanager
    def demoted(self, address):
        """A failover behind this relay. The old master lasts, cut off, until the block ends."""
        old, old_client = self.process, self.client
        self._start_another()
        old_client.config_set("repl-diskless-sync-delay", 0)
        self.client.replicaof("127.0.0.1", old.port)
        eventually(lambda: self.client.info()["master_link_status"] == "up")
        eventually(lambda: not self.client.info("persistence")["aof_rewrite_in_progress"])
        hold_writes_until_replicated(old, self)
        self.client.replicaof("NO", "ONE")
        address.target_port = self.port
        with socket.socket() as nobody:
            nobody.bind(("127.0.0.1", 0))
            old_client.replicaof(*nobody.getsockname())
            old_client.client_unpause()
            yield
        old.stop(signal.SIGKILL)

    def start(self):
        options = (
            *("--dir", self._folder, "--appendonly", "yes", "--appendfsync", "always"),
            *("--enable-debug-command", "local", "--loading-process-events-interval-bytes", 1024),
            *self._options,
        )
        self.process = self._running.enter_context(processes.redis_server(*options, port=self.port))

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._running.close()


@contextmanager
def paused(*whole):
    processes.signal_all(whole, signal.SIGSTOP)
    try:
        yield
    finally:
        processes.signal_all(whole, signal.SIGCONT)


@contextmanager
def down(store):
    store.process.stop(signal.SIGKILL)
    yield
    store.start()


def hung(store):
    return paused(store.process.popen)


@contextmanager
def loading(store):
    """It reloads its data, slowly until the block ends."""
    client, ballast = store.client, [f"ballast:{{{store.shard}}}:{n}" for n in range(2000)]
    client.mset({key: random.randbytes(1024) for key in ballast})
    client.config_set("key-load-delay", 20_000)
    reload = threading.Thread(target=client.execute_command, args=("DEBUG", "RELOAD"))
    reload.start()
    eventually(lambda: client.info("persistence")["loading"])
    try:
        yield
    finally:
        client.config_set("key-load-delay", 0)
        reload.join()
    client.delete(*ballast)


@contextmanager
def read_only(store):
    """It becomes the replica of a master that never answers."""
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        store.client.replicaof(*nobody.getsockname())
        yield
        store.client.replicaof("NO", "ONE")


@contextmanager
def full(store):
    store.client.config_set("maxmemory", 1)
    yield
    store.client.config_set("maxmemory", 0)


OUTAGES = {"down": down, "hung": hung, "loading": loading, "read-only": read_only, "full": full}
