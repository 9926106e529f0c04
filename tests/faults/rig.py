"""What a fault run breaks: Redis, two replicas, two workers, and relays between them."""

import signal
from contextlib import ExitStack, contextmanager, suppress

import psutil

from tests.faults.insistent import Insistent
from tests.faults.members import FlakyReceiver
from tests.faults.proxy import Proxy
from tests.faults.stores import Cluster, Single
from tests.support import moderator
from tests.support.processes import HARMONIES, Process, environment, eventually, family, free_port

_NO_REDIS = "Error: Cannot use Redis"


class Service:
    """A `harmonies` command that can be killed and started again."""

    def __init__(self, command, ready, **settings):
        self._command, self._ready, self._env = command, ready, environment(**settings)
        self._earlier_output = ""
        self.process = Process([HARMONIES, command], self._env)

    def restart(self, signum=signal.SIGKILL):
        with self.down(signum):
            pass

    @contextmanager
    def down(self, signum=signal.SIGKILL):
        children = self.children()
        self.process.stop(signum)
        eventually(lambda: not any(map(is_alive, children)))
        yield
        self._start_again()

    def _start_again(self):
        self._earlier_output = self.output
        self.process = Process([HARMONIES, self._command], self._env)

    def await_ready(self):
        """A command refuses to start while a fault hides Redis. A supervisor would try again."""
        while self.process.await_output(f"{self._ready}|({_NO_REDIS})")[1]:
            self.process.stop()
            self._start_again()

    def children(self):
        return psutil.Process(self.process.pid).children()

    def local_ports(self):
        for process in family(self.process.pid):
            with suppress(psutil.NoSuchProcess):
                yield from (link.laddr.port for link in process.net_connections("tcp4"))

    @property
    def output(self):
        return self._earlier_output + self.process.output


class Replica(Service):
    def __init__(self, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = Insistent(self.url)
        more = {"port": self.port, "workers": 0, "rate_limit": "off", "access_log": "off"}
        more["max_challenges_to_one"] = 10_000  # A few players decline each other all day.
        more["admin_keys"] = moderator.ADMIN_KEYS
        super().__init__("serve", "is ready at", **settings, **more)

    def await_ready(self):
        super().await_ready()
        self.api.get("/readyz").raise_for_status()


class Rig(ExitStack):
    def __init__(self, *, cluster=False):
        super().__init__()
        self.cluster = cluster

    def __enter__(self):
        with ExitStack() as stack:
            self.store = stack.enter_context(Cluster() if self.cluster else Single())
            self.receiver = stack.enter_context(FlakyReceiver())
            settings = self.store.settings | {"webhook_origins": self.receiver.origin}
            # One of each runs on a machine whose clock is wrong.
            self.replicas = [Replica(skew=skew, **settings) for skew in (0, -40)]
            self.workers = [
                Service("worker", "worker ready", skew=skew, **settings) for skew in (0, 40)
            ]
            self.services = self.replicas + self.workers
            for service in self.services:
                stack.callback(lambda service=service: service.process.stop())
            self.api_relays = [stack.enter_context(Proxy(each.port)) for each in self.replicas]
            self.urls = [f"http://127.0.0.1:{relay.port}" for relay in self.api_relays]
            self.await_ready()
            self.push(stack.pop_all())
        return self

    def await_ready(self):
        for service in self.services:
            service.await_ready()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
