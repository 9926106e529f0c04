"""The faults of a run, and the deadlines that are timed while they last."""

import asyncio
import random
import signal
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle

import httpx

from harmonies_service.accounts.principal import Principal
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.storage.store import LOG, STATE
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.installed import new_context
from harmonies_service.settings import Settings
from harmonies_service.storage.errors import Unavailable
from tests.faults import restoring
from tests.faults.insistent import answer_to
from tests.faults.outages import OUTAGES, down, paused
from tests.support.api import EASY, PLAYER, Api
from tests.support.processes import eventually, family, signal_all

TAKEOVER = "takeover of a killed worker's job"
# Bytes that only one commit of a delivery holds: to a feed, to a history, and to the archive.
_STEPS_OF_A_DELIVERY = (b"MINID", b"best_score", b":archive:")
_SHORT_CLOCKS = (2, 3, 4, 5)


class Saboteur:
    def __init__(self, rig, seed):
        self.rig, self.rng = rig, random.Random(seed)
        self.done = Counter()
        self.timings = defaultdict(list)
        self.violations = []
        self.blackouts = []  # from when to when no API process ran
        self.clocked = {}  # the clock and the log of each game that was made to meet one
        self.faults = {
            "API process killed": self.kill_api_process,
            "replica killed": lambda: self.restart(rig.replicas, signal.SIGKILL),
            "replica stopped": lambda: self.restart(rig.replicas, signal.SIGTERM),
            "all API processes down": lambda: self.black_out(rig.replicas),
            "everything down": lambda: self.black_out(
                rig.services, {*rig.store.nodes, rig.store.queue}
            ),
            "API process paused": lambda: self.pause(self.api_process()),
            "worker killed": lambda: self.restart(rig.workers, signal.SIGKILL),
            "worker killed in a job": partial(self.kill_in_job, whole=True),
            "worker killed in a delivery": self.kill_worker_in_delivery,
            "worker paused": lambda: self.pause(*family(self.rng.choice(rig.workers).process.pid)),
            "RQ process killed in a job": partial(self.kill_in_job, whole=False),
            "connections to Redis cut": lambda: self.rng.choice(rig.store.relays).cut(),
            "answers from Redis lost": lambda: self.rng.choice(
                rig.store.relays
            ).cut_at_next_answer(),
            "connections to the API cut": lambda: self.rng.choice(rig.api_relays).cut(),
            "answers from the API lost": lambda: self.rng.choice(
                rig.api_relays
            ).cut_at_next_answer(),
            "RQ's keys deleted": lambda: delete_rq_keys(rig.store.queue.client),
            "RQ's loop refused": self.refuse_blocking_commands,
            "master demoted behind its address": self.demote_master,
            "Redis nearly full": self.nearly_fill,
            "a greedy neighbour": self.flood_with_bots,
            "tables expire together": self.expire_many,
            "an export, restored": lambda: self.violations.extend(restoring.rehearse(rig)),
            **{f"Redis {name}": partial(self.outage, name) for name in OUTAGES},
        }
        if rig.cluster:
            # A cluster's node cannot be told to follow another server.
            del self.faults["master demoted behind its address"], self.faults["Redis read-only"]
            self.faults["RQ's Redis killed"] = self.kill_queue
        self._bag, self._steps = [], cycle(_STEPS_OF_A_DELIVERY)

    def strike(self):
        """Every kind comes once before any comes again."""
        self._bag = self._bag or self.rng.sample(list(self.faults), len(self.faults))
        name = self._bag.pop()
        try:
            self.faults[name]()
        except AssertionError as error:
            logs = "\n".join(service.output[-1500:] for service in self.rig.services)
            self.violations.append(f"stuck while dealing '{name}': {error}\n{logs}")
        else:
            self.done[name] += 1

    def api_process(self):
        replica = self.rng.choice(self.rig.replicas)
        replica.await_ready()
        return eventually(replica.children)[0]

    def kill_api_process(self):
        self.api_process().kill()

    def restart(self, services, signum):
        service = self.rng.choice(services)
        service.await_ready()
        service.restart(signum)

    def black_out(self, services, stores=()):
        """For longer than the clocks of some games, in which nobody moves."""
        self.rig.await_ready()
        api = self.rig.replicas[0].api
        tables = {
            seconds: api.create(PLAYER, PLAYER, turn_seconds=seconds, on_timeout="resign")
            for seconds in _SHORT_CLOCKS
        }
        with ExitStack() as stack:
            for service in services:
                stack.enter_context(service.down())
            began = time.time()
            for store in stores:
                stack.enter_context(down(store))
            time.sleep(max(_SHORT_CLOCKS) + 1)
            self.blackouts.append((began, time.time()))
        self.rig.await_ready()
        for seconds, table in tables.items():
            table.await_status("finished")
            self.clocked[table.id] = seconds, table.events()
            _delete(table)

    def pause(self, *processes):
        # Some pauses outlast a lease, so that the process wakes with work that another has done.
        with paused(*processes):
            time.sleep(self.rng.choice((0.5, 2, 7)))

    def kill_in_job(self, *, whole):
        self.rig.await_ready()
        store = self.rig.store
        workers = {worker.process.pid: worker for worker in self.rig.workers}

        def version_of(game_id):
            return store.node_of(LOG(game_id)).client.llen(LOG(game_id))

        pid, runner, game_id, version = freeze_in_job(store.queue.client, workers, version_of)
        killed = time.monotonic()
        if whole:
            workers[pid].restart()
        else:
            runner.kill()
            signal_all(family(pid), signal.SIGCONT)
        eventually(lambda: version_of(game_id) > version, 120)
        self.timings[TAKEOVER].append(time.monotonic() - killed)

    def kill_worker_in_delivery(self):
        """One of an entry's commits lands, and its worker dies waiting for the answer."""
        self.rig.await_ready()
        relays, step = self.rig.store.relays, next(self._steps)

        def stalled_worker():
            for relay in relays:
                relay.stalled, relay.stall_at = None, step
            try:
                ports = eventually(lambda: {relay.stalled for relay in relays} - {None}, 120)
            finally:
                for relay in relays:
                    relay.stall_at = None
            for worker in self.rig.workers:
                if not ports.isdisjoint(worker.local_ports()):
                    return worker
            return None  # It has given up on the answer already.

        eventually(stalled_worker, 120).restart()

    def kill_queue(self):
        with down(self.rig.store.queue):
            time.sleep(self.rng.choice((0.5, 3)))

    def refuse_blocking_commands(self):
        client = self.rig.store.queue.client
        client.execute_command("ACL", "SETUSER", "default", "-@blocking")
        time.sleep(self.rng.choice((0.5, 3)))
        client.execute_command("ACL", "SETUSER", "default", "+@all")

    def demote_master(self):
        self.rig.await_ready()
        with self.rig.store.nodes[0].demoted(self.rig.store.relays[0]):
            self.await_reply()

    def nearly_fill(self):
        self.rig.await_ready()
        node, api = self.rng.choice(self.rig.store.nodes), Api(self.rig.replicas[0].url)
        client, ballast = node.client, f"ballast:{{{node.shard}}}"

        def refused():
            # Memory moves, as when an earlier fault's buffers are freed.
            memory = client.info("memory")
            used = memory["used_memory"] - memory["mem_not_counted_for_evict"]
            client.config_set("maxmemory", int(used / 0.93))
            answer = answer_to(api.post, "/v1/players", {"name": "Ada"})
            return answer and "nearly full" in answer.text

        client.set(ballast, bytes(30_000_000))
        try:
            eventually(refused)
            time.sleep(1)
        finally:
            client.config_set("maxmemory", 0)
            client.delete(ballast)

    def flood_with_bots(self):
        """Its games are another player's, and are deleted once a bystander has had a reply."""
        self.rig.await_ready()
        api = self.rig.replicas[0].api
        player, hard = api.player(), {"kind": "bot", "level": "hard"}
        flood = [
            api.create(hard, hard, hard, PLAYER, token=player, turn_seconds=1) for _ in range(40)
        ]
        self.await_reply()
        for table in flood:
            _delete(table)

    def expire_many(self):
        store = self.rig.store

        async def create():
            context = new_context(Settings(redis_url=store.url, waiting_ttl=0.5))
            setup = NewGame((PlayerSeat(), OpenSeat()))
            made = await asyncio.gather(
                *(create_game(context, Principal(), setup) for _ in range(100)),
                return_exceptions=True,
            )
            await context.db.aclose()
            for outcome in made:
                if isinstance(outcome, Exception) and not isinstance(outcome, Unavailable):
                    raise outcome
            return [STATE(each.game.id) for each in made if not isinstance(each, Exception)]

        self.rig.await_ready()
        states = set()
        eventually(lambda: states.update(asyncio.run(create())) or len(states) >= 300)
        eventually(lambda: states.isdisjoint(map(bytes.decode, store.keys("*:game:*"))), 120)

    def await_reply(self):
        """Each replica takes a new game, and a worker plays its bot's turn."""
        for replica in self.rig.replicas:
            table = replica.api.create(EASY, PLAYER)
            eventually(lambda table=table: table.get(wait=5, after=2).json().get("version", 0) > 2)
            _delete(table)

    def outage(self, name):
        # Also waits until the processes have recovered from the fault before.
        self.rig.await_ready()
        probes = [("POST", "/v1/players", 503), ("GET", "/readyz", 503), ("GET", "/healthz", 200)]
        with (
            httpx.Client(trust_env=False, timeout=60) as http,
            OUTAGES[name](self.rng.choice(self.rig.store.nodes)),
            ThreadPoolExecutor(6) as threads,
        ):
            asked = [
                threads.submit(self.probe, http, name, replica.url, *probe)
                for replica in self.rig.replicas
                for probe in probes
            ]
            time.sleep(self.rng.uniform(0.2, 1.5))
            for answer in asked:
                answer.result()

    def probe(self, http, outage, url, method, path, status):
        started = time.monotonic()
        body = {"name": "Ada"} if method == "POST" else None
        answer = answer_to(http.request, method, url + path, json=body)
        given = answer.status_code if answer else "no answer"
        if self.rig.cluster and given == 201:
            return  # The new player lies on another node.
        if given != status:
            self.violations.append(f"Redis {outage}: {path} gave {given}")
        elif status == 503:
            self.timings[f"503 with Redis {outage}"].append(time.monotonic() - started)


