"""Machines whose clocks disagree still go by one time: Redis's."""

from datetime import datetime

from tests.support import processes
from tests.support.api import EASY, PLAYER, Api


def test_a_turn_has_its_whole_time_and_a_bot_does_not_wait(redis):
    for api_skew in (-40, 40):
        with (
            processes.server(redis_url=redis.url, workers=0, skew=api_skew) as server,
            processes.worker(redis_url=redis.url, skew=-api_skew),
        ):
            api, before = Api(server.url), redis.client.time()[0]
            patient = api.create(PLAYER, PLAYER, turn_seconds=30, on_timeout="resign")
            created = datetime.fromisoformat(patient.created["game"]["created_at"]).timestamp()
            assert before - 1 <= created <= redis.client.time()[0] + 1

            hasty = api.create(EASY, PLAYER, turn_seconds=1, on_timeout="resign")
            hasty.await_status("finished")
            *_, moved, timed_out, _, _ = (datetime.fromisoformat(e["at"]) for e in hasty.events())
            assert (timed_out - moved).total_seconds() >= 1
            assert timed_out.timestamp() <= redis.client.time()[0] + 1
            assert patient.view()["status"] == "playing"
