"""Whatever names a player is in their export, and goes with their deletion."""

import json
import re

from harmonies_service.accounts.events import DataRequested
from harmonies_service.installed import FEATURES
from harmonies_service.storage import keys
from tests.support import every_feature, processes
from tests.support.api import Api, ok
from tests.support.moderator import Moderator
from tests.support.processes import eventually
from tests.support.traces import traces

NAME = "Zebedee Quux"
# The field of the export that shows each kind of key which names a player.
EXPORTED = {
    "profile": "account player stats names ladder",
    "devices": "code",
    "identities": "identity",
    "games": "game games turns updates hosted challenges",
    "history": "archive history",
    "events": "feed",
    "webhooks": "webhook webhooks",
    "rating_evidence": "evidence",
    "following": "following",
    "reports": "report reports-of",
    "competitions": "competition entrants entered organizes",
    "moderation": "audit audit-of",
}
# What others chose about the player, and what lasts only while something is under way.
ONLY_ERASED = "blocked-by followers seeking pool waits-at jobs ready by-owner tries outbox"
# Moderators' records keep the id, and no name.
KEPT = {"audit", "report"}


def kinds_of(places):
    return {keys.split(place)[0] for place in places if place.startswith(keys.PREFIX)}


def test_each_kind_of_key_that_names_a_player_is_exported_or_erased(redis, receiver, provider):
    with processes.server(
        redis_url=redis.url, **every_feature.settings(receiver, provider)
    ) as server:
        api = Api(server.url)
        zeb = every_feature.play_through(api, receiver.origin, NAME)
        eventually(lambda: not redis.client.keys("*:outbox:*"))
        naming = kinds_of(traces(redis, zeb.id, NAME))
        by_layout = {k.name for f in FEATURES for k in f.keys if "PLAYER" in k.layout}
        known = " ".join([*EXPORTED.values(), ONLY_ERASED]).split()
        assert (naming | by_layout) - set(known) == set(), "Export it, or list it as only erased."

        exported = zeb.get("/export")
        assert exported.headers["content-type"] == "application/json"
        assert [field for field in EXPORTED if not ok(exported)[field]] == []
        assert not re.search("(player|seat|host|invite|whsec)_[\\w+/-]{20}|bag", exported.text)
        for feature in FEATURES:
            holds = {kind.name for kind, backup in feature.keys.items() if backup} & naming
            assert not holds or DataRequested in feature.hooks or feature.name == "core"
        assert ok(Moderator(api).get(f"/players/{zeb.id}/export")).keys() == ok(exported).keys()

        Moderator(api).delete(zeb, f"{NAME.upper()} asked for it.")
        eventually(lambda: not redis.client.keys(f"*{zeb.id}*"))
        eventually(lambda: not traces(redis, "f" * 24, NAME))
        assert kinds_of(traces(redis, zeb.id, NAME)) == KEPT
        log = ok(Moderator(api).get("/log"))["entries"]
        assert (log[0]["target"], log[0]["reason"]) == (zeb.id, "[name] asked for it.")
        assert NAME not in json.dumps(ok(Moderator(api).get("/reports")))
