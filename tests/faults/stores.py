"""The Redis set-ups of a fault run. The service reaches each server through a relay."""

from contextlib import ExitStack

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from harmonies_service.storage import keys
from tests.faults.outages import DurableRedis
from tests.faults.proxy import Proxy
from tests.support.processes import eventually, free_port


class Store(ExitStack):
    """`nodes` hold the games, and `queue` is RQ's. `settings` lead the service to them."""

    def node_of(self, key):
        return self.nodes[key_slot(key.encode()) * len(self.nodes) // REDIS_CLUSTER_HASH_SLOTS]

    def keys(self, pattern):
        return [key for node in self.nodes for key in node.client.keys(pattern)]


class Single(Store):
    def __init__(self):
        super().__init__()
        self.queue = self.enter_context(DurableRedis())
        self.nodes, self.relays = [self.queue], [self.enter_context(Proxy(self.queue.port))]
        self.url = f"redis://127.0.0.1:{self.relays[0].port}"
        self.settings = {"redis_url": self.url}


class Cluster(Store):
    """Three durable masters, and a Redis without files for RQ."""

    def __init__(self):
        super().__init__()
        self.nodes = []
        with ExitStack() as stack:
            self.relays = [stack.enter_context(Proxy(None)) for _ in range(4)]
            buses = [free_port() for _ in range(3)]
            for relay, bus in zip(self.relays, buses, strict=False):
                options = ("--cluster-enabled", "yes", "--cluster-port", bus)
                options += ("--cluster-announce-port", relay.port)
                self.nodes.append(stack.enter_context(DurableRedis(*options)))
            self.queue = stack.enter_context(DurableRedis("--appendonly", "no"))
            for relay, server in zip(self.relays, [*self.nodes, self.queue], strict=True):
                relay.target_port = server.port
            self._join(buses)
            self.push(stack.pop_all())
        hosts = [f"127.0.0.1:{relay.port}" for relay in self.relays]
        self.url = f"redis+cluster://{','.join(hosts[:3])}"
        self.settings = {"redis_url": self.url, "queue_url": f"redis://{hosts[3]}"}

    def _join(self, buses):
        bounds = [-(-n * REDIS_CLUSTER_HASH_SLOTS // 3) for n in range(4)]
        for n, node in enumerate(self.nodes):
            cluster = node.client.execute_command
            cluster("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
            cluster("CLUSTER", "ADDSLOTSRANGE", bounds[n], bounds[n + 1] - 1)
            cluster("CLUSTER", "MEET", "127.0.0.1", self.nodes[0].port, buses[0])
            node.shard = next(s for s in keys.SHARDS if self.node_of(s) is node)
        for node in self.nodes:
            eventually(lambda node=node: node.client.cluster("info")["cluster_state"] == "ok")
