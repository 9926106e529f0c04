"""A lasting player, for tests."""

import time

from harmonies_engine.ratings import Rating
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import ACCOUNT_FORMAT
from harmonies_service.features.ratings import store as ladders
from harmonies_service.storage.transaction import Batch
from tests.support.api import PLAYER, Table, ok
from tests.support.issuer import id_token_for
from tests.support.processes import eventually

RATED = {"rated": True, "turn_seconds": 600}


def set_rating(redis, person, value, rated_at=0):
    """As if they had played many games."""
    account = ACCOUNT_FORMAT.unpack(redis.client.get(accounts.ACCOUNT(person.id)))
    batch = Batch(person.id[0])
    ladders.remove(batch, account)
    account.rating, account.rated_at = Rating(value, 50, 100), rated_at
    ladders.add(batch, account, round(time.time() * 1000))
    accounts.write(batch, account)
    redis.client.mset(batch.records)
    for command in batch.writes:
        redis.client.execute_command(*command)


class Person:
    def __init__(self, api, name="Ada", made=None, **fields):
        made = made or ok(api.post("/v1/players", {"name": name, **fields}), 201)
        self.api, self.id, self.name, self.token = api, made["id"], made["name"], made["token"]
        self.seat = {"kind": "open", "player_id": self.id}

    @classmethod
    def signed_in(cls, api, subject=None, **fields):
        wish = {"id_token": id_token_for(api, subject), **fields}
        return cls(api, made=ok(api.post("/v1/tokens", wish), 201))

    def bind(self, subject=None):
        return ok(self.post("/identities", {"id_token": id_token_for(self.api, subject)}), 201)

    def report(self, other, kind="other", **fields):
        wish = {"player_id": other.id, "kind": kind, **fields}
        return ok(self.api.post("/v1/reports", wish, self.token), 201)

    def get(self, path="", **query):
        return self.api.get(f"/v1/me{path}", self.token, **query)

    def post(self, path, body=None, **more):
        return self.api.post(f"/v1/me{path}", body, self.token, **more)

    def send(self, method, path="", body=None):
        return self.api.request(method, f"/v1/me{path}", self.token, body)

    def code(self, kind="link"):
        return ok(self.post("/codes", {"kind": kind}), 201)["code"]

    def device(self, label=None):
        """The same player, with another token."""
        made = ok(self.api.post("/v1/tokens", {"code": self.code(), "label": label}), 201)
        return Person(self.api, made=made)

    def token_id(self):
        return next(token["id"] for token in ok(self.get("/tokens"))["tokens"] if token["current"])

    def rating(self):
        return ok(self.get())["rating"]

    def games(self, **query):
        return [game["id"] for game in ok(self.get("/games", **query))["games"]]

    def told(self, count):
        """The types and games of all events, once there are so many."""
        events = eventually(
            lambda: len(found := ok(self.get("/events"))["events"]) >= count and found
        )
        return [(event["type"], event["game_id"]) for event in events]

    def history(self, count):
        """All of it, once it has so many games."""
        return eventually(
            lambda: len(games := ok(self.get("/history", limit=100))["games"]) >= count and games
        )

    def challenge(self, *others, **options):
        return self.api.create(
            PLAYER, *(other.seat for other in others), token=self.token, **options
        )

    def play(self, *others, **options) -> Table:
        """A game that has begun. Its `tokens` are the seats' own."""
        table = self.challenge(*others, **options)
        for other in others:
            joined = ok(self.api.post(f"{table.path}/join", None, other.token))
            table.tokens[joined["seat"]] = joined["token"]
        return table

    def beat(self, other, **options):
        table = self.play(other, **options)
        table.play_turn(0)
        ok(table.move(1, table.view(1, legal_moves=True)["legal_moves"][0]))
        ok(table.post("/resign", seat=1))
        table.await_status("finished", 0)
        return table
