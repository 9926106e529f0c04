"""The faults of a run, and the deadlines that are timed while they last."""

import asyncio
import os
import random
import signal
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from harmonies_service.context import Context
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.features.games.store import LOG, STATE
from harmonies_service.http.caller import Caller
from harmonies_service.settings import Settings
from harmonies_service.storage.database import Database
from tests.faults.outages import OUTAGES, paused
from tests.support.api import EASY, PLAYER, Api, Table, new_key
from tests.support.processes import eventually

TAKEOVER = "takeover of a killed worker's job"


class Saboteur:
    def __init__(self, rig, seed):
        self.rig, self.rng = rig, random.Random(seed)
        self.done = Counter()
        self.timings = defaultdict(list)
        self.violations = []
        self.faults = {
            "API process killed": self.kill_api_process,
            "replica killed": lambda: self.restart(rig.replicas, signal.SIGKILL),
            "replica stopped": lambda: self.restart(rig.replicas, signal.SIGTERM),
            "API process paused": lambda: self.pause(self.api_process()),
            "worker killed": lambda: self.restart(rig.workers, signal.SIGKILL),
            "worker killed in a job": self.kill_worker_in_job,
            "worker paused": lambda: self.pause(self.rng.choice(rig.workers).process.popen),
            "connections to Redis cut": rig.redis_relay.cut,
            "answers from Redis lost": rig.redis_relay.cut_at_next_answer,
            "connections to the API cut": lambda: self.rng.choice(rig.api_relays).cut(),
            "answers from the API lost": lambda: self.rng.choice(
                rig.api_relays
            ).cut_at_next_answer(),
            "RQ's keys deleted": lambda: delete_rq_keys(rig.redis.client),
            "RQ's loop refused": self.refuse_blocking_commands,
            "master demoted behind its address": self.demote_master,
            "Redis nearly full": self.nearly_fill,
            "a greedy neighbour": self.flood_with_bots,
            "tables expire together": self.expire_many,
            **{f"Redis {name}": partial(self.outage, name) for name in OUTAGES},
        }
        self._bag = []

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
        return replica.children()[0]

    def kill_api_process(self):
        self.api_process().kill()

    def restart(self, services, signum):
        service = self.rng.choice(services)
        service.await_ready()
        service.restart(signum)

    def pause(self, process):
        # Some pauses outlast a lease, so that the process wakes with work that another has done.
        with paused(process):
            time.sleep(self.rng.choice((0.5, 2, 7)))

    def kill_worker_in_job(self):
        self.rig.await_ready()
        client = self.rig.redis.client
        workers = {worker.process.pid: worker for worker in self.rig.workers}
        pid, game_id, version = freeze_in_job(client, workers)
        killed = time.monotonic()
        workers[pid].restart()
        eventually(lambda: client.llen(LOG(game_id)) > version, 120)
        self.timings[TAKEOVER].append(time.monotonic() - killed)

    def refuse_blocking_commands(self):
        self.rig.redis.client.execute_command("ACL", "SETUSER", "default", "-@blocking")
        time.sleep(self.rng.choice((0.5, 3)))
        self.rig.redis.client.execute_command("ACL", "SETUSER", "default", "+@all")

    def demote_master(self):
        self.rig.await_ready()
        with self.rig.redis.demoted(self.rig.redis_relay):
            self.await_reply()

    def nearly_fill(self):
        self.rig.await_ready()
        client, api = self.rig.redis.client, Api(self.rig.replicas[0].url)
        client.set("ballast", bytes(30_000_000))
        client.config_set("maxmemory", int(client.info()["used_memory"] / 0.93))
        try:
            eventually(lambda: "nearly full" in api.post("/v1/players", {"name": "Ada"}).text)
            time.sleep(1)
        finally:
            client.config_set("maxmemory", 0)
            client.delete("ballast")

    def flood_with_bots(self):
        """Its games are another player's, and are deleted once a bystander has had a reply."""
        self.rig.await_ready()
        api = Api(self.rig.replicas[0].url)
        player, hard = api.player(), {"kind": "bot", "level": "hard"}
        flood = [
            api.create(hard, hard, hard, PLAYER, token=player, turn_seconds=1) for _ in range(40)
        ]
        self.await_reply()
        for table in flood:
            eventually(lambda t=table: api.delete(t.path, t.host).status_code in (204, 404))

    def expire_many(self):
        async def create():
            context = Context(db=Database(self.rig.redis.url), settings=Settings(waiting_ttl=0.5))
            setup = NewGame((PlayerSeat(), OpenSeat()))
            made = await asyncio.gather(
                *(create_game(context, Caller(None), setup) for _ in range(100))
            )
            await context.db.close()
            return [STATE(outcome.game.id) for outcome in made]

        self.rig.await_ready()
        states = [key for _ in range(3) for key in asyncio.run(create())]
        eventually(lambda: not self.rig.redis.client.exists(*states), 120)

    def await_reply(self):
        """Each replica takes a new game, and a worker plays its bot's turn."""
        for replica in self.rig.replicas:
            api, key = Api(replica.url), new_key()
            create = partial(api.post, "/v1/games", {"seats": [EASY, PLAYER]}, key=key)
            table = Table(
                api, eventually(lambda create=create: create().is_success) and create().json()
            )
            eventually(lambda table=table: table.get(wait=5, after=2).json().get("version", 0) > 2)
            eventually(lambda t=table: t.api.delete(t.path, t.host).status_code in (204, 404))

    def outage(self, name):
        # Also waits until the processes have recovered from the fault before.
        self.rig.await_ready()
        probes = [("POST", "/v1/players", 503), ("GET", "/readyz", 503), ("GET", "/healthz", 200)]
        with (
            httpx.Client(trust_env=False, timeout=60) as http,
            OUTAGES[name](self.rig.redis),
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
        answer = http.request(
            method, url + path, json={"name": "Ada"} if method == "POST" else None
        )
        if answer.status_code != status:
            self.violations.append(f"Redis {outage}: {path} gave {answer.status_code}")
        elif status == 503:
            self.timings[f"503 with Redis {outage}"].append(time.monotonic() - started)


def delete_rq_keys(client):
    return client.delete("rq:", *client.keys("rq:*"))


def freeze_in_job(client, pids):
    """Stop one of these workers while it has a job in hand that it has not committed."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        for lane in ("replies", "background"):
            for entry in client.zrange(f"rq:wip:harmonies-{lane}", 0, -1):
                job_id = entry.decode().partition(":")[0]
                *_, game_id, version = job_id.split("-")
                # A cut connection leaves entries of jobs that were done long ago.
                if client.llen(LOG(game_id)) != int(version):
                    continue
                name = client.hget(f"rq:job:{job_id}", "worker_name") or b""
                pid = int(name.partition(b"-")[0] or 0)
                if pid not in pids:
                    continue
                os.kill(pid, signal.SIGSTOP)
                time.sleep(0.1)  # A commit that is on its way lands.
                if client.llen(LOG(game_id)) == int(version):
                    return pid, game_id, int(version)
                os.kill(pid, signal.SIGCONT)
        time.sleep(0.005)
    raise AssertionError("no worker took a bot's turn")
