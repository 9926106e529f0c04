"""Each subscriber gets each event in order, whatever becomes of the others."""

import pytest
from msgspec.structs import replace

from harmonies_service.feature import Feature, wire
from harmonies_service.features.history.store import STATS
from harmonies_service.jobs import outbox
from harmonies_service.storage.errors import TooNew, Unavailable
from harmonies_service.storage.transaction import Batch
from tests.support import processes
from tests.support.api import Api
from tests.support.players import RATED, Person

SUBJECT = "0" * 24


class Rang(outbox.Event, frozen=True, tag="rang"):
    number: int


class Listener:
    def __init__(self, error=None):
        self.heard, self.error = [], error

    async def __call__(self, context, delivery):
        if self.error:
            raise self.error
        self.heard.append(delivery.event.number)


def wired(context, **listeners):
    features = [Feature(name, subscriptions={Rang: each}) for name, each in listeners.items()]
    return replace(context, wiring=wire(features))


async def ring(context, number):
    batch = Batch(SUBJECT[0])
    outbox.publish(context, batch, SUBJECT, [Rang(number)], owner="0" * 16, at=context.clock.now())
    await batch.commit(context.db)


def deliver(context):
    return outbox.deliver(context, outbox.Deliver(SUBJECT, 0))


def test_a_subscriber_that_keeps_failing_holds_up_no_other_and_catches_up(working, redis):
    broken, sound = Listener(ZeroDivisionError()), Listener()
    context, run = wired(working[0], broken=broken, sound=sound), working[1]
    for number in range(3):
        run(ring(context, number))
        with pytest.raises(ZeroDivisionError):
            run(deliver(context))
    assert (broken.heard, sound.heard) == ([], [0, 1, 2])
    broken.error = None
    assert run(deliver(context)) is None
    assert broken.heard == sound.heard == [0, 1, 2]
    assert not redis.client.exists(outbox.ENTRIES(SUBJECT))


def test_only_a_short_fault_of_redis_keeps_the_order_among_subscribers(working):
    first, second = Listener(Unavailable()), Listener()
    context, run = wired(working[0], first=first, second=second), working[1]
    run(ring(context, 0))
    for heard in ([], [0]):
        with pytest.raises(Unavailable):
            run(deliver(context))
        assert second.heard == heard
        context.clock.set(context.clock.now() + 10_000)


def test_an_event_for_a_feature_of_a_later_release_waits_for_that(working):
    old, new = Listener(), Listener()
    later, run = wired(working[0], old=old, new=new), working[1]
    run(ring(later, 0))
    with pytest.raises(TooNew):
        run(deliver(wired(later, old=old)))
    run(deliver(later))
    assert old.heard == new.heard == [0]


def test_players_are_rated_and_told_while_history_cannot_be_written(redis):
    with processes.server(redis_url=redis.url) as server:
        ada, bo = Person(api := Api(server.url)), Person(api, "Bo")
        redis.client.set(STATS(ada.id), "of another type")
        table = ada.play(bo, **RATED)
        table.play_out()
        for player in (ada, bo):
            processes.eventually(lambda p=player: ("game_finished", table.id) in p.told(1))
        assert bo.rating()["games"] == 1
        redis.client.delete(STATS(ada.id))
        assert all(seat["rating_change"] is not None for seat in bo.history(1)[0]["seats"])
        assert ada.rating()["games"] == ada.get().json()["stats"]["games"] == 1
