"""The fault run: `python -m tests.faults.chaos`, or `make chaos`."""

import json
import math
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass

import click
from tqdm import tqdm

from tests.faults import checker, contests, member_checker
from tests.faults.crowd import Crowd
from tests.faults.rig import Rig
from tests.faults.saboteur import TAKEOVER, Saboteur
from tests.support import moderator
from tests.support.processes import eventually


@dataclass
class Run:
    witnesses: list
    members: list
    store: dict
    traffic: Counter
    faults: Counter
    timings: dict
    violations: list
    clocked: dict
    blackouts: list
    competitions: list


def run(*, games, faults, seed, at_once, minutes=math.inf, cluster=False):
    """At least so many games, with faults from the first to the last of them."""
    with (
        Rig(cluster=cluster) as rig,
        Crowd(
            rig.urls, seed=seed, at_once=at_once, games=games, webhooks=rig.receiver.origin
        ) as crowd,
        contests.Club([replica.url for replica in rig.replicas], seed) as club,
    ):
        saboteur, deadline = Saboteur(rig, seed), time.monotonic() + 60 * minutes
        for struck in (progress := tqdm(range(faults), unit=" faults", mininterval=10)):
            time.sleep(saboteur.rng.uniform(0, 0.5))
            # Faults keep step with the games, so that neither is over long before the other.
            while crowd.finished < (games - at_once) * struck / faults:
                time.sleep(0.05)
            if time.monotonic() > deadline:
                crowd.games = 0
                break
            saboteur.strike()
            progress.set_postfix(games=crowd.finished, refresh=False)
        rig.await_ready()
        witnesses = crowd.finish()
        club.finish()
        violations = saboteur.violations + club.trouble + _await_deliveries(rig.store)
        for member in crowd.members:
            member.look_back(rig.replicas[0].api, rig.receiver)
        store = checker.read_store(rig.store.url)
        competitions = club.look_back()
        violations += contests.violations(competitions, store)
        requested = {
            i: kept for i, kept in store.items() if kept.table.source.id not in club.contests
        }
        violations += checker.violations(witnesses, requested)
        violations += member_checker.violations(crowd.members, witnesses, store)
        log = rig.replicas[0].api.every("/v1/admin/log", "entries", moderator.KEY)
        violations += member_checker.unlogged(witnesses, log)
        clocked = saboteur.clocked | {
            game_id: (kept.table.options.turn_seconds, kept.log) for game_id, kept in store.items()
        }
        violations += checker.unfair_timeouts(clocked, saboteur.blackouts)
        for service in rig.services:
            violations += _crashes(service)
    dealt = (saboteur.done, saboteur.timings, violations, clocked, saboteur.blackouts)
    return Run(witnesses, crowd.members, store, crowd.counts, *dealt, competitions)


def _await_deliveries(store):
    """Until no job is left that could still tell someone, or tell them again."""

    def left():
        sets = [f"*:{kind}:{lane}" for lane in ("outbox", "network") for kind in ("jobs", "ready")]
        jobs = [
            job
            for node in store.nodes
            for key in (key for pattern in sets for key in node.client.keys(pattern))
            for job in node.client.zrange(key, 0, -1)
        ]
        # All tournaments are over, but the daily deal's close is on the schedule all day.
        return store.keys("*:outbox:*") + [job for job in jobs if b"advance_competition" not in job]

    try:
        # Twice, since a job can move from one set to another between two looks.
        eventually(lambda: time.sleep(0.1) or not (left() or left()), 180)
    except AssertionError:
        return [f"deliveries never ended: {left()}"]
    return []


def _crashes(service):
    if service.process.popen.poll() is not None:
        yield f"a process ended by itself: {service.process.output[-2000:]}"
    for line in service.output.splitlines():
        if line.startswith("Traceback") or '"traceback":' in line:
            yield f"traceback in a log: {json.loads(line) if line[0] == '{' else service.output}"


@click.command()
@click.option("--games", default=1000, show_default=True)
@click.option("--faults", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True, help="Fixes deals and the order of faults.")
@click.option("--at-once", default=30, show_default=True, help="Games in play at a time.")
@click.option("--minutes", default=math.inf, help="Stop early, check what was played, and fail.")
@click.option("--cluster", is_flag=True, help="Keep the games on a Redis Cluster.")
def main(**size):
    """Play games through faults, check the history, and time the promised deadlines."""
    started = time.monotonic()
    outcome = run(**size)
    moves = sum(len(ack.moves) for witness in outcome.witnesses for ack in witness.acks)
    events = sum(len(witness.streamed) for witness in outcome.witnesses)
    print(f"{len(outcome.witnesses)} games in {time.monotonic() - started:.0f} s")
    print(f"{moves} acknowledged moves, {events} streamed events, {_listed(outcome.traffic)}")
    told = sum(len(member.followed) for member in outcome.members)
    posts = [post.accepted for member in outcome.members for post in member.posts]
    archived = sum(len(member.history) for member in outcome.members)
    rated = sum(member.rating["games"] for member in outcome.members)
    print(
        f"{len(outcome.members)} players: {told} feed events, {archived} games in histories,"
        f" {rated} in ratings, {sum(witness.annulled for witness in outcome.witnesses)} annulled,"
        f" {sum(posts)} webhook posts accepted and {posts.count(False)} failed on purpose"
    )
    held = Counter(each.state["format"] for each in outcome.competitions)
    print(f"{_listed(held)}, with {sum(len(each.games) for each in outcome.competitions)} games")
    print(f"{outcome.faults.total()} faults: {_listed(outcome.faults)}")
    missed = 0
    for name, seconds in sorted(outcome.timings.items()):
        limit = 10 if name == TAKEOVER else 2
        late = sum(taken > limit for taken in seconds)
        missed += late
        print(
            f"{name}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s;"
            f" {late} of {len(seconds)} over {limit} s"
        )
    print(*outcome.violations, f"{len(outcome.violations)} violations", sep="\n")
    if short := outcome.faults.total() < size["faults"]:
        print("The run is short of its target.")
    sys.exit(bool(outcome.violations or missed or short))


def _listed(counts):
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))


if __name__ == "__main__":
    main()