def _delete(table):
    answer = table.api.delete(table.path, table.host)
    assert answer.status_code in (204, 404), answer.text


def delete_rq_keys(client):
    return client.delete("rq:", *client.keys("rq:*"))


def freeze_in_job(client, pids, version_of=None):
    """Stop one of these workers, whole, while it has a job in hand that it has not committed.

    Returns its pid, its process that has the job, and the job's game and version.
    """
    version_of = version_of or (lambda game_id: client.llen(LOG(game_id)))
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        for lane in ("replies", "background"):
            for entry in client.zrange(f"rq:wip:harmonies-{lane}", 0, -1):
                job_id = entry.decode().partition(":")[0]
                *_, game_id, version = job_id.split("-")
                # A cut connection leaves entries of jobs that were done long ago.
                if version_of(game_id) != int(version):
                    continue
                name = client.hget(f"rq:job:{job_id}", "worker_name") or b""
                runner = int(name.partition(b"-")[0] or 0)
                for pid in pids:
                    whole = {process.pid: process for process in family(pid)}
                    if runner not in whole:
                        continue
                    signal_all(whole.values(), signal.SIGSTOP)
                    time.sleep(0.1)  # A commit that is on its way lands.
                    if version_of(game_id) == int(version):
                        return pid, whole[runner], game_id, int(version)
                    signal_all(whole.values(), signal.SIGCONT)
        time.sleep(0.005)
    raise AssertionError("no worker took a bot's turn")
