"""For tests that set the clock, and so leap over an API process's signs of life."""

from harmonies_service.features.games.storage.downtime import DOWNTIME


def until_now(context, run):
    """As if an API process had been up ever since its last sign."""
    run(context.db.call("ZADD", DOWNTIME.in_shard("0"), context.clock.now(), "last-sign"))
