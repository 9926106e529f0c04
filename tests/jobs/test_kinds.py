"""Kinds of job: their tags, their leases, and their order in a lane."""

import asyncio
from typing import ClassVar

import msgspec
import pytest

from harmonies_service.accounts.principal import Principal
from harmonies_service.feature import Feature, wire
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.model.timers import timer
from harmonies_service.features.games.play.jobs import expire, time_out_or_score
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.wire.requests import NewGame, PlayerSeat
from harmonies_service.installed import FEATURES
from harmonies_service.jobs import due, fair_share, kinds
from harmonies_service.jobs.running import attempt
from harmonies_service.storage.transaction import Batch
from tests.support import signs_of_life


class Nap(kinds.Job, frozen=True, tag="a_test_nap"):
    """It belongs to no game."""

    lane = kinds.BACKGROUND
    lease_ms: ClassVar = 300
    name: str


woken = {}


async def nap(context: kinds.JobContext, job: Nap) -> None:
    await woken[job.name].wait()


NAPS = Feature("naps", jobs={Nap: nap})


@pytest.fixture
def worker(working):
    context, run = working
    return msgspec.structs.replace(context, wiring=wire([*FEATURES, NAPS])), run


async def schedule(context, job, owner="aa", shard="0"):
    """The two letters of `owner` stand for an address and a player."""
    owner = owner[0] * 8 + owner[1] * 8
    due.schedule(batch := Batch(shard), job, owner, context.clock.now(), 0)
    await batch.commit(context.db)
    return due.entry_of(shard, job, owner)


async def waiting(context, order=None):
    return (await fair_share.peek(context, {Nap.lane: order or fair_share.Turns()}))[Nap.lane]


def test_a_job_keeps_its_lease_for_as_long_as_it_runs(worker, redis):
    context, run = worker

    async def scene():
        woken["long"] = asyncio.Event()
        entry = await schedule(context, Nap("long"))
        running = asyncio.create_task(attempt(context, entry, Nap("long")))
        until = context.clock.now() + 4 * Nap.lease_ms
        while (redis.client.zscore(entry.key(due.SCHEDULED), entry.member) or 0) < until:
            assert not running.done()
            await asyncio.sleep(0.02)
        woken["long"].set()
        await running

    run(scene())
    assert redis.client.keys() == []


def test_a_job_whose_lease_ran_out_comes_round_first(worker):
    context, run = worker
    entry = run(schedule(context, Nap("dropped"), "ff"))
    assert run(due.begin(context, entry, Nap("dropped"))) == 1
    run(schedule(context, Nap("other"), "aa"))
    assert [ready.owner for ready in run(waiting(context))] == [b"a" * 16]
    context.clock.set(context.clock.now() + Nap.lease_ms)
    assert run(waiting(context))[0].entry == entry


def test_addresses_take_turns_and_so_do_the_players_of_each(worker):
    context, run = worker
    for name in ["aa0", "aa1", "aa2", "aa3", "ab0", "ac0", "ab1", "cc0", "bb0", "bb1"]:
        context.clock.set(context.clock.now() + 10)
        run(schedule(context, Nap(name), name[:2], shard="09"[name in ("aa1", "aa2", "bb1")]))
    served, order = [], fair_share.Turns()
    while ready := run(waiting(context, order)):
        assert run(fair_share.lease(context, ready[0], 3_600_000))
        assert not run(fair_share.lease(context, ready[0], 3_600_000))
        order.serve(ready[0])
        served.append(kinds.decode(context, ready[0].entry.job_text).name)
    assert served == ["aa0", "bb0", "cc0", "ab0", "bb1", "ac0", "aa1", "ab1", "aa2", "aa3"]


def test_two_kinds_cannot_share_a_tag():
    class Other(kinds.Job, frozen=True, tag="a_test_nap"):
        pass

    with pytest.raises(ValueError, match="a_test_nap is not one"):
        wire([NAPS, Feature("other", jobs={Other: nap})])


def test_a_game_goes_by_the_clock_that_it_is_given(worker):
    context, run = worker
    setup = NewGame((PlayerSeat(),) * 2, turn_seconds=86_400, on_timeout="resign")
    game = run(create_game(context, Principal(), setup)).game
    for handle, status in [(time_out_or_score, "scoring"), (expire, None)]:
        job, at = timer(game)
        assert run(handle(context, job)) == at and run(store.read(context.db, game.id)) == game
        context.clock.set(at)
        signs_of_life.until_now(context, run)
        assert run(handle(context, job)) is None
        after = run(store.read(context.db, game.id))
        assert (after and after.status) == status
        if after:
            run(time_out_or_score(context, timer(after)[0]))
            game = run(store.read(context.db, game.id))


def test_a_lone_job_passes_the_queue_of_an_address_with_a_backlog(worker):
    context, run = worker
    for name, owner in enumerate(["aa", "aa", "aa", "bb", "cc"]):
        run(schedule(context, Nap(str(name)), owner, shard=str(name)))
    jobs = sorted(run(waiting(context)), key=lambda ready: ready.place)
    order = fair_share.Turns()
    order.serve(jobs[0])
    assert [order.goes_first(job, jobs) for job in jobs] == [False, False, False, True, True]
    order.serve(jobs[3])
    assert not order.goes_first(jobs[4], jobs)
